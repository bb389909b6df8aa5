/* The curves that the options make of one curve. */
#include "app/request.h"

#include "core/base/error.h"
#include "core/experiment/automatic_range.h"
#include "core/experiment/family.h"
#include "core/experiment/rules.h"
#include "core/protocols/transition/critical.h"
#include "core/protocols/transition/plan.h"

#include <string.h>

/* --runs does not apply to a curve that is there for its theory: one with a K such as inf, or a
 * preset's, whose N was never chosen for a simulation. Giving that K or N asks for the simulation.
 */
static bool stays_theory(const SpnArguments *arguments, const SpnExperiment *experiment)
{
    if (experiment->runs > 0)
        return false;
    if (spn_arguments_all(arguments, "preset") && !spn_arguments_all(arguments, "inputs"))
        return true;
    const SpnMachine *machine = &experiment->machine;
    return (machine->hidden_units > SPN_MAX_SIMULATED_K || spn_machine_lacks_majority(machine)) &&
           !spn_arguments_all(arguments, "hidden-units");
}

/* What the user gave overrides the plan. A saved measurement goes on as it was planned. */
static bool plan(const SpnArguments *arguments, const SpnExperiment *source,
                 SpnExperiment *experiment, GError **error)
{
    const SpnExperiment asked = *experiment;
    if (spn_measures_critical(&asked) && spn_measures_critical(source) &&
        spn_experiment_same(source, &asked, SPN_PHYSICS | SPN_SIZE))
        return true;
    const bool placed = spn_arguments_all(arguments, "alpha") && !asked.alpha.automatic;
    const bool must_walk = placed || asked.protocol->method->measures_landscape;
    const int sweeps = spn_arguments_all(arguments, "sweeps") ? asked.sweeps : 0;
    if (!spn_experiment_plan_measurement(experiment, must_walk, sweeps, error))
        return false;
    experiment->alpha = placed ? asked.alpha : experiment->alpha;
    experiment->runs = spn_arguments_all(arguments, "runs") ? asked.runs : experiment->runs;
    return experiment->runs > 0 || spn_refuse(error, "`measure`: it needs `runs` of 1 or more");
}

/* What the options make of one experiment: an array of valid SpnExperiment. */
static GArray *vary(const SpnArguments *arguments, SpnRequestKind kind, SpnExperiment experiment,
                    GError **error)
{
    const SpnExperiment source = experiment;
    const bool only_theory =
        kind == SPN_THEORY_ONLY || (kind != SPN_TO_MEASURE && stays_theory(arguments, &experiment));
    if (!spn_arguments_apply(arguments, SPN_SETS_EXPERIMENT, &experiment, error))
        return NULL;
    if (only_theory)
        experiment.runs = 0;

    g_autoptr(GArray) experiments = g_array_new(FALSE, FALSE, sizeof experiment);
    g_array_append_val(experiments, experiment);
    for (guint i = 0; i < arguments->options->len; i++) {
        const SpnOption *option = &g_array_index(arguments->options, SpnOption, i);
        const char *list = spn_arguments_last(arguments, option->parameter->name);
        if (list && spn_option_takes_list(option) &&
            !spn_family_expand(experiments, option->parameter, list, SPN_MAX_CURVES, error))
            return NULL;
    }

    for (guint i = 0; i < experiments->len; i++) {
        SpnExperiment *varied = &g_array_index(experiments, SpnExperiment, i);
        if (varied->learner != source.learner && !spn_arguments_all(arguments, "protocol"))
            spn_experiment_suit_protocol(varied);
        if ((kind != SPN_TO_MEASURE || plan(arguments, &source, varied, error)) &&
            spn_experiment_resolve(varied, error) && spn_experiment_validate(varied, error))
            continue;
        if (arguments->files[0])
            g_prefix_error(error, "%s: ", arguments->files[0]);
        return NULL;
    }
    return g_steal_pointer(&experiments);
}

static char *make_tag(const SpnParameter *parameter, const SpnExperiment *experiment)
{
    g_autofree char *value = spn_parameter_format(parameter, experiment);
    return parameter->letter ? g_strdup_printf(", %c = %s", parameter->letter, value)
                             : g_strdup_printf(", %s = %s", parameter->name, value);
}

/* Curves that share a label are told apart by the values from the lists, as in "cold, N = 100". */
static char *make_label(const SpnArguments *arguments, const SpnCurve *source,
                        const SpnExperiment *experiment)
{
    bool given = spn_arguments_all(arguments, "label");
    GString *label = g_string_new(given ? arguments->settings.label : source->label);
    for (const SpnParameter *parameter = spn_experiment_parameters; parameter->name; parameter++) {
        const char *list = spn_arguments_last(arguments, parameter->name);
        if (label->len == 0 || !(parameter->role & SPN_LISTED) || !list)
            continue;
        g_autofree char *before = make_tag(parameter, &source->experiment);
        g_autofree char *after = make_tag(parameter, experiment);
        if (g_string_replace(label, before, after, 1) == 0 && strchr(list, ','))
            g_string_append(label, after);
    }
    return g_string_free(label, FALSE);
}

/* Options can make two curves equal, as -N 100,200,400 does to a file with 100 and 200. */
static void add_or_join(SpnSession *session, SpnCurve *curve)
{
    for (guint i = 0; i < session->curves->len; i++) {
        SpnCurve *twin = session->curves->pdata[i];
        if (g_str_equal(twin->label, curve->label) && twin->hidden == curve->hidden &&
            twin->outdated == curve->outdated &&
            spn_experiment_same(&twin->experiment, &curve->experiment, SPN_EVERYTHING)) {
            for (int run = 0; run < curve->experiment.runs; run++)
                spn_results_copy_run(twin->results, curve->results, run);
            spn_curve_free(curve);
            return;
        }
    }
    g_ptr_array_add(session->curves, curve);
}

bool spn_variants_add(SpnSession *session, const SpnCurve *source, const SpnArguments *arguments,
                      SpnRequestKind kind, GError **error)
{
    g_autoptr(GArray) experiments = vary(arguments, kind, source->experiment, error);
    for (guint i = 0; experiments && i < experiments->len; i++) {
        SpnCurve *curve = spn_curve_vary(source, &g_array_index(experiments, SpnExperiment, i),
                                         arguments->settings.shard);
        char *label = make_label(arguments, source, &curve->experiment);
        g_free(curve->label);
        curve->label = label;

        if (spn_arguments_have(arguments, SPN_TAKES_EXPERIMENT))
            add_or_join(session, curve);
        else
            g_ptr_array_add(session->curves, curve);
        if (!spn_session_validate(session, error))
            return false;
    }
    return experiments != NULL;
}
