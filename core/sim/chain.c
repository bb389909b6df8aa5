#include "core/sim/chain.h"

#include "core/model/teacher.h"
#include "core/sim/snapshot.h"

#include <math.h>
#include <string.h>

enum { SEED_BITS = 53 }; /* a replica has its number in the bits above those of any seed */

typedef struct {
    SpnExamples examples; /* the first student's; the others borrow them, under their own keys */
    int32_t *weights, *earlier;
    SpnMeter *meter;
    void *learner;
    SpnMeasurement last;

    /* A start is carried out when it is first needed, where it can be cancelled. */
    bool placed;
    SpnStart start;
    int draw;
} Replica;

struct SpnChain {
    SpnChainSetup setup;
    int32_t *teacher;
    SpnMeter *series_meter;
    Replica *replicas[SPN_MAX_REPLICAS];
    int count;
};

static double weights_memory(const SpnMachine *machine)
{
    return (double)spn_machine_weight_count(machine) * sizeof(int32_t);
}

static double student_memory(const SpnChainSetup *setup)
{
    const SpnMachine *machine = &setup->task.machine;
    return sizeof(Replica) + weights_memory(machine) + spn_meter_memory(machine) +
           setup->learner->memory(machine, setup->capacity);
}

double spn_chain_memory(const SpnChainSetup *setup)
{
    const SpnMachine *machine = &setup->task.machine;
    return sizeof(SpnChain) + weights_memory(machine) +
           (double)spn_machine_fan_in(machine) * sizeof(float) + student_memory(setup) +
           spn_meter_memory(machine) + spn_examples_memory(machine, setup->capacity);
}

double spn_chain_replica_memory(const SpnChainSetup *setup, int students)
{
    return students > 1 ? (students - 1) * student_memory(setup) +
                              students * weights_memory(&setup->task.machine)
                        : 0;
}

static void add_replica(SpnChain *chain, SpnExamples examples)
{
    const SpnMachine *machine = &chain->setup.task.machine;
    Replica *replica = g_new0(Replica, 1);
    replica->examples = examples;
    replica->examples.key.seed += (uint64_t)chain->count << SEED_BITS;
    replica->examples.borrowed = chain->count > 0;
    replica->weights = g_new(int32_t, spn_machine_weight_count(machine));
    replica->meter = spn_meter_new(machine, examples.teacher.kernel, replica->examples.key,
                                   replica->weights, chain->teacher);
    replica->learner =
        chain->setup.learner->make(&replica->examples, replica->weights, chain->setup.capacity);
    chain->replicas[chain->count++] = replica;
}

SpnChain *spn_chain_new(const SpnChainSetup *setup, const SpnCancel *cancel)
{
    const SpnMachine *machine = &setup->task.machine;
    const SpnKey key = {.seed = setup->seed, .run = setup->run};

    g_autoptr(SpnChain) chain = g_new0(SpnChain, 1);
    chain->setup = *setup;
    chain->teacher = g_new(int32_t, spn_machine_weight_count(machine));
    add_replica(chain, spn_examples_make(&setup->task, spn_kernel_choose(setup->capacity), key,
                                         chain->teacher, setup->capacity));

    return spn_teacher_draw(machine, key, chain->teacher, cancel) ? g_steal_pointer(&chain) : NULL;
}

void spn_chain_replicate(SpnChain *chain, int students)
{
    g_return_if_fail(chain->count == 1 && students <= SPN_MAX_REPLICAS);
    while (chain->count < students)
        add_replica(chain, chain->replicas[0]->examples);
    for (int i = 0; i < students && students > 1; i++)
        chain->replicas[i]->earlier =
            g_new(int32_t, spn_machine_weight_count(&chain->setup.task.machine));
}

void spn_chain_free(SpnChain *chain)
{
    if (!chain)
        return;
    for (int i = chain->count; i-- > 0;) {
        Replica *replica = chain->replicas[i];
        chain->setup.learner->free(replica->learner);
        spn_meter_free(replica->meter);
        if (!replica->examples.borrowed)
            spn_examples_clear(&replica->examples);
        g_free(replica->weights);
        g_free(replica->earlier);
        g_free(replica);
    }
    g_clear_pointer(&chain->series_meter, spn_meter_free);
    g_free(chain->teacher);
    g_free(chain);
}

static void start_replica(Replica *replica, SpnStart start, int draw)
{
    replica->placed = false;
    replica->start = start;
    replica->draw = draw;
}

void spn_chain_start(SpnChain *chain, SpnStart start, int draw)
{
    for (int i = 0; i < chain->count; i++)
        start_replica(chain->replicas[i], start, draw);
}

/* A binary student may have the rule, and yet be trapped visibly above the teacher's branch. */
static bool is_on_good_branch(const SpnMeasurement *student, const SpnMachine *machine)
{
    return spn_measurement_has_rule(student, machine) &&
           (machine->weights == SPN_SPHERICAL || student->eps_g < 0.05);
}

bool spn_chain_start_good_branch(SpnChain *chain, int draw)
{
    for (int i = 0; i < chain->count; i++)
        if (!is_on_good_branch(&chain->replicas[i]->last, &chain->setup.task.machine))
            start_replica(chain->replicas[i], SPN_START_TEACHER, draw);
    return !chain->replicas[0]->placed;
}

static bool copy_teacher(const SpnChain *chain, int32_t *weights, const SpnCancel *cancel)
{
    const size_t n = spn_machine_fan_in(&chain->setup.task.machine);
    for (int k = 0; k < chain->setup.task.machine.hidden_units; k++) {
        if (spn_cancelled(cancel))
            return false;
        memcpy(weights + k * n, chain->teacher + k * n, n * sizeof *weights);
    }
    return true;
}

static bool tell_learner(const SpnChain *chain, const Replica *replica, const SpnCancel *cancel)
{
    const SpnLearner *learner = chain->setup.learner;
    return !learner->place || learner->place(replica->learner, replica->start, cancel);
}

static bool place_student(const SpnChain *chain, Replica *replica, const SpnCancel *cancel)
{
    if (replica->placed)
        return true;
    replica->placed = true;

    SpnStream stream = spn_stream(replica->examples.key, SPN_STREAM_START, replica->draw);
    if (!(replica->start == SPN_START_TEACHER
              ? copy_teacher(chain, replica->weights, cancel)
              : spn_weights_draw(&chain->setup.task.machine, &stream, replica->weights, cancel)))
        return false;
    return tell_learner(chain, replica, cancel);
}

/* Every query on one unit repeats the first example for all other units. With an even K, a student
 * that has that example wrong can fit all the rest with the opposite rule. So it takes its sign
 * from the first label, and the learner keeps that example right: see spn_student_try. */
static bool fit_first_example(const SpnChain *chain, const Replica *replica, int examples,
                              const SpnCancel *cancel)
{
    if (chain->setup.task.examples != SPN_ONE_UNIT_EXAMPLES || examples == 0)
        return true;
    /* Negating one unit turns the answer, unless its field is exactly 0. */
    const size_t n = replica->examples.teacher.fan_in;
    for (int k = 0; k < chain->setup.task.machine.hidden_units; k++) {
        const int errors =
            spn_examples_count_errors(&replica->examples, replica->weights, 1, cancel);
        if (errors <= 0)
            return errors == 0;
        for (size_t i = 0; i < n; i++)
            replica->weights[k * n + i] *= -1;
        if (!tell_learner(chain, replica, cancel))
            return false;
    }
    return true;
}

/* Leaves the result in the replica's `last`. */
static bool train_replica(SpnChain *chain, Replica *replica, SpnDriver *driver,
                          const SpnTraining *training, const SpnCancel *cancel, bool *has_earlier)
{
    const SpnMachine *machine = &chain->setup.task.machine;
    SpnMeasurement *measurement = &replica->last;
    *measurement = spn_measurement_blank();
    SpnProbe probe = {machine,
                      replica->meter,
                      cancel,
                      measurement,
                      .training = training,
                      .due = 1,
                      .student = replica->weights,
                      .earlier = replica->earlier};
    if (training->time_series) {
        if (!chain->series_meter)
            chain->series_meter =
                spn_meter_new(machine, replica->examples.teacher.kernel, replica->examples.key,
                              replica->weights, chain->teacher);
        probe.series_meter = chain->series_meter;
        for (int i = 2 * spn_time_series_points(training->sweeps); i-- > 0;)
            training->time_series[i] = NAN;
    }
    if (!place_student(chain, replica, cancel) ||
        !spn_chain_examples(chain, training->examples, cancel) ||
        !fit_first_example(chain, replica, training->examples, cancel) ||
        !(driver ? driver(chain->setup.learner, replica->learner, &replica->examples, &probe)
                 : chain->setup.learner->train(replica->learner, training, &probe)))
        return false;

    *has_earlier = probe.has_earlier;
    measurement->eps_g /= probe.samples;
    measurement->overlap /= probe.samples;
    measurement->signed_overlap /= probe.samples;
    const double *overlaps = spn_meter_overlaps(replica->meter);
    measurement->frozen = spn_overlaps_mean(machine, overlaps) > SPN_FROZEN_OVERLAP;
    if (machine->weights == SPN_BINARY)
        measurement->locked_units = spn_overlaps_count_above(machine, overlaps, SPN_FROZEN_OVERLAP);
    return true;
}

/* With Q_ab the overlap of student a now with student b earlier,
 *
 *     q = mean of Q_ab over a != b,    q_self = mean of Q_aa.
 *
 * They are equal once a student forgets where it was. A learner that samples nothing has no earlier
 * state, and q is that of its results. */
static bool compare_replicas(const SpnChain *chain, bool has_earlier, const SpnCancel *cancel,
                             SpnMeasurement *measurement)
{
    const SpnMachine *machine = &chain->setup.task.machine;
    g_autofree double *overlaps = g_new(double, spn_overlaps_count(machine));
    double others = 0, own = 0, least = 1, most = 0;
    for (int a = 0; a < chain->count; a++) {
        for (int b = 0; b < chain->count; b++) {
            const Replica *then = chain->replicas[b];
            if (spn_cancelled(cancel) ||
                !spn_overlaps_compute(machine, chain->replicas[a]->weights,
                                      has_earlier ? then->earlier : then->weights, overlaps,
                                      cancel))
                return false;
            *(a == b ? &own : &others) += spn_overlaps_between_students(machine, overlaps);
        }
        least = fmin(least, chain->replicas[a]->last.eps_g);
        most = fmax(most, chain->replicas[a]->last.eps_g);
    }
    measurement->q = others / chain->count / (chain->count - 1);
    measurement->q_self = has_earlier ? own / chain->count : NAN;
    measurement->eps_g_spread = most - least;
    return true;
}

bool spn_chain_drive(SpnChain *chain, SpnDriver *driver, const SpnTraining *training,
                     const SpnCancel *cancel, SpnMeasurement *measurement)
{
    g_return_val_if_fail(training->examples >= 0 && training->examples <= chain->setup.capacity,
                         false);
    g_return_val_if_fail(training->sweeps > 0, false);

    SpnTraining unrecorded = *training;
    unrecorded.time_series = NULL;
    bool has_earlier = false;
    for (int i = 0; i < chain->count; i++)
        if (!train_replica(chain, chain->replicas[i], driver, i == 0 ? training : &unrecorded,
                           cancel, &has_earlier))
            return false;
    *measurement = chain->replicas[0]->last;
    return chain->count == 1 || compare_replicas(chain, has_earlier, cancel, measurement);
}

bool spn_chain_train(SpnChain *chain, const SpnTraining *training, const SpnCancel *cancel,
                     SpnMeasurement *measurement)
{
    return spn_chain_drive(chain, NULL, training, cancel, measurement);
}

const SpnExamples *spn_chain_examples(SpnChain *chain, int count, const SpnCancel *cancel)
{
    SpnExamples *examples = &chain->replicas[0]->examples;
    return spn_examples_require(examples, count, cancel) ? examples : NULL;
}

void spn_chain_get_overlaps(SpnChain *chain, float *overlaps)
{
    /* A training ends on a measurement, so the overlaps are out of date only after a new start. */
    Replica *first = chain->replicas[0];
    if (!first->placed) {
        place_student(chain, first, NULL);
        spn_meter_update_overlaps(first->meter, NULL);
    }
    for (int i = 0; i < spn_overlaps_count(&chain->setup.task.machine); i++)
        overlaps[i] = (float)spn_meter_overlaps(first->meter)[i];
}

void spn_chain_get_snapshot(const SpnChain *chain, int examples, int shown, float *snapshot)
{
    const Replica *first = chain->replicas[0];
    spn_snapshot_take(
        &chain->setup.task.machine, chain->teacher, first->weights,
        spn_stream(first->examples.key, SPN_STREAM_TEST_INPUTS, 1 + (uint64_t)examples), shown,
        snapshot);
}
