#include "ui/widgets/controls/choices.h"

#include "core/experiment/automatic_range.h"
#include "core/experiment/rules.h"
#include "core/experiment/schedule.h"

bool spn_setting_applies(const SpnSettings *settings, const char *name)
{
    const SpnExperiment *experiment = &settings->experiment;
    const SpnLearner *learner = experiment->learner;
    const bool has_rule = !spn_labels_are_random(experiment->noise);
    const bool runs = experiment->runs > 0 && !settings->hands_on,
               students = runs || settings->hands_on;
    const bool averages = experiment->protocol->method->averages;
    const struct {
        const char *name;
        bool applies;
    } conditions[] = {
        {"examples", experiment->examples != SPN_RANDOM_EXAMPLES ||
                         (has_rule && !spn_takes_single_alpha(experiment))},
        {"spacing", !settings->hands_on && spn_schedule_range(experiment)->points > 1},
        {"protocol", runs && averages},
        {"start", students && has_rule && learner->effort},
        {"sweeps", students && learner->effort},
        {"cool-from", runs && averages && learner->thermal},
        {"runs", !settings->hands_on && experiment->machine.hidden_units <= SPN_MAX_SIMULATED_K},
        {"replicas", runs && averages && !learner->deterministic},
        {"seed", students},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(conditions); i++)
        if (g_str_equal(name, conditions[i].name))
            return conditions[i].applies;
    return true;
}

static bool vary_applies(const SpnExperiment *experiment, int row)
{
    return !spn_labels_are_random(experiment->noise) ||
           !(spn_views[spn_vary_choices[row].view].traits & SPN_OF_RULE || row == SPN_VARY_TIME);
}

/* The measuring protocols are kinds of experiment, and are chosen there. */
static bool protocol_applies(const SpnExperiment *experiment, const SpnProtocol *protocol)
{
    const SpnLearner *learner = experiment->learner;
    return protocol->method->averages &&
           !(protocol->route.returns &&
             (spn_learner_has_no_way_down(learner) || learner->deterministic)) &&
           !(protocol->route.places_teacher && !spn_can_place_teacher(experiment));
}

static bool theory_applies(const SpnExperiment *experiment, const SpnTheory *theory)
{
    SpnTheoryQuery query = spn_experiment_theory_query(experiment);
    query.theory = theory;
    return theory == &spn_best_theory || spn_theory_choose(&query, NULL);
}

/* A learner or a kind of query may move other settings, but not the architecture or the noise. */
static bool can_be_accommodated(const SpnExperiment *experiment, const SpnParameter *parameter,
                                const char *choice)
{
    SpnExperiment trial = *experiment;
    spn_parameter_parse(parameter, &trial, choice, NULL);
    spn_experiment_accommodate(&trial, parameter);
    const SpnExperiment repaired = spn_experiment_repair(&trial);
    return trial.machine.architecture == experiment->machine.architecture &&
           trial.noise == experiment->noise && spn_parameter_same(parameter, &trial, &repaired);
}

static bool choice_applies(const SpnExperiment *experiment, const SpnParameter *parameter, int row)
{
    const SpnTheoryQuery query = spn_experiment_theory_query(experiment);
    SpnTheoryQuery other;
    if (parameter == &spn_vary_parameter)
        return vary_applies(experiment, row);
    if (parameter->rows == spn_protocols)
        return protocol_applies(experiment, spn_protocols[row]);
    if (parameter->rows == spn_theories)
        return theory_applies(experiment, spn_theories[row]);
    if (parameter->rows == spn_comparisons)
        return spn_theory_compare(&query, row, &other);
    return !(parameter->role & SPN_LISTED) ||
           can_be_accommodated(experiment, parameter, spn_parameter_choice(parameter, row)->name);
}

unsigned spn_offered_choices(const SpnSettings *settings, const SpnParameter *parameter)
{
    unsigned offered = 0;
    for (int row = 0; spn_parameter_choice(parameter, row); row++)
        offered |= (unsigned)choice_applies(&settings->experiment, parameter, row) << row;
    return offered;
}
