#include "ui/widgets/controls/terms.h"

typedef struct {
    const char *parameter;
    const char *choice; /* NULL for the parameter itself, and "*" for that and all its choices */
    const char *term;
    const char *words;
} Term;

/* clang-format off */
static const Term TERMS[] = {
    {"architecture", NULL, "machine", NULL},
    {"alpha", NULL, "examples", NULL},
    {"vary", NULL, "kind of experiment", NULL},
    {"vary", "overlap", "Wang–Landau walk", NULL},
    {"examples", "random", "random examples", "None"},
    {"examples", "committee", "query by committee", NULL},
    {"examples", "uncertain", "most uncertain query", NULL},
    {"examples", "one-unit", "query on one unit", NULL},
    {"approximation", "auto", "best available theory", NULL},
    {"approximation", "annealed", "annealed theory", NULL},
    {"approximation", "high-t", "high-temperature limit", NULL},
    {"approximation", "small-alpha", "small-α solution", "Small-α solution"},
    {"compare", NULL, "comparison", NULL},
    {"compare", "annealed", "annealed theory", NULL},
    {"compare", "high-t", "high-temperature limit", NULL},
    {"compare", "small-alpha", "small-α solution", "Small-α solution"},
    {"spacing", "*", "spacing", NULL},
    {"protocol", "loop", "up, then down", "There and back"},
    {"protocol", "up", "one way", "Up only"},
    {"protocol", "down", "one way", "Down only"},
    {"protocol", "escape", "lifetime", NULL},
    {"start", "teacher", "copy of the teacher", NULL},
    {"sweeps", NULL, "length of training", NULL},
    {"cooling", "*", "slow cooling", NULL},
    {"cool-from", NULL, "slow cooling", NULL},
    {"range", NULL, "range", NULL},
    {"runs", NULL, "run", NULL},
    {"layers", "runs", "run", NULL},
    {"layers", "errors", "error bar", NULL},
    {"layers", "transitions", "transition", NULL},
    {"layers", "unfrozen", "unfrozen", NULL},
    {"layers", "solved", "unsolved", NULL},
    {"layers", "first", "first run", NULL},
    {"layers", "parts", "free energy", NULL},
    {"layers", "unlocked", "unlocked", NULL},
};
/* clang-format on */

static Term find(const SpnParameter *parameter, const char *choice)
{
    for (const Term *row = TERMS; row < TERMS + G_N_ELEMENTS(TERMS); row++)
        if (g_str_equal(row->parameter, parameter->name) &&
            (g_strcmp0(row->choice, choice) == 0 || g_strcmp0(row->choice, "*") == 0))
            return *row;
    return (Term){0};
}

const char *spn_setting_term(const SpnParameter *parameter)
{
    const char *term = find(parameter, NULL).term;
    return term ? term : parameter->label;
}

const char *spn_choice_term(const SpnParameter *parameter, const SpnChoice *choice)
{
    const char *term = find(parameter, choice->name).term;
    return term ? term : choice->label;
}

const char *spn_choice_words(const SpnParameter *parameter, const SpnChoice *choice)
{
    const char *words = find(parameter, choice->name).words;
    if (words)
        return words;
    g_autofree char *capitalised = g_strdup(choice->label);
    capitalised[0] = g_ascii_toupper(capitalised[0]);
    return g_intern_string(capitalised);
}
