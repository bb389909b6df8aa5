#include "tests/core/sim/rig.h"

#include "core/model/teacher.h"

#include <gsl/gsl_statistics.h>
#include <math.h>
#include <string.h>

Rig *rig_new(const SpnChainSetup *setup)
{
    const SpnMachine *machine = &setup->task.machine;
    const SpnKey key = {setup->seed, setup->run};
    SpnStream start = spn_stream(key, SPN_STREAM_START, 0);
    Rig *rig = g_new0(Rig, 1);
    rig->machine = *machine;
    rig->teacher = g_new(int32_t, spn_machine_weight_count(machine));
    rig->student = g_new(int32_t, spn_machine_weight_count(machine));
    spn_teacher_draw(machine, key, rig->teacher, NULL);
    spn_weights_draw(machine, &start, rig->student, NULL);
    rig->examples = spn_examples_make(&setup->task, spn_kernel_choose(setup->capacity), key,
                                      rig->teacher, setup->capacity);
    spn_examples_require(&rig->examples, setup->capacity, NULL);
    rig->metropolis = spn_metropolis_new(&rig->examples, rig->student, setup->capacity);
    spn_student_use_examples(&rig->metropolis->student, setup->capacity, NULL);

    rig->inputs = g_malloc_n(setup->capacity, machine->inputs);
    rig->labels = g_new(int, setup->capacity);
    for (int mu = 0; mu < setup->capacity; mu++) {
        int8_t *inputs = rig->inputs + (size_t)mu * machine->inputs;
        for (int i = 0; i < machine->inputs; i++) {
            const SpnBlock *row = spn_rows_from(rig->examples.inputs, i, 0).first;
            inputs[i] = spn_blocks_bit(row, mu) ? -1 : 1;
        }
        rig->labels[mu] = plain_output(machine, rig->teacher, inputs);
    }
    return rig;
}

void rig_free(Rig *rig)
{
    spn_metropolis_free(rig->metropolis);
    spn_examples_clear(&rig->examples);
    g_free(rig->teacher);
    g_free(rig->student);
    g_free(rig->inputs);
    g_free(rig->labels);
    g_free(rig);
}

void rig_place(Rig *rig, const int32_t *weights)
{
    SpnStudent *student = &rig->metropolis->student;
    memcpy(rig->student, weights, spn_machine_weight_count(&rig->machine) * sizeof *weights);
    spn_metropolis_restart(rig->metropolis, SPN_START_RANDOM, NULL);
    spn_student_use_examples(student, student->count, NULL);
}

int rig_energy(const Rig *rig, const int32_t *weights)
{
    int energy = 0;
    for (int mu = 0; mu < rig->metropolis->student.count; mu++)
        energy += plain_output(&rig->machine, weights,
                               rig->inputs + (size_t)mu * rig->machine.inputs) != rig->labels[mu];
    return energy;
}

SpnMeasurement train_once(const SpnChainSetup *setup, SpnStart start, int sweeps,
                          double temperature)
{
    g_autoptr(SpnChain) chain = spn_chain_new(setup, NULL);
    const SpnTraining training = {setup->capacity, sweeps, temperature, NAN, .sweeps_done = NULL};
    SpnMeasurement measurement;
    spn_chain_start(chain, start, 0);
    g_assert_true(spn_chain_train(chain, &training, NULL, &measurement));
    return measurement;
}

void assert_mean(const double *samples, int count, double expected, double expected_error,
                 double resolution)
{
    const double mean = gsl_stats_mean(samples, 1, count);
    const double error = hypot(gsl_stats_sd(samples, 1, count) / sqrt(count), expected_error);
    g_test_message("%.5f against %.5f, with an error of %.5f", mean, expected, error);
    g_assert_cmpfloat(fabs(mean - expected), <=, 4.5 * error);
    g_assert_cmpfloat(error, <, resolution);
}
