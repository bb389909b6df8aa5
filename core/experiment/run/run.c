#include "core/experiment/run/run.h"

#include "core/experiment/schedule.h"

#include <math.h>

SpnRun *spn_run_new(int index)
{
    SpnRun *run = g_new0(SpnRun, 1);
    run->index = index;
    return run;
}

void spn_run_free(SpnRun *run)
{
    g_clear_pointer(&run->chain, spn_chain_free);
    for (SpnDetail detail = 0; detail < SPN_DETAIL_COUNT; detail++)
        g_free(run->details[detail]);
    g_free(run);
}

static void allocate_details(SpnRun *run, const SpnExperiment *experiment)
{
    for (SpnDetail detail = 0; detail < SPN_DETAIL_COUNT; detail++)
        if (run->index < spn_detail_runs(detail, experiment))
            run->details[detail] = g_new(float, spn_details[detail].length(experiment));
}

bool spn_run_train(SpnRun *run, const SpnExperiment *experiment, SpnCondition at,
                   const SpnStart *start, const SpnCancel *cancel)
{
    const SpnChainSetup setup = spn_experiment_chain_setup(experiment, run->index);
    if (!run->chain) {
        if (!(run->chain = spn_chain_new(&setup, cancel)))
            return false;
        spn_chain_replicate(run->chain, experiment->replicas);
    }
    if (start)
        spn_chain_start(run->chain, *start, run->steps_done);

    const SpnTraining training = {(int)spn_machine_example_count(&experiment->machine, at.alpha),
                                  experiment->sweeps,
                                  at.temperature,
                                  experiment->cool_from,
                                  &run->sweeps_done,
                                  run->details[SPN_TIME_SERIES],
                                  run->details[SPN_LANDSCAPE],
                                  .step = run->steps_done};
    if (!experiment->protocol->method->measure(run->chain, &training, cancel, &run->measurement))
        return false;
    if (run->details[SPN_OVERLAPS])
        spn_chain_get_overlaps(run->chain, run->details[SPN_OVERLAPS]);
    if (run->details[SPN_SNAPSHOT])
        spn_chain_get_snapshot(run->chain, training.examples, spn_detail_shown(experiment),
                               run->details[SPN_SNAPSHOT]);
    return true;
}

bool spn_run_advance(SpnRun *run, const SpnExperiment *experiment, const SpnCancel *cancel)
{
    if (run->steps_done == 0)
        allocate_details(run, experiment);

    const SpnStep step = spn_schedule_step(experiment, run->steps_done);
    const bool restarts =
        run->steps_done == 0 || step.direction == SPN_FRESH ||
        (step.direction == SPN_DOWN && spn_learner_has_no_way_down(experiment->learner));
    const bool turning = experiment->protocol->route.places_teacher &&
                         !spn_labels_are_random(experiment->noise) &&
                         spn_learner_reaches_minima(experiment->learner) &&
                         run->steps_done == spn_schedule_range(experiment)->points;
    const bool helped = turning && spn_chain_start_good_branch(run->chain, run->steps_done);
    const bool placed = helped || run->measurement.placed > 0;
    if (!spn_run_train(run, experiment, step.at, restarts ? &experiment->start : NULL, cancel))
        return false;
    run->measurement.placed = placed;
    if (++run->steps_done == spn_schedule_length(experiment))
        g_clear_pointer(&run->chain, spn_chain_free);
    return true;
}

double spn_run_step_cost(const SpnExperiment *experiment, int step)
{
    /* A proposal costs a fixed overhead and a little for each example. */
    const double overhead_in_examples = 2000;
    const SpnStep place = spn_schedule_step(experiment, step);
    const SpnMachine *machine = &experiment->machine;
    /* A binary student that comes down from the teacher rests there, and its rejections are
     * skipped, until alpha is near 1 + T. */
    const bool resting =
        machine->weights == SPN_BINARY && !spn_labels_are_random(experiment->noise) &&
        step >= spn_schedule_range(experiment)->points &&
        place.at.alpha > 1 + place.at.temperature &&
        (experiment->protocol->route.places_teacher || machine->architecture == SPN_TREE);
    const SpnMethod *method = experiment->protocol->method;
    const double length =
        method->sweeps ? method->sweeps(machine, experiment->sweeps) / experiment->sweeps : 1;
    /* Three quarters of the sweeps are then Langevin steps. In a committee the force on a unit
     * costs as K, however few inputs the unit has. */
    const bool langevin = spn_experiment_uses_langevin(experiment, place.at.temperature);
    const bool slow_forces = langevin && !spn_machine_multiplies_votes(machine);
    const double copy = langevin && experiment->replicas > 1 ? 1.75 : 1; /* repeats those steps */
    return experiment->replicas * length * copy *
           (slow_forces
                ? fmax(0.7 + 3.0 * machine->hidden_units / MIN(spn_machine_fan_in(machine), 24), 1)
                : 1) *
           (overhead_in_examples + (double)spn_machine_example_count(machine, place.at.alpha)) /
           (resting ? 20 : 1);
}

double spn_run_work(const SpnExperiment *experiment)
{
    double cost = 0;
    for (int step = 0; step < spn_schedule_length(experiment); step++)
        cost += spn_run_step_cost(experiment, step);
    return cost * experiment->sweeps * spn_machine_weight_count(&experiment->machine);
}
