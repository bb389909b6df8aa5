#include "ui/views/text/names.h"

#include "ui/views/text/tex.h"
#include "ui/views/text/words.h"

#include <math.h>

typedef enum {
    WEIGHTS,
    ARCHITECTURE,
    HIDDEN_UNITS,
    INPUTS,
    NOISE,
    EXAMPLES,
    ALGORITHM,
    TEMPERATURE,
    START,
    /* The rest are named only between experiments that nothing before them tells apart. */
    SWEEPS,
    PROTOCOL,
    APPROXIMATION,
    COOLING,
    REPLICAS,
    SEED,
    ALPHA,
    RUNS,
    TRAIT_COUNT
} Trait;

const char *spn_names_examples(SpnExampleChoice examples)
{
    static const char *const names[] = {"random examples", "queries by committee",
                                        "the most uncertain of ten", "queries on one unit"};
    return names[examples];
}

static char *simulation_trait(const SpnExperiment *experiment, Trait trait)
{
    switch (trait) {
    case INPUTS:
        return g_strdup_printf(SPN_TEXT_N " = %d", experiment->machine.inputs);
    case START:
        return g_strdup(experiment->start == SPN_START_RANDOM ? "random start"
                                                              : "from the teacher");
    case SWEEPS:
        return g_strdup_printf("%d sweeps", experiment->sweeps);
    case PROTOCOL:
        return g_strdup(experiment->protocol->words);
    case COOLING:
        if (experiment->cool_from > 0)
            return g_strconcat("cooled from ", spn_rounded(experiment->cool_from, 4).text, NULL);
        return g_strdup(isnan(experiment->cool_from) ? "automatic thermalisation" : "no cooling");
    case REPLICAS:
        return g_strdup_printf("%d replica%s", experiment->replicas,
                               experiment->replicas == 1 ? "" : "s");
    case SEED:
        return g_strdup_printf("seed %" G_GUINT64_FORMAT, (guint64)experiment->seed);
    default:
        return NULL;
    }
}

/* NULL if the trait plays no part in this experiment. */
static char *trait_text(const SpnExperiment *experiment, Trait trait)
{

    const SpnMachine *machine = &experiment->machine;
    const SpnRange *alpha = &experiment->alpha;
    switch (trait) {
    case WEIGHTS:
        return g_strdup(spn_weight_types[machine->weights].name);
    case ARCHITECTURE:
        return g_strdup(spn_architectures[machine->architecture].words);
    case HIDDEN_UNITS:
        if (machine->hidden_units == SPN_K_INFINITE)
            return g_strdup(SPN_TEXT_K " = ∞");
        return g_strdup_printf(SPN_TEXT_K " = %d", machine->hidden_units);
    case TEMPERATURE:
        if (!experiment->learner->thermal)
            return NULL;
        if (experiment->temperature.points > 1)
            return g_strdup_printf(SPN_TEXT_ALPHA " = %s, " SPN_TEXT_T " from %s to %s",
                                   spn_rounded(alpha->from, 4).text,
                                   spn_rounded(experiment->temperature.from, 4).text,
                                   spn_rounded(experiment->temperature.to, 4).text);
        return g_strconcat(SPN_TEXT_T " = ", spn_rounded(experiment->temperature.to, 7).text, NULL);
    case NOISE:
        if (spn_labels_are_random(experiment->noise))
            return g_strdup("random labels");
        return experiment->noise > 0
                   ? g_strconcat("noise ", spn_rounded(experiment->noise, 4).text, NULL)
                   : g_strdup("no noise");
    case EXAMPLES:
        return g_strdup(spn_names_examples(experiment->examples));
    case ALGORITHM:
        return experiment->runs > 0 || experiment->learner->learning != SPN_EQUILIBRIUM
                   ? g_strdup(experiment->learner->choice.label)
                   : NULL;
    case APPROXIMATION:
        return g_strconcat(experiment->theory->choice.name, " theory", NULL);
    case ALPHA:
        if (alpha->points == 1)
            return g_strconcat(SPN_TEXT_ALPHA " = ", spn_rounded(alpha->from, 4).text, NULL);
        return g_strdup_printf("%d points from %s to %s", alpha->points,
                               spn_rounded(alpha->from, 4).text, spn_rounded(alpha->to, 4).text);
    case RUNS:
        if (experiment->runs == 0)
            return g_strdup("theory only");
        return g_strdup_printf("%d run%s", experiment->runs, experiment->runs == 1 ? "" : "s");
    default:
        return experiment->runs > 0 ? simulation_trait(experiment, trait) : NULL;
    }
}

typedef struct {
    char *text[TRAIT_COUNT];
} Traits;

static bool differ(const Traits *a, const Traits *b, int trait)
{
    return a->text[trait] && b->text[trait] && !g_str_equal(a->text[trait], b->text[trait]);
}

static bool worth_naming(const Traits *all, int count, int index, int trait)
{
    for (int other = 0; other < count; other++) {
        bool needed = differ(&all[index], &all[other], trait);
        for (int earlier = 0; needed && trait >= SWEEPS && earlier < trait; earlier++)
            needed = !differ(&all[index], &all[other], earlier);
        if (needed)
            return true;
    }
    return false;
}

static void append_part(GString *name, const char *part)
{
    if (name->len > 0)
        g_string_append(name, ", ");
    g_string_append(name, part);
}

static char *contrast(const SpnMachine *machine, const Traits *all, int count, int index)
{
    GString *name = g_string_new(NULL);
    bool perceptron =
        spn_machine_is_perceptron(machine) && (worth_naming(all, count, index, ARCHITECTURE) ||
                                               worth_naming(all, count, index, HIDDEN_UNITS));
    for (int trait = 0; trait < TRAIT_COUNT; trait++) {
        if (perceptron && trait == ARCHITECTURE)
            append_part(name, "perceptron");
        else if (!(perceptron && trait == HIDDEN_UNITS) && worth_naming(all, count, index, trait))
            append_part(name, all[index].text[trait]);
    }
    return g_string_free(name, FALSE);
}

GStrv spn_names_contrast(const SpnExperiment *experiments, int count)
{
    g_autofree Traits *all = g_new0(Traits, count);
    for (int i = 0; i < count && count > 1; i++)
        for (int trait = 0; trait < TRAIT_COUNT; trait++)
            all[i].text[trait] = trait_text(&experiments[i], trait);

    GStrv names = g_new0(char *, count + 1);
    for (int i = 0; i < count; i++)
        names[i] = contrast(&experiments[i].machine, all, count, i);

    for (int i = 0; i < count; i++)
        for (int trait = 0; trait < TRAIT_COUNT; trait++)
            g_free(all[i].text[trait]);
    return names;
}

/* A legend merges equal texts, so twins are told apart by their place in the session. */
static void number_twins(GStrv names, int count)
{
    g_autofree bool *numbered = g_new0(bool, count);
    for (int i = 0; i < count; i++)
        for (int j = 0; j < count; j++)
            numbered[i] |= i != j && (!*names[i] || g_str_equal(names[i], names[j]));
    for (int i = 0; i < count; i++) {
        if (!numbered[i])
            continue;
        g_autofree char *plain = names[i];
        names[i] =
            *plain ? g_strdup_printf("%s (%d)", plain, i + 1) : g_strdup_printf("curve %d", i + 1);
    }
}

GStrv spn_names_of_curves(const SpnSession *session)
{
    int count = (int)session->curves->len;
    g_autofree SpnExperiment *experiments = g_new(SpnExperiment, count);
    for (int i = 0; i < count; i++)
        experiments[i] = spn_session_curve(session, i)->experiment;

    GStrv names = spn_names_contrast(experiments, count);
    for (int i = 0; i < count; i++) {
        const SpnCurve *curve = session->curves->pdata[i];
        if (*curve->label) {
            g_free(names[i]);
            names[i] = spn_tex_markup(curve->label);
        }
    }
    number_twins(names, count);
    return names;
}

static void append_trait(GString *name, const SpnExperiment *experiment, Trait trait)
{
    g_autofree char *text = trait_text(experiment, trait);
    if (text)
        append_part(name, text);
}

char *spn_names_describe(const SpnExperiment *experiment, bool with_inputs, bool with_temperature)
{
    bool perceptron = spn_machine_is_perceptron(&experiment->machine);
    g_autofree char *architecture = trait_text(experiment, ARCHITECTURE);
    GString *name = g_string_new(NULL);
    append_trait(name, experiment, WEIGHTS);
    g_string_append_printf(name, " %s", perceptron ? "perceptron" : architecture);
    if (!perceptron)
        append_trait(name, experiment, HIDDEN_UNITS);
    if (with_inputs)
        append_trait(name, experiment, INPUTS);
    if (with_temperature)
        append_trait(name, experiment, TEMPERATURE);
    if (experiment->noise > 0)
        append_trait(name, experiment, NOISE);
    if (experiment->examples != SPN_RANDOM_EXAMPLES)
        append_trait(name, experiment, EXAMPLES);
    return g_string_free(name, FALSE);
}

static char *shared_trait(const SpnSession *session, Trait trait)
{
    g_autofree char *shared = NULL;
    for (guint i = 0; i < session->curves->len; i++) {
        const SpnCurve *curve = session->curves->pdata[i];
        const bool lone_unit = spn_machine_is_perceptron(&curve->experiment.machine);
        g_autofree char *own = curve->hidden ? NULL
                               : trait == ARCHITECTURE && lone_unit
                                   ? g_strdup("perceptron")
                                   : trait_text(&curve->experiment, trait);
        if (own && shared && !g_str_equal(own, shared))
            return NULL;
        shared = shared ? shared : g_steal_pointer(&own);
    }
    return g_steal_pointer(&shared);
}

char *spn_names_common(const SpnSession *session)
{
    GString *name = g_string_new(NULL);
    for (Trait trait = WEIGHTS; trait <= TEMPERATURE; trait++) {
        g_autofree char *shared = shared_trait(session, trait);
        const bool usual =
            trait == EXAMPLES || trait == ALGORITHM || g_strcmp0(shared, "no noise") == 0;
        if (shared && trait == ARCHITECTURE && name->len > 0)
            g_string_append_printf(name, " %s", shared);
        else if (shared && !usual)
            append_part(name, shared);
    }
    return g_string_free(name, name->len == 0);
}
