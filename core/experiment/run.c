#include "core/experiment/run.h"

#include "core/experiment/schedule.h"

SpnRun *spn_run_new(int index)
{
    SpnRun *run = g_new0(SpnRun, 1);
    run->index = index;
    return run;
}

void spn_run_free(SpnRun *run)
{
    g_clear_pointer(&run->chain, spn_chain_free);
    g_free(run->overlaps);
    g_free(run);
}

static bool make_chain(SpnRun *run, const SpnExperiment *experiment, const SpnCancel *cancel)
{
    SpnChainSetup setup = spn_experiment_chain_setup(experiment, run->index);
    run->chain = spn_chain_new(&setup, cancel);
    if (run->index < SPN_RUNS_WITH_OVERLAPS)
        run->overlaps = g_new(float, spn_overlaps_count(&experiment->machine));
    return run->chain != NULL;
}

bool spn_run_advance(SpnRun *run, const SpnExperiment *experiment, const SpnCancel *cancel)
{
    if (!run->chain && !make_chain(run, experiment, cancel))
        return false;

    SpnStep step = spn_schedule_step(experiment, run->steps_done);
    if (run->steps_done == 0 || step.direction == SPN_FRESH)
        spn_chain_start(run->chain, experiment->start, run->steps_done);

    SpnTraining training = spn_experiment_training(experiment, step.alpha);
    training.sweeps_done = &run->sweeps_done;
    if (!spn_chain_train(run->chain, &training, cancel, &run->measurement))
        return false;
    if (run->overlaps)
        spn_chain_get_overlaps(run->chain, run->overlaps);

    if (++run->steps_done == spn_schedule_length(experiment))
        g_clear_pointer(&run->chain, spn_chain_free);
    return true;
}

double spn_run_step_cost(const SpnExperiment *experiment, int step)
{
    /* A proposal costs a fixed overhead and a little for each example. */
    const double overhead_in_examples = 2000;
    double alpha = spn_schedule_step(experiment, step).alpha;
    return overhead_in_examples + spn_machine_example_count(&experiment->machine, alpha);
}
