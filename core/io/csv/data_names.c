#include "core/io/csv/data_names.h"

#include <glib.h>
#include <string.h>

/* Lists of words, each between blanks, as `simplify` leaves them. */
static const char *const spellings[] = {
    [SPN_NAME_X] = " x ",
    [SPN_NAME_Y] = " y ",
    [SPN_NAME_ALPHA] = " alpha α p/n examplesperweight ",
    [SPN_NAME_ALPHA_C] = " alphac αc ",
    [SPN_NAME_T] = " t temperature ",
    [SPN_NAME_N] = " n inputs ",
    [SPN_NAME_TIME] = " time sweep sweeps iteration iterations epoch epochs ",
    [SPN_NAME_EPS_G] = (" epsg epsilong varepsilong εg ϵg eg egen generror testerror "
                        "generalisationerror generalizationerror "),
    [SPN_NAME_EPS_T] = " epst epsilont varepsilont εt ϵt et etrain trainerror trainingerror ",
    [SPN_NAME_R] = " r overlap ",
    [SPN_NAME_PASSES] = " passes ",
    [SPN_NAME_FREE_ENERGY] = " freeenergy ",
    [SPN_NAME_INDEX] = " index unnamed0 row ",
};
static const char error_words[] = " err error errors errorbar std stdev stddev sd se sem stderr "
                                  "standarderror standarddeviation sigma σ uncertainty ± +/ ";
static const char mean_words[] = " mean avg average ";
static const char prose_words[] =
    " = vs vs. versus against of for and the at from with in on my our ";

static bool is_listed(const char *list, const char *word)
{
    g_autofree char *key = g_strconcat(" ", word, " ", NULL);
    return *word && !strchr(word, ' ') && strstr(list, key);
}

/* A bracket after a blank holds a unit, but that of "std(y)" does not. */
static char *simplify(const char *name)
{
    GString *simple = g_string_new(NULL);
    for (const char *at = name; *at && !(at[0] == ' ' && (at[1] == '(' || at[1] == '[')); at++)
        if (!strchr(" \t\r\n_-.:$\\{}()<>", *at))
            g_string_append_c(simple, g_ascii_tolower(*at));
    return g_string_free(simple, FALSE);
}

/* The rest of `simple` without one of the words at either end, in each possible way. */
static GStrv without_word(const char *simple, const char *list)
{
    g_autoptr(GStrvBuilder) rests = g_strv_builder_new();
    g_auto(GStrv) words = g_strsplit(list + 1, " ", -1);
    for (char **word = words; **word; word++) {
        if (g_str_has_prefix(simple, *word))
            g_strv_builder_add(rests, simple + strlen(*word));
        if (g_str_has_suffix(simple, *word)) {
            g_autofree char *rest = g_strndup(simple, strlen(simple) - strlen(*word));
            g_strv_builder_add(rests, rest);
        }
    }
    return g_strv_builder_end(rests);
}

static SpnColumnName look_up(const char *simple)
{
    for (SpnColumnName name = SPN_NAME_X; name < G_N_ELEMENTS(spellings); name++)
        if (is_listed(spellings[name], simple))
            return name;
    return SPN_NAME_UNKNOWN;
}

static SpnColumnName look_up_without(const char *simple, const char *list)
{
    g_auto(GStrv) rests = without_word(simple, list);
    for (char **rest = rests; *rest; rest++)
        if (look_up(*rest) != SPN_NAME_UNKNOWN)
            return look_up(*rest);
    return SPN_NAME_UNKNOWN;
}

SpnColumnMeaning spn_column_meaning(const char *name)
{
    g_autofree char *simple = simplify(name);
    if (is_listed(error_words, simple))
        return (SpnColumnMeaning){.is_error = true, .is_plain = true};
    if (g_str_equal(simple, "dy"))
        return (SpnColumnMeaning){SPN_NAME_Y, .is_error = true};
    const SpnColumnName own = look_up(simple), mean = look_up_without(simple, mean_words);
    if (own || mean)
        return (SpnColumnMeaning){.name = own ? own : mean};
    const SpnColumnName of = look_up_without(simple, error_words);
    return (SpnColumnMeaning){of, .is_error = of != SPN_NAME_UNKNOWN};
}

bool spn_column_is_error_of(const char *error, const char *name)
{
    g_autofree char *simple = simplify(error), *wanted = simplify(name);
    g_auto(GStrv) rests = without_word(simple, error_words);
    return *wanted && g_strv_contains((const char *const *)rests, wanted);
}

bool spn_column_is_prose(const char *word)
{
    g_autofree char *lower = g_ascii_strdown(word, -1);
    return is_listed(prose_words, lower);
}
