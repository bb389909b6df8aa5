#include "core/sim/chain.h"

#include "core/learners/least_action/least_action.h"
#include "core/learners/metropolis/cooling.h"
#include "core/model/teacher.h"
#include "core/sim/meter.h"

#include <math.h>
#include <string.h>

enum { LEAST_ACTION_TEST_BLOCKS = 32 };

struct SpnChain {
    SpnChainSetup setup;
    int32_t *teacher, *student;
    SpnExamples examples;
    SpnMeter *meter;
    SpnMetropolis *metropolis; /* one of these two */
    SpnLeastAction *least_action;

    /* A start is carried out when it is first needed, where it can be cancelled. */
    bool placed;
    int trained_on; /* the examples of the last stay; -1 after a start */
    SpnStart start;
    int draw;
};

static SpnKey key_of(const SpnChainSetup *setup)
{
    return (SpnKey){setup->seed, setup->run};
}

double spn_chain_memory(const SpnChainSetup *setup)
{
    const SpnMachine *machine = &setup->machine;
    const double weights = 2.0 * spn_machine_weight_count(machine) + spn_machine_fan_in(machine);
    const double learner =
        setup->algorithm == SPN_METROPOLIS
            ? spn_metropolis_memory(machine, setup->capacity)
            : spn_least_action_memory(machine, setup->capacity) +
                  spn_network_memory(machine, spn_blocks_for(setup->capacity), SPN_KEEP_OUTPUTS);
    return sizeof(SpnChain) + weights * sizeof(int32_t) + learner + spn_meter_memory(machine) +
           spn_examples_memory(machine, setup->capacity);
}

SpnChain *spn_chain_new(const SpnChainSetup *setup, const SpnCancel *cancel)
{
    const SpnMachine *machine = &setup->machine;
    const SpnKernel *kernel = spn_kernel_choose();
    const SpnKey key = key_of(setup);

    g_autoptr(SpnChain) chain = g_new0(SpnChain, 1);
    chain->setup = *setup;
    chain->teacher = g_new(int32_t, spn_machine_weight_count(machine));
    chain->student = g_new(int32_t, spn_machine_weight_count(machine));
    chain->examples = spn_examples_make(machine, kernel, key, chain->teacher, setup->capacity);
    chain->meter = spn_meter_new(machine, kernel, key, chain->student, chain->teacher);
    if (setup->algorithm == SPN_METROPOLIS)
        chain->metropolis = spn_metropolis_new(&chain->examples, chain->student, setup->capacity);
    else
        chain->least_action = spn_least_action_new(&chain->examples, setup->capacity);

    return spn_teacher_draw(machine, key, chain->teacher, cancel) ? g_steal_pointer(&chain) : NULL;
}

void spn_chain_free(SpnChain *chain)
{
    if (!chain)
        return;
    g_clear_pointer(&chain->metropolis, spn_metropolis_free);
    g_clear_pointer(&chain->least_action, spn_least_action_free);
    spn_meter_free(chain->meter);
    spn_examples_clear(&chain->examples);
    g_free(chain->student);
    g_free(chain->teacher);
    g_free(chain);
}

void spn_chain_start(SpnChain *chain, SpnStart start, int draw)
{
    chain->placed = false;
    chain->trained_on = -1;
    chain->start = start;
    chain->draw = draw;
}

static bool copy_teacher(SpnChain *chain, const SpnCancel *cancel)
{
    const size_t n = spn_machine_fan_in(&chain->setup.machine);
    for (int k = 0; k < chain->setup.machine.hidden_units; k++) {
        if (spn_cancelled(cancel))
            return false;
        memcpy(chain->student + k * n, chain->teacher + k * n, n * sizeof *chain->student);
    }
    return true;
}

static bool place_student(SpnChain *chain, const SpnCancel *cancel)
{
    if (chain->placed)
        return true;
    chain->placed = true;

    SpnStream stream = spn_stream(key_of(&chain->setup), SPN_STREAM_START, chain->draw);
    if (!(chain->start == SPN_START_TEACHER
              ? copy_teacher(chain, cancel)
              : spn_weights_draw(&chain->setup.machine, &stream, chain->student, cancel)))
        return false;
    if (chain->least_action)
        return spn_least_action_place(chain->least_action, chain->student, cancel);
    spn_metropolis_restart(chain->metropolis);
    return true;
}

/* Adds the present state to the sums in `measurement`. */
static bool add_sample(SpnChain *chain, bool moved, int test_blocks, SpnMeasurement *measurement,
                       const SpnCancel *cancel)
{
    double eps_g;
    if ((moved && !spn_meter_update_overlaps(chain->meter, cancel)) ||
        !spn_meter_eps_g(chain->meter, test_blocks, &eps_g, cancel))
        return false;

    const double *overlaps = spn_meter_overlaps(chain->meter);
    const double overlap = spn_overlaps_mean(&chain->setup.machine, overlaps);
    measurement->eps_g += eps_g;
    measurement->overlap += overlap;
    measurement->signed_overlap += spn_overlaps_signed_mean(&chain->setup.machine, overlaps);
    measurement->frozen = overlap > SPN_FROZEN_OVERLAP;
    return true;
}

static bool train_metropolis(SpnChain *chain, const SpnTraining *training, const SpnCancel *cancel,
                             SpnMeasurement *measurement)
{
    const SpnMachine *machine = &chain->setup.machine;
    const int discarded = training->sweeps / 2, measured = training->sweeps - discarded;
    SpnTally unmeasured = {.sweeps_done = training->sweeps_done}, tally = unmeasured;
    const SpnWarmUp warm_up = {discarded, training->temperature, training->cool_from,
                               chain->trained_on};
    if (!spn_student_use_examples(&chain->metropolis->student, training->examples, cancel) ||
        !spn_warm_up(chain->metropolis, &warm_up, &unmeasured, cancel) ||
        !spn_meter_update_overlaps(chain->meter, cancel))
        return false;
    chain->trained_on = training->examples;
    const double first_overlap = spn_overlaps_mean(machine, spn_meter_overlaps(chain->meter));

    const SpnMeterPlan plan = spn_meter_plan(machine, training->examples, measured);
    for (int sample = 1, done = 0; sample <= plan.samples; sample++) {
        const int due = (int)((int64_t)measured * sample / plan.samples);
        const int64_t accepted = tally.accepted;
        if (!spn_metropolis_run(chain->metropolis, due - done, training->temperature, &tally,
                                cancel) ||
            !add_sample(chain, tally.accepted > accepted, plan.test_blocks, measurement, cancel))
            return false;
        done = due;
    }

    measurement->eps_g /= plan.samples;
    measurement->overlap /= plan.samples;
    measurement->signed_overlap /= plan.samples;
    measurement->eps_t = tally.energy / measured / training->examples;
    const double *overlaps = spn_meter_overlaps(chain->meter);
    const double drift = spn_overlaps_mean(machine, overlaps) - first_overlap;
    measurement->drift = round(drift * 1e6) / 1e6; /* keeps sessions short */
    if (machine->weights == SPN_BINARY)
        measurement->locked_units = spn_overlaps_count_above(machine, overlaps, SPN_FROZEN_OVERLAP);
    /* By chance, fewer slots than usual may have been idle. */
    measurement->acceptance =
        fmin((double)tally.accepted / measured / spn_machine_weight_count(machine), 1);
    return true;
}

/* The student's wrong examples among the first `count`; -1 if cancelled. */
static int count_errors(SpnChain *chain, int count, const SpnCancel *cancel)
{
    const SpnKernel *kernel = chain->examples.teacher.kernel;
    const int blocks = spn_blocks_for(count);
    SpnNetwork network =
        spn_network_make(&chain->setup.machine, kernel, chain->student, blocks, SPN_KEEP_OUTPUTS);
    int errors = -1;
    if (spn_network_respond(&network, chain->examples.inputs, 0, blocks, cancel))
        errors = kernel->count_differences(spn_network_outputs(&network),
                                           spn_examples_labels(&chain->examples), count);
    spn_network_clear(&network);
    return errors;
}

static bool train_least_action(SpnChain *chain, const SpnTraining *training,
                               const SpnCancel *cancel, SpnMeasurement *measurement)
{
    int passes;
    if (!spn_least_action_train(chain->least_action, training->examples, training->sweeps, &passes,
                                chain->student, cancel))
        return false;

    const int errors =
        passes < training->sweeps ? 0 : count_errors(chain, training->examples, cancel);
    measurement->passes = passes;
    measurement->eps_t = (double)errors / training->examples;
    return errors >= 0 && add_sample(chain, true, LEAST_ACTION_TEST_BLOCKS, measurement, cancel);
}

bool spn_chain_train(SpnChain *chain, const SpnTraining *training, const SpnCancel *cancel,
                     SpnMeasurement *measurement)
{
    g_return_val_if_fail(training->examples >= 0 && training->examples <= chain->setup.capacity,
                         false);
    g_return_val_if_fail(training->sweeps > 0, false);

    *measurement =
        (SpnMeasurement){.acceptance = NAN, .passes = NAN, .drift = NAN, .locked_units = NAN};
    if (!place_student(chain, cancel) ||
        !spn_examples_require(&chain->examples, training->examples, cancel))
        return false;
    return chain->metropolis ? train_metropolis(chain, training, cancel, measurement)
                             : train_least_action(chain, training, cancel, measurement);
}

void spn_chain_get_overlaps(SpnChain *chain, float *overlaps)
{
    /* Training ends on a measurement, so only a new start leaves the meter behind. */
    if (!chain->placed) {
        place_student(chain, NULL);
        spn_meter_update_overlaps(chain->meter, NULL);
    }
    for (int i = 0; i < spn_overlaps_count(&chain->setup.machine); i++)
        overlaps[i] = (float)spn_meter_overlaps(chain->meter)[i];
}
