/* Langevin dynamics: its forces against their definition, and its students against the Gibbs
 * distribution and the replica theory. */
#include "core/learners/table.h"
#include "core/model/overlaps.h"
#include "core/theory/theory.h"
#include "tests/core/sim/rig.h"

#include <gsl/gsl_randist.h>
#include <gsl/gsl_statistics.h>
#include <math.h>

enum { MAX_UNITS = 11 };

/* The potential of one example, by a sum over all 2^K votes of the soft units. */
static double potential(const SpnMachine *machine, const double *fields, int label, double width,
                        double temperature)
{
    const int units = machine->hidden_units;
    double right = 0;
    for (int votes = 0; votes < 1 << units; votes++) {
        const int negatives = __builtin_popcount(votes);
        double chance =
            (machine->architecture == SPN_PARITY ? negatives % 2 : 2 * negatives > units) ==
            (label < 0);
        for (int k = 0; k < units; k++)
            chance /= 1 + exp((votes >> k & 1 ? 1 : -1) * fields[k] / width);
        right += chance;
    }
    return -log(exp(-1 / temperature) - expm1(-1 / temperature) * right);
}

/* The sums of force x input, from differences of the potential. */
static double *plain_gradient(const Rig *rig, const SpnSoftWalls *walls, double temperature)
{
    const int units = walls->units, n = walls->fan_in;
    double *gradient = g_new0(double, (size_t)units *n);
    for (int mu = 0; mu < walls->examples; mu++) {
        const int8_t *x = rig->inputs + (size_t)mu * rig->machine.inputs;
        double fields[MAX_UNITS] = {0};
        for (int k = 0; k < units; k++)
            for (int i = 0; i < n; i++)
                fields[k] += (double)walls->gain[k] * walls->moves[k * walls->stride + i] *
                             x[k * walls->unit_rows + i];
        const double here =
            potential(&rig->machine, fields, rig->labels[mu], walls->width, temperature);
        for (int k = 0; k < units; k++) {
            const double field = fields[k], step = 1e-6;
            fields[k] += step * walls->width;
            const double there =
                potential(&rig->machine, fields, rig->labels[mu], walls->width, temperature);
            fields[k] = field;
            for (int i = 0; i < n; i++)
                gradient[k * n + i] +=
                    walls->force_scale * (here - there) / step * x[k * walls->unit_rows + i];
        }
    }
    return gradient;
}

static void check_gradient(GRand *random, const SpnMachine *machine, double temperature)
{
    const int units = machine->hidden_units, n = spn_machine_fan_in(machine);
    const int examples = plain_random_int(random, 30, units > 5 ? 60 : 600);
    g_autoptr(Rig) rig =
        rig_new(&(SpnChainSetup){{.machine = *machine}, &spn_metropolis_learner, 1, 0, examples});
    const size_t stride = ((size_t)n + 31) / 32 * 32, entries = units * stride;
    SpnSoftWalls walls = {
        units,
        n,
        examples,
        machine->architecture == SPN_PARITY,
        rig->examples.inputs,
        .unit_rows = machine->architecture == SPN_FULL ? 0 : n,
        .labels = rig->examples.labels,
        .fields = spn_aligned_new0(sizeof(float) * units * spn_blocks_for(examples) * SPN_BLOCK),
        .stride = stride,
        .moves = spn_aligned_new0(entries),
        .tables = spn_aligned_new(4 * entries),
        .gradient = spn_aligned_new(4 * entries),
        .width = 0.5F,
        .least = (float)(1 / expm1(1 / temperature)),
        .force_scale = (float)(SPN_MAX_BYTE_FACTOR / tanh(0.25 / temperature))};
    for (int k = 0; k < units; k++) {
        walls.gain[k] = 0.05F / sqrtf((float)n);
        for (int i = 0; i < n; i++)
            walls.moves[k * stride + i] =
                (int8_t)plain_random_int(random, -SPN_MAX_BYTE_FACTOR, SPN_MAX_BYTE_FACTOR);
    }

    g_autofree double *expected = plain_gradient(rig, &walls, temperature);
    g_autofree int32_t *first = NULL;
    for (int variant = 0; spn_kernel_available(variant); variant++) {
        g_assert_true(spn_kernel_available(variant)->soft_wall_gradient(&walls, NULL));
        first = first ? first : g_memdup2(walls.gradient, 4 * entries);
        double error = 0, size = 0;
        for (int i = 0; i < units * n; i++) {
            const size_t entry = i / n * stride + i % n;
            g_assert_cmpint(walls.gradient[entry], ==, first[entry]);
            error += pow(walls.gradient[entry] - expected[i], 2) / (units * n);
            size += pow(expected[i], 2) / (units * n);
        }
        /* The exponential is good to 3%, and rounding a force adds a variance of 1/12. */
        g_assert_cmpfloat(sqrt(error), <, 0.03 * sqrt(size) + 1.5 * sqrt(examples / 12.0));
        g_assert_cmpfloat(sqrt(error), <, 0.2 * sqrt(size));
    }
    free(walls.fields);
    free(walls.moves);
    free(walls.tables);
    free(walls.gradient);
}

static void test_forces_follow_the_potential(void)
{
    static const SpnMachine machines[] = {
        {SPN_TREE, SPN_SPHERICAL, 1, 37},      {SPN_TREE, SPN_SPHERICAL, 1, 4200},
        {SPN_TREE, SPN_SPHERICAL, 3, 3 * 64},  {SPN_TREE, SPN_SPHERICAL, 11, 11 * 9},
        {SPN_FULL, SPN_SPHERICAL, 5, 23},      {SPN_PARITY, SPN_SPHERICAL, 2, 2 * 50},
        {SPN_PARITY, SPN_SPHERICAL, 4, 4 * 17}};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(machines); i++)
        check_gradient(random, &machines[i / 2], i % 2 ? 0.9 : 0.05);
}

typedef struct {
    const char *name;
    SpnMachine machine;
    double alpha, temperature;
    int sweeps;
} Case;

static SpnChainSetup setup_of(const Case *which)
{
    return (SpnChainSetup){{.machine = which->machine},
                           &spn_metropolis_learner,
                           1,
                           0,
                           (int)spn_machine_example_count(&which->machine, which->alpha)};
}

/* On one set of examples, against importance sampling from uniform directions. */
static void test_gibbs_averages(const void *data)
{
    enum { BATCHES = 20, DIRECTIONS = 10000, STARTS = 20, MAX_WEIGHTS = 24 };
    const Case *which = data;
    const SpnChainSetup setup = setup_of(which);
    g_autoptr(Rig) rig = rig_new(&setup);
    g_autoptr(SpnChain) chain = spn_chain_new(&setup, NULL);
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    double exact[2][BATCHES] = {0}, sampled[2][BATCHES] = {0}, partition[BATCHES] = {0};
    for (int batch = 0; batch < BATCHES; batch++) {
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            int32_t weights[MAX_WEIGHTS];
            double overlaps[MAX_WEIGHTS];
            for (int i = 0; i < spn_machine_weight_count(&which->machine); i++)
                weights[i] = (int32_t)lround(gsl_ran_gaussian_ziggurat(random, 1e7));
            spn_overlaps_compute(&which->machine, weights, rig->teacher, overlaps, NULL);
            const int energy = rig_energy(rig, weights);
            const double weight = energy == 0 ? 1 : exp(-energy / which->temperature);
            partition[batch] += weight;
            exact[0][batch] += weight * spn_overlaps_mean(&which->machine, overlaps);
            exact[1][batch] += weight * energy / setup.capacity;
        }
        for (int start = 0; start < STARTS; start++) {
            const SpnTraining training = {setup.capacity, which->sweeps, which->temperature,
                                          .cool_from = NAN};
            SpnMeasurement measurement;
            spn_chain_start(chain, SPN_START_RANDOM, batch * STARTS + start);
            spn_chain_train(chain, &training, NULL, &measurement);
            g_assert_cmpfloat(measurement.langevin_steps, ==, 3 * which->sweeps / 8.0);
            sampled[0][batch] += measurement.overlap / STARTS;
            sampled[1][batch] += measurement.eps_t / STARTS;
        }
    }
    gsl_rng_free(random);
    const double z = gsl_stats_mean(partition, 1, BATCHES);
    for (int i = 0; i < 2; i++) {
        /* The error of a ratio comes from the residuals of its numerator. */
        const double mean = gsl_stats_mean(exact[i], 1, BATCHES) / z;
        for (int batch = 0; batch < BATCHES; batch++)
            exact[i][batch] -= mean * partition[batch];
        assert_mean(sampled[i], BATCHES, mean,
                    gsl_stats_sd(exact[i], 1, BATCHES) / z / sqrt(BATCHES), 0.02);
    }
}

/* From random starts, with far fewer sweeps than Metropolis alone would need. */
static void test_replica_theory(const void *data)
{
    enum { RUNS = 24 };
    const Case *which = data;
    SpnChainSetup setup = setup_of(which);
    const SpnTheoryQuery query = {setup.task, which->temperature, .theory = &spn_best_theory};
    g_autoptr(SpnSolution) theory = spn_theory_solve(&query, NULL, NULL, NULL);
    double eps_g[RUNS];
    for (setup.run = 0; setup.run < RUNS; setup.run++)
        eps_g[setup.run] =
            train_once(&setup, SPN_START_RANDOM, which->sweeps, which->temperature).eps_g;
    assert_mean(eps_g, RUNS, spn_solution_stable_error(theory, which->alpha), 0, 0.005);
}

/* With three units both guessing and the good state are locally stable, and each must last. */
static void test_metastable_states_last(void)
{
    SpnChainSetup setup =
        setup_of(&(Case){.machine = {SPN_PARITY, SPN_SPHERICAL, 3, 240}, 4, 0, 0});
    for (setup.run = 0; setup.run < 6; setup.run++) {
        g_assert_cmpfloat(train_once(&setup, SPN_START_RANDOM, 1000, 0.2).eps_g, >, 0.49);
        g_assert_cmpfloat(train_once(&setup, SPN_START_TEACHER, 1000, 0.2).eps_g, <, 0.3);
    }
}

/* Its steps are not physical time, so the time series holds the Metropolis sweeps alone. */
static void test_time_series_leaves_it_out(void)
{
    enum { SWEEPS = 400, POINTS = 30 };
    const SpnChainSetup setup =
        setup_of(&(Case){.machine = {SPN_TREE, SPN_SPHERICAL, 1, 50}, 4, 0, 0});
    g_autoptr(SpnChain) chain = spn_chain_new(&setup, NULL);
    for (int plain = 0; plain < 2; plain++) {
        float series[2 * POINTS];
        const SpnTraining training = {setup.capacity, SWEEPS, 0, plain ? 0 : NAN,
                                      .time_series = series};
        SpnMeasurement measurement;
        spn_chain_train(chain, &training, NULL, &measurement);
        g_assert_cmpint(!!isnan(measurement.langevin_steps), ==, plain);
        for (size_t point = 0; (int)point < spn_time_series_points(SWEEPS); point++)
            g_assert_cmpint(!isnan(series[2 * point]), ==,
                            plain || spn_time_series_sweeps(SWEEPS, (int)point) <= SWEEPS / 4);
    }
}

int main(int argc, char **argv)
{
    static const Case small[] = {
        {"/langevin/gibbs/perceptron", {SPN_TREE, SPN_SPHERICAL, 1, 10}, 1, 0.2, 400},
        {"/langevin/gibbs/tree", {SPN_TREE, SPN_SPHERICAL, 3, 24}, 0.6, 0.5, 400},
        {"/langevin/gibbs/parity", {SPN_PARITY, SPN_SPHERICAL, 2, 16}, 0.9, 0.4, 400},
        {"/langevin/gibbs/full", {SPN_FULL, SPN_SPHERICAL, 3, 8}, 0.7, 0.3, 400},
    };
    static const Case large[] = {
        {"/langevin/replica/perceptron", {SPN_TREE, SPN_SPHERICAL, 1, 300}, 4, 0, 200},
        {"/langevin/replica/tree", {SPN_TREE, SPN_SPHERICAL, 5, 300}, 6, 0.5, 400},
        {"/langevin/replica/parity", {SPN_PARITY, SPN_SPHERICAL, 2, 200}, 5, 0.3, 1000},
    };
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/langevin/forces-follow-the-potential", test_forces_follow_the_potential);
    for (size_t i = 0; i < G_N_ELEMENTS(small); i++)
        g_test_add_data_func(small[i].name, &small[i], test_gibbs_averages);
    for (size_t i = 0; i < G_N_ELEMENTS(large); i++)
        g_test_add_data_func(large[i].name, &large[i], test_replica_theory);
    g_test_add_func("/langevin/metastable-states-last", test_metastable_states_last);
    g_test_add_func("/langevin/time-series-leaves-it-out", test_time_series_leaves_it_out);
    return g_test_run();
}
