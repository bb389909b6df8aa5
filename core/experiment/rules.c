#include "core/experiment/rules.h"

#include "core/base/error.h"
#include "core/base/number.h"
#include "core/experiment/schedule.h"
#include "core/learners/table.h"

static bool check_spacing(const SpnExperiment *experiment, GError **error)
{
    return experiment->spacing != SPN_SPACING_LOG || spn_schedule_range(experiment)->from > 0 ||
           spn_refuse(error, "`%s`: with `spacing` log it must start above 0",
                      spn_schedule_axis(experiment)->parameter);
}

static bool check_axes(const SpnExperiment *experiment, GError **error)
{
    if (experiment->temperature.points == 1)
        return true;
    if (experiment->alpha.points > 1 && !experiment->alpha.automatic)
        return spn_refuse(error, "`alpha` and `temperature` are both ranges, and a student can be "
                                 "swept along only one; give the other a single value");
    return experiment->learner->thermal || spn_refuse(error, "`temperature`: %s has none to sweep",
                                                      experiment->learner->choice.name);
}

static bool check_protocol(const SpnExperiment *experiment, GError **error)
{
    const SpnMethod *method = experiment->protocol->method;
    const SpnTask task = spn_experiment_task(experiment);
    if (!method->averages && !experiment->learner->thermal)
        return spn_refuse(error,
                          "`protocol`: %s needs an `algorithm` with a temperature, such as %s",
                          experiment->protocol->choice.name, SPN_DEFAULT_LEARNER);
    return !method->check || method->check(&task, experiment->temperature.from, experiment->runs,
                                           spn_schedule_length(experiment), error);
}

/* The first learner that covers the task. */
static const SpnLearner *learner_for(const SpnExperiment *experiment)
{
    const SpnTask task = spn_experiment_task(experiment);
    const void *const *row = spn_learners;
    while (row[1] && spn_task_uncovered(&task, ((const SpnLearner *)*row)->covers))
        row++;
    return *row;
}

static bool check_learner(const SpnExperiment *experiment, GError **error)
{
    const SpnLearner *learner = experiment->learner;
    const char *need = learner->lacks ? learner->lacks(&experiment->machine) : NULL;
    return !need || spn_refuse(error, "`algorithm`: %s needs %s; %s does not", learner->choice.name,
                               need, SPN_DEFAULT_LEARNER);
}

static bool check_coverage(const SpnExperiment *experiment, GError **error)
{
    const SpnTask task = spn_experiment_task(experiment);
    return !spn_task_uncovered(&task, experiment->learner->covers) ||
           spn_refuse(error, "`examples`: %s needs `algorithm` %s, not %s",
                      spn_example_choices[task.examples].name, learner_for(experiment)->choice.name,
                      experiment->learner->choice.name);
}

static bool check_examples(const SpnExperiment *experiment, GError **error)
{
    const SpnTask task = spn_experiment_task(experiment);
    if (spn_task_filters(&task) && experiment->temperature.points > 1)
        return spn_refuse(error,
                          "`temperature`: a student that filters its `examples` has none to sweep");
    if (task.examples != SPN_ONE_UNIT_EXAMPLES)
        return true;
    if (task.machine.architecture != SPN_PARITY)
        return spn_refuse(error, "`examples`: one-unit needs `architecture` parity, in which each "
                                 "hidden unit alone can turn the answer");
    return task.noise == 0 || spn_refuse(error, "`examples`: one-unit needs `noise` 0, since every "
                                                "question leans on the first answer");
}

static void take_random_examples(SpnExperiment *experiment)
{
    experiment->examples = SPN_RANDOM_EXAMPLES;
}

static void take_first_learner(SpnExperiment *experiment)
{
    experiment->learner = spn_learners[0];
}

static bool check_random_labels(const SpnExperiment *experiment, GError **error)
{
    const char *key = !(experiment->learner->covers & SPN_COVERS_RANDOM_LABELS) ? "algorithm"
                      : experiment->examples != SPN_RANDOM_EXAMPLES             ? "examples"
                      : experiment->start != SPN_START_RANDOM                   ? "start"
                      : !experiment->protocol->method->averages                 ? "protocol"
                                                                                : NULL;
    return !key || !spn_labels_are_random(experiment->noise) ||
           spn_refuse(error,
                      "`%s`: this choice needs a rule to learn, and with `noise` 0.5 the "
                      "labels are random",
                      key);
}

static void suit_random_labels(SpnExperiment *experiment)
{
    if (!(experiment->learner->covers & SPN_COVERS_RANDOM_LABELS))
        take_first_learner(experiment);
    take_random_examples(experiment);
    experiment->start = SPN_START_RANDOM;
}

static bool check_replicas(const SpnExperiment *experiment, GError **error)
{
    if (experiment->replicas == 1)
        return true;
    if (experiment->learner->deterministic)
        return spn_refuse(error, "`replicas`: %s has no randomness, so its students would be equal",
                          experiment->learner->choice.name);
    return experiment->protocol->method->averages ||
           spn_refuse(error, "`replicas`: `protocol` %s follows one student, and measures no q",
                      experiment->protocol->choice.name);
}

static void take_one_replica(SpnExperiment *experiment)
{
    experiment->replicas = 1;
}

static bool check_units(const SpnExperiment *experiment, GError **error)
{
    return experiment->machine.hidden_units <= SPN_MAX_SIMULATED_K ||
           spn_refuse(error,
                      "`hidden-units`: a simulation takes 1 to %d; for theory alone give `runs` 0",
                      SPN_MAX_SIMULATED_K);
}

static void drop_runs(SpnExperiment *experiment)
{
    SpnMachine *machine = &experiment->machine;
    if (machine->architecture == SPN_PARITY && machine->hidden_units == SPN_K_INFINITE)
        machine->hidden_units = 2; /* it has no theory either */
    else
        experiment->runs = 0;
}

/* Formulas in K do without. */
static bool check_majority(const SpnExperiment *experiment, GError **error)
{
    const int units = experiment->machine.hidden_units;
    const bool formula =
        experiment->machine.architecture == SPN_FULL && experiment->theory->plateau_only;
    return !spn_machine_lacks_majority(&experiment->machine) ||
           (formula && experiment->runs == 0) ||
           spn_refuse(error, "`hidden-units`: a committee needs an odd K, such as %d or %d, not %d",
                      units - 1, units + 1, units);
}

static void add_unit(SpnExperiment *experiment)
{
    experiment->machine.hidden_units++;
}

static bool check_inputs(const SpnExperiment *experiment, GError **error)
{
    const int units = spn_machine_receptive_fields(&experiment->machine),
              inputs = experiment->machine.inputs;
    const int below = CLAMP(inputs / units, 1, SPN_MAX_N / units - 1) * units;
    return inputs % units == 0 ||
           spn_refuse(error, "`inputs`: %d is not a multiple of K = %d; the nearest are %d and %d",
                      inputs, units, below, below + units);
}

bool spn_experiment_fits(const SpnExperiment *experiment, double bytes, const char *whose,
                         GError **error)
{
    const double memory = spn_experiment_run_memory(experiment);
    return memory <= bytes || spn_refuse(error,
                                         "`inputs` and `alpha`: one run would need %.0f MB of "
                                         "memory, and %s %.0f MB; lower either%s",
                                         memory / 1e6, whose, bytes / 1e6,
                                         experiment->replicas > 1 ? ", or `replicas`" : "");
}

static bool check_size(const SpnExperiment *experiment, GError **error)
{
    const int steps = spn_schedule_length(experiment);
    if (experiment->runs > SPN_MAX_MEASUREMENTS / steps)
        return spn_refuse(
            error, "`runs`: %d steps allow at most %d runs, since runs x steps is limited to %d",
            steps, SPN_MAX_MEASUREMENTS / steps, SPN_MAX_MEASUREMENTS);

    if (experiment->sweeps > SPN_MAX_SWEEPS / experiment->replicas)
        return spn_refuse(error, "`sweeps`: %d replicas allow at most %d", experiment->replicas,
                          SPN_MAX_SWEEPS / experiment->replicas);

    const SpnMachine *machine = &experiment->machine;
    const double most = (double)SPN_MAX_EXAMPLES / spn_machine_weight_count(machine);
    if (spn_machine_example_count(machine, experiment->alpha.to) > SPN_MAX_EXAMPLES)
        return spn_refuse(error,
                          "`alpha`: N = %d allows about %s at most, since a run is limited to %d "
                          "examples by memory",
                          machine->inputs, spn_number_text(spn_number_round(most, 3)).chars,
                          SPN_MAX_EXAMPLES);
    return spn_experiment_fits(experiment, SPN_MAX_RUN_MEMORY, "the limit is", error);
}

/* A simulation may go without a theory, unless one was asked for by name. */
static bool check_theory(const SpnExperiment *experiment, GError **error)
{
    const bool named = experiment->theory != &spn_best_theory;
    const SpnTheoryQuery query = spn_experiment_theory_query(experiment);
    g_autoptr(GError) why = NULL;
    return (!named && experiment->runs > 0) || spn_theory_choose(&query, &why) ||
           spn_refuse(error, "`%s`: %s",
                      named || experiment->noise > 0 || query.learning != SPN_EQUILIBRIUM
                          ? "approximation"
                          : "hidden-units",
                      why->message);
}

static void take_best_theory(SpnExperiment *experiment)
{
    experiment->theory = &spn_best_theory;
    if (!check_theory(experiment, NULL))
        take_first_learner(experiment);
}

static const struct {
    bool (*check)(const SpnExperiment *experiment, GError **error);
    void (*repair)(SpnExperiment *experiment); /* NULL if no neighbour is clearly meant */
    bool of_runs;                              /* theory alone is free of it */
} rules[] = {
    {check_axes, NULL, false},
    {check_spacing, NULL, false},
    {check_random_labels, suit_random_labels, false},
    {check_learner, take_first_learner, true},
    {check_examples, take_random_examples, false},
    {check_coverage, take_random_examples, true},
    {check_units, drop_runs, true},
    {check_majority, add_unit, false},
    {check_inputs, NULL, true},
    {check_protocol, NULL, true},
    {check_replicas, take_one_replica, true},
    {check_size, NULL, true},
    {check_theory, take_best_theory, false},
};

bool spn_experiment_validate(const SpnExperiment *experiment, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
        if ((experiment->runs > 0 || !rules[i].of_runs) && !rules[i].check(experiment, error))
            return false;
    return true;
}

void spn_experiment_accommodate(SpnExperiment *requested, const SpnParameter *chosen)
{
    const bool examples = chosen->offset == offsetof(SpnExperiment, examples);
    /* What is chosen last holds: a choice that needs a rule brings the rule back. */
    if (!check_random_labels(requested, NULL) && chosen->offset == offsetof(SpnExperiment, noise))
        suit_random_labels(requested);
    else if (!check_random_labels(requested, NULL))
        requested->noise = 0;
    if (examples && requested->examples == SPN_ONE_UNIT_EXAMPLES) {
        requested->noise = 0;
        if (requested->machine.architecture != SPN_PARITY)
            requested->machine = (SpnMachine){SPN_PARITY, SPN_SPHERICAL, 2, 200};
    }
    if (examples && !check_coverage(requested, NULL))
        requested->learner = learner_for(requested);
    if (!examples && (!check_coverage(requested, NULL) || !check_examples(requested, NULL)))
        take_random_examples(requested);
    if (!examples && chosen->role != (SPN_LEARNER | SPN_LISTED))
        return;

    if (!check_learner(requested, NULL))
        requested->machine.weights = SPN_SPHERICAL;
    if (!check_learner(requested, NULL))
        requested->machine.hidden_units = 3;
    if (!requested->learner->thermal &&
        (requested->temperature.points > 1 || !requested->protocol->method->averages)) {
        requested->temperature = spn_range_at(requested->temperature.to);
        requested->protocol = &spn_branches_protocol;
        requested->spacing = SPN_SPACING_LINEAR;
        requested->alpha.automatic = true;
    }
}

void spn_experiment_suit_protocol(SpnExperiment *experiment)
{
    if (spn_learner_has_no_way_down(experiment->learner) && experiment->protocol->route.returns)
        experiment->protocol = &spn_fresh_protocol;
}

SpnExperiment spn_experiment_repair(const SpnExperiment *requested)
{
    SpnExperiment experiment = *requested;
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
        if (rules[i].repair && !rules[i].check(&experiment, NULL))
            rules[i].repair(&experiment);
    spn_experiment_suit_protocol(&experiment);
    /* Where the examples alone decide the student, the way back would repeat the way up. */
    if (experiment.learner->deterministic && experiment.protocol->route.returns)
        experiment.protocol = &spn_up_protocol;
    experiment.machine.inputs =
        spn_machine_nearest_inputs(&experiment.machine, requested->machine.inputs);
    return experiment;
}
