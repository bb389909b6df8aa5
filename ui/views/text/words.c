#include "ui/views/text/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static SpnRounded format_magnitude(double value, char conversion, int precision)
{
    char format[16];
    SpnRounded number;
    g_snprintf(format, sizeof format, "%%.%d%c", precision, conversion);
    g_ascii_formatd(number.text, sizeof number.text, format, fabs(value));
    return number;
}

SpnRounded spn_rounded(double value, int digits)
{
    bool whole = fabs(value) >= pow(10, digits - 1) && fabs(value) < 1e7;
    SpnRounded plain = format_magnitude(value, whole ? 'f' : 'g', whole ? 0 : digits);
    const char *sign = value < 0 ? "−" : "";
    char *exponent = strchr(plain.text, 'e');
    SpnRounded number;
    if (exponent) {
        long power = strtol(exponent + 1, NULL, 10);
        *exponent = '\0';
        g_snprintf(number.text, sizeof number.text, "%s%s×10<sup>%s%ld</sup>", sign, plain.text,
                   power < 0 ? "−" : "", labs(power));
    } else {
        g_snprintf(number.text, sizeof number.text, "%s%s", sign, plain.text);
    }
    return number;
}

SpnRounded spn_number_padded(double value)
{
    return value >= 1 && value < 100 ? format_magnitude(value, 'f', value < 10 ? 2 : 1)
                                     : spn_rounded(value, 3);
}

SpnRounded spn_rounded_with_error(double value, double error)
{
    if (!(error > 0 && isfinite(error)))
        return spn_rounded(value, 3);
    int decimals = (int)CLAMP(-floor(log10(error / 2)), 0, 12);
    SpnRounded number;
    g_snprintf(number.text, sizeof number.text, "%s%s ± %s", value < 0 ? "−" : "",
               format_magnitude(value, 'f', decimals).text,
               format_magnitude(error, 'f', decimals).text);
    return number;
}

char *spn_join(const char *first, const char *second)
{
    return g_strconcat(first, *first && *second ? ", " : "", second, NULL);
}

char *spn_as_sentence(const char *text)
{
    char *sentence = g_strconcat(text, !*text || g_str_has_suffix(text, ".") ? "" : ".", NULL);
    *sentence = g_ascii_toupper(*sentence);
    return sentence;
}

char *spn_theory_words(const char *title, bool valid)
{
    g_autofree char *escaped = g_markup_escape_text(title, -1);
    GString *words = g_string_new(escaped);
    g_string_replace(words, "-K", "-" SPN_TEXT_K, 0);
    g_string_replace(words, "α", SPN_TEXT_ALPHA, 0);
    g_string_append(words, valid ? "" : " (only a rough guide)");
    g_string_replace(words, "(", "<small>(", 0);
    g_string_replace(words, ")", ")</small>", 0);
    return g_string_free(words, FALSE);
}

static const struct {
    const char *index, *words;
} transitions[SPN_TRANSITION_COUNT] = {
    [SPN_ALPHA_ONSET] = {"on", "onset"},        [SPN_ALPHA_C] = {"c", "transition"},
    [SPN_ALPHA_S] = {"s", "spinodal"},          [SPN_ALPHA_ZERO_ENTROPY] = {"ZE", "zero entropy"},
    [SPN_ALPHA_CAPACITY] = {"cap", "capacity"}, [SPN_ALPHA_GLASS_END] = {"g", "end of the glass"},
};

SpnRounded spn_transition_symbol(const SpnSweptAxis *axis, SpnTransition transition)
{
    SpnRounded symbol;
    g_snprintf(symbol.text, sizeof symbol.text, "%s<sub>%s</sub>", axis->symbol,
               transitions[transition].index);
    return symbol;
}

const char *spn_transition_words(SpnTransition transition)
{
    return transitions[transition].words;
}

const char *spn_branch_words(SpnBranch branch)
{
    static const char *const words[] = {
        [SPN_BRANCH_POOR] = "poor",         [SPN_BRANCH_UNLEARNED] = "guessing",
        [SPN_BRANCH_SYMMETRIC] = "plateau", [SPN_BRANCH_BARRIER] = "barrier",
        [SPN_BRANCH_LEARNING] = "learning", [SPN_BRANCH_SPECIALISED] = "specialised",
        [SPN_BRANCH_PERFECT] = "perfect",   [SPN_BRANCH_MEMORISING] = "memorising",
        [SPN_BRANCH_GLASS] = "glass",
    };
    return words[branch];
}

const char *spn_verdict_words(SpnVerdict verdict)
{
    static const char *const words[] = {[SPN_SETTLED] = "settled",
                                        [SPN_TRAPPED] = "trapped near the teacher",
                                        [SPN_GLASS] = "frozen in a glass",
                                        [SPN_UNSETTLED] = "not settled"};
    return words[verdict];
}

const char *spn_direction_words(const SpnExperiment *experiment, SpnDirection direction)
{
    return direction == SPN_FRESH ? "fresh starts" : spn_schedule_axis(experiment)->ways[direction];
}

SpnRounded spn_place_words(const SpnExperiment *experiment, double x)
{
    SpnRounded words;
    g_snprintf(words.text, sizeof words.text, "%s = %s", spn_schedule_axis(experiment)->symbol,
               spn_rounded(x, 3).text);
    return words;
}

char *spn_step_words(const SpnExperiment *experiment, int step)
{
    SpnStep place = spn_schedule_step(experiment, step);
    bool loop = experiment->protocol->route.returns;
    return g_strconcat(spn_place_words(experiment, place.x).text, loop ? ", " : NULL,
                       spn_direction_words(experiment, place.direction), NULL);
}

void spn_append_number(GString *text, const char *before, int digits, double value)
{
    g_string_append_printf(text, "%s%s", before, spn_rounded(value, digits).text);
}
