#include "core/sim/chain.h"

#include "core/model/teacher.h"
#include "core/sim/snapshot.h"

#include <math.h>
#include <string.h>

struct SpnChain {
    SpnChainSetup setup;
    int32_t *teacher, *student;
    SpnExamples examples;
    SpnMeter *meter, *series_meter;
    void *learner;

    /* A start is carried out when it is first needed, where it can be cancelled. */
    bool placed;
    SpnStart start;
    int draw;
};

static SpnKey key_of(const SpnChainSetup *setup)
{
    return (SpnKey){setup->seed, setup->run};
}

double spn_chain_memory(const SpnChainSetup *setup)
{
    const SpnMachine *machine = &setup->task.machine;
    const double weights = 2.0 * spn_machine_weight_count(machine) + spn_machine_fan_in(machine);
    return sizeof(SpnChain) + weights * sizeof(int32_t) +
           setup->learner->memory(machine, setup->capacity) + 2 * spn_meter_memory(machine) +
           spn_examples_memory(machine, setup->capacity);
}

SpnChain *spn_chain_new(const SpnChainSetup *setup, const SpnCancel *cancel)
{
    const SpnMachine *machine = &setup->task.machine;
    const SpnKernel *kernel = spn_kernel_choose(setup->capacity);
    const SpnKey key = key_of(setup);

    g_autoptr(SpnChain) chain = g_new0(SpnChain, 1);
    chain->setup = *setup;
    chain->teacher = g_new(int32_t, spn_machine_weight_count(machine));
    chain->student = g_new(int32_t, spn_machine_weight_count(machine));
    chain->examples = spn_examples_make(&setup->task, kernel, key, chain->teacher, setup->capacity);
    chain->meter = spn_meter_new(machine, kernel, key, chain->student, chain->teacher);
    chain->learner = setup->learner->make(&chain->examples, chain->student, setup->capacity);

    return spn_teacher_draw(machine, key, chain->teacher, cancel) ? g_steal_pointer(&chain) : NULL;
}

void spn_chain_free(SpnChain *chain)
{
    if (!chain)
        return;
    chain->setup.learner->free(chain->learner);
    spn_meter_free(chain->meter);
    g_clear_pointer(&chain->series_meter, spn_meter_free);
    spn_examples_clear(&chain->examples);
    g_free(chain->student);
    g_free(chain->teacher);
    g_free(chain);
}

void spn_chain_start(SpnChain *chain, SpnStart start, int draw)
{
    chain->placed = false;
    chain->start = start;
    chain->draw = draw;
}

static bool copy_teacher(SpnChain *chain, const SpnCancel *cancel)
{
    const size_t n = spn_machine_fan_in(&chain->setup.task.machine);
    for (int k = 0; k < chain->setup.task.machine.hidden_units; k++) {
        if (spn_cancelled(cancel))
            return false;
        memcpy(chain->student + k * n, chain->teacher + k * n, n * sizeof *chain->student);
    }
    return true;
}

static bool tell_learner(const SpnChain *chain, const SpnCancel *cancel)
{
    const SpnLearner *learner = chain->setup.learner;
    return !learner->place || learner->place(chain->learner, chain->start, cancel);
}

static bool place_student(SpnChain *chain, const SpnCancel *cancel)
{
    if (chain->placed)
        return true;
    chain->placed = true;

    SpnStream stream = spn_stream(key_of(&chain->setup), SPN_STREAM_START, chain->draw);
    if (!(chain->start == SPN_START_TEACHER
              ? copy_teacher(chain, cancel)
              : spn_weights_draw(&chain->setup.task.machine, &stream, chain->student, cancel)))
        return false;
    return tell_learner(chain, cancel);
}

/* Every query on one unit repeats the first example for all other units. With an even K, a student
 * that has that example wrong can fit all the rest with the opposite rule. So it takes its sign
 * from the first label, and the learner keeps that example right: see spn_student_try. */
static bool fit_first_example(SpnChain *chain, int examples, const SpnCancel *cancel)
{
    if (chain->setup.task.examples != SPN_ONE_UNIT_EXAMPLES || examples == 0)
        return true;
    /* Negating one unit turns the answer, unless its field is exactly 0. */
    const size_t n = chain->examples.teacher.fan_in;
    for (int k = 0; k < chain->setup.task.machine.hidden_units; k++) {
        const int errors = spn_examples_count_errors(&chain->examples, chain->student, 1, cancel);
        if (errors <= 0)
            return errors == 0;
        for (size_t i = 0; i < n; i++)
            chain->student[k * n + i] *= -1;
        if (!tell_learner(chain, cancel))
            return false;
    }
    return true;
}

bool spn_chain_drive(SpnChain *chain, SpnDriver *driver, const SpnTraining *training,
                     const SpnCancel *cancel, SpnMeasurement *measurement)
{
    g_return_val_if_fail(training->examples >= 0 && training->examples <= chain->setup.capacity,
                         false);
    g_return_val_if_fail(training->sweeps > 0, false);

    const SpnMachine *machine = &chain->setup.task.machine;
    *measurement = spn_measurement_blank();
    SpnProbe probe = {machine, chain->meter, cancel, measurement, .training = training, .due = 1};
    if (training->time_series) {
        if (!chain->series_meter)
            chain->series_meter =
                spn_meter_new(machine, chain->examples.teacher.kernel, key_of(&chain->setup),
                              chain->student, chain->teacher);
        probe.series_meter = chain->series_meter;
        for (int i = 2 * spn_time_series_points(training->sweeps); i-- > 0;)
            training->time_series[i] = NAN;
    }
    if (!place_student(chain, cancel) ||
        !spn_examples_require(&chain->examples, training->examples, cancel) ||
        !fit_first_example(chain, training->examples, cancel) ||
        !(driver ? driver(chain->setup.learner, chain->learner, &chain->examples, &probe)
                 : chain->setup.learner->train(chain->learner, training, &probe)))
        return false;

    measurement->eps_g /= probe.samples;
    measurement->overlap /= probe.samples;
    measurement->signed_overlap /= probe.samples;
    const double *overlaps = spn_meter_overlaps(chain->meter);
    measurement->frozen = spn_overlaps_mean(machine, overlaps) > SPN_FROZEN_OVERLAP;
    if (machine->weights == SPN_BINARY)
        measurement->locked_units = spn_overlaps_count_above(machine, overlaps, SPN_FROZEN_OVERLAP);
    return true;
}

bool spn_chain_train(SpnChain *chain, const SpnTraining *training, const SpnCancel *cancel,
                     SpnMeasurement *measurement)
{
    return spn_chain_drive(chain, NULL, training, cancel, measurement);
}

const SpnExamples *spn_chain_examples(SpnChain *chain, int count, const SpnCancel *cancel)
{
    return spn_examples_require(&chain->examples, count, cancel) ? &chain->examples : NULL;
}

void spn_chain_get_overlaps(SpnChain *chain, float *overlaps)
{
    /* A training ends on a measurement, so the overlaps are out of date only after a new start. */
    if (!chain->placed) {
        place_student(chain, NULL);
        spn_meter_update_overlaps(chain->meter, NULL);
    }
    for (int i = 0; i < spn_overlaps_count(&chain->setup.task.machine); i++)
        overlaps[i] = (float)spn_meter_overlaps(chain->meter)[i];
}

void spn_chain_get_snapshot(const SpnChain *chain, int examples, int shown, float *snapshot)
{
    spn_snapshot_take(
        &chain->setup.task.machine, chain->teacher, chain->student,
        spn_stream(key_of(&chain->setup), SPN_STREAM_TEST_INPUTS, 1 + (uint64_t)examples), shown,
        snapshot);
}
