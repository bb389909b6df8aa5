/* The chain against the exact Gibbs distribution of tiny machines: every state for binary weights,
 * and importance sampling from Gaussian directions for spherical ones. */
#include "core/learners/table.h"
#include "core/model/overlaps.h"
#include "tests/core/sim/rig.h"

#include <gsl/gsl_randist.h>
#include <math.h>

enum { BATCHES = 40, MAX_WEIGHTS = 12, DIRECTIONS = 40000 };
enum { EPS_T, EPS_G, OVERLAP, OBSERVABLES };

typedef struct {
    const char *name;
    SpnMachine machine;
    int examples;
    double temperature;
} Case;

static const Case CASES[] = {
    {"tree-binary", {SPN_TREE, SPN_BINARY, 3, 9}, 12, 1.5},
    {"tree-binary-with-ties", {SPN_TREE, SPN_BINARY, 3, 6}, 10, 1},
    {"tree-binary-cold", {SPN_TREE, SPN_BINARY, 1, 7}, 14, 0.6},
    {"full-binary", {SPN_FULL, SPN_BINARY, 3, 3}, 10, 1.5},
    {"parity-binary", {SPN_PARITY, SPN_BINARY, 2, 8}, 12, 1.5},
    {"parity-binary-many-examples", {SPN_PARITY, SPN_BINARY, 2, 6}, 700, 100},
    {"single-weight-hot", {SPN_TREE, SPN_BINARY, 1, 1}, 3, SPN_MAX_TEMPERATURE},
    {"four-weights-no-examples", {SPN_TREE, SPN_BINARY, 1, 4}, 0, 1},
    {"tree-spherical", {SPN_TREE, SPN_SPHERICAL, 3, 9}, 10, 1},
    {"full-spherical", {SPN_FULL, SPN_SPHERICAL, 3, 4}, 10, 1},
    {"parity-spherical", {SPN_PARITY, SPN_SPHERICAL, 2, 6}, 10, 1},
    {"perceptron-spherical-cold", {SPN_TREE, SPN_SPHERICAL, 1, 4}, 4, 0},
    {"parity-spherical-single-inputs", {SPN_PARITY, SPN_SPHERICAL, 3, 3}, 2, 2},
};

static SpnChainSetup setup_of(const Case *which)
{
    return (SpnChainSetup){
        {.machine = which->machine}, &spn_metropolis_learner, 1, 0, which->examples};
}

static double boltzmann(const Case *which, int energy)
{
    return energy == 0 ? 1 : exp(-energy / which->temperature);
}

static void binary_state(int state, int count, int32_t *weights)
{
    for (int i = 0; i < count; i++)
        weights[i] = state >> i & 1 ? -1 : 1;
}

/* Looks every eighth sweep: a chain that flipped in step with the sweeps would miss half the
 * states. The distance that chance alone leaves is about sqrt(states / samples) / 2 at most. */
static void test_binary_states(const void *data)
{
    enum { SAMPLES = 60000 };
    const Case *which = data;
    const SpnChainSetup setup = setup_of(which);
    const int count = spn_machine_weight_count(&which->machine), states = 1 << count;
    g_autoptr(Rig) rig = rig_new(&setup);
    g_autofree double *exact = g_new(double, states), *seen = g_new0(double, states);

    double partition = 0, distance = 0;
    for (int state = 0; state < states; state++) {
        int32_t weights[MAX_WEIGHTS];
        binary_state(state, count, weights);
        partition += exact[state] = boltzmann(which, rig_energy(rig, weights));
    }
    for (int sample = 0; sample < SAMPLES; sample++) {
        spn_metropolis_run(rig->metropolis, 8, which->temperature, &(SpnSweepTotals){0}, NULL);
        int state = 0;
        for (int i = 0; i < count; i++)
            state |= (rig->student[i] < 0) << i;
        seen[state]++;
    }
    for (int state = 0; state < states; state++)
        distance += fabs(seen[state] / SAMPLES - exact[state] / partition) / 2;
    g_test_message("total variation distance %.4f", distance);
    g_assert_cmpfloat(distance, <, sqrt((double)states / SAMPLES) / 2 + 0.005);
}

typedef struct {
    double weight, square_weight;
    double sum[OBSERVABLES], square[OBSERVABLES];
} Average;

static void add_state(const Case *which, const Rig *rig, const int32_t *weights, Average *average)
{
    double overlaps[MAX_WEIGHTS];
    const int energy = rig_energy(rig, weights);
    const double weight = boltzmann(which, energy);
    spn_overlaps_compute(&which->machine, weights, rig->teacher, overlaps, NULL);
    const double values[] = {(double)energy / MAX(which->examples, 1),
                             plain_eps_g(&which->machine, weights, rig->teacher),
                             spn_overlaps_mean(&which->machine, overlaps)};
    average->weight += weight;
    average->square_weight += weight * weight;
    for (int i = 0; i < OBSERVABLES; i++) {
        average->sum[i] += weight * values[i];
        average->square[i] += weight * values[i] * values[i];
    }
}

static Average gibbs_average(const Case *which)
{
    const SpnChainSetup setup = setup_of(which);
    const int count = spn_machine_weight_count(&which->machine);
    const bool binary = which->machine.weights == SPN_BINARY;
    g_autoptr(Rig) rig = rig_new(&setup);
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    Average average = {0};
    for (int state = 0; state < (binary ? 1 << count : DIRECTIONS); state++) {
        int32_t weights[MAX_WEIGHTS];
        binary_state(state, count, weights);
        for (int i = 0; !binary && i < count; i++)
            weights[i] = (int32_t)lround(gsl_ran_gaussian_ziggurat(random, 1e7));
        add_state(which, rig, weights, &average);
    }
    gsl_rng_free(random);
    return average;
}

static void test_averages(const void *data)
{
    const Case *which = data;
    const SpnChainSetup setup = setup_of(which);
    const SpnTraining training = {which->examples, 20000, which->temperature, 0,
                                  .sweeps_done = NULL};
    g_autoptr(SpnChain) chain = spn_chain_new(&setup, NULL);
    double samples[OBSERVABLES][BATCHES];
    spn_chain_start(chain, SPN_START_TEACHER, 0);
    for (int batch = 0; batch < BATCHES; batch++) {
        SpnMeasurement measurement;
        spn_chain_train(chain, &training, NULL, &measurement);
        samples[EPS_T][batch] = which->examples > 0 ? measurement.eps_t : 0;
        samples[EPS_G][batch] = measurement.eps_g;
        samples[OVERLAP][batch] = measurement.overlap;
    }

    const Average exact = gibbs_average(which);
    const double effective = which->machine.weights == SPN_BINARY
                                 ? INFINITY
                                 : exact.weight * exact.weight / exact.square_weight;
    for (int i = 0; i < OBSERVABLES; i++) {
        const double mean = exact.sum[i] / exact.weight;
        const double variance = fmax(exact.square[i] / exact.weight - mean * mean, 0);
        assert_mean(samples[i], BATCHES, mean, sqrt(variance / effective), 0.015);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (const Case *which = CASES; which < CASES + G_N_ELEMENTS(CASES); which++) {
        g_autofree char *averages = g_strconcat("/gibbs/averages/", which->name, NULL);
        g_autofree char *states = g_strconcat("/gibbs/states/", which->name, NULL);
        g_test_add_data_func(averages, which, test_averages);
        if (which->machine.weights == SPN_BINARY)
            g_test_add_data_func(states, which, test_binary_states);
    }
    return g_test_run();
}
