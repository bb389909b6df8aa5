/* An iteration of message passing, and a proposal of the walk against one of Metropolis. */
#include "core/learners/table.h"
#include "core/protocols/protocol.h"
#include "core/protocols/wang_landau.h"
#include "tests/bench/bench.h"
#include "tests/bench/sections.h"
#include "tests/bench/trial.h"

#include <math.h>
#include <stdio.h>

enum {
    SWEEPS = 1000,
    TRAININGS = 50
}; /* as long as a walk, but too short to leave the poor state */

static void time_iterations(const BenchCase *which)
{
    SpnChainSetup setup = bench_case_setup(which);
    setup.learner = &spn_amp_learner;
    double seconds[2] = {0}, iterations[2] = {0};
    /* The difference of a long and a short training leaves out the set-up and the measuring. */
    for (setup.run = 0; setup.run < 40; setup.run++) {
        g_autoptr(SpnChain) chain = spn_chain_new(&setup, NULL);
        const SpnTraining training = {setup.capacity, .sweeps = setup.run % 2 ? 300 : 2};
        SpnMeasurement measurement;
        spn_chain_start(chain, SPN_START_RANDOM, 0);
        const double start = bench_thread_seconds();
        spn_chain_train(chain, &training, NULL, &measurement);
        seconds[setup.run % 2] += bench_thread_seconds() - start;
        iterations[setup.run % 2] += measurement.iterations;
    }
    const double each = (seconds[1] - seconds[0]) / (iterations[1] - iterations[0]);
    bench_case_print(which);
    printf(" %.0f | %.2f |\n", 1e6 * each,
           1e9 * each / setup.capacity / spn_machine_weight_count(&which->machine));
}

/* The T at which Metropolis, on as many examples, accepts so often. */
static BenchCase match_acceptance(const BenchCase *which, double acceptance)
{
    BenchCase matched = *which;
    for (int round = 0; round < 10; round++)
        matched.temperature *=
            pow(acceptance / bench_trial(&matched, SWEEPS, TRAININGS).acceptance, 0.3);
    return matched;
}

static void time_walk(const BenchCase *which)
{
    const SpnChainSetup setup = bench_case_setup(which);
    const int sweeps = (int)spn_wang_landau_method.sweeps(&which->machine, SWEEPS * TRAININGS);
    const double proposals = (double)sweeps * spn_machine_weight_count(&which->machine);
    g_autofree float *free_energy = g_new(float, (size_t)2 * spn_wang_landau_bins(&which->machine));
    SpnMeasurement measurement;
    BenchTrial trial;
    BenchCase matched = *which;
    double walk = INFINITY, ordinary = INFINITY;
    for (int repeat = 0; repeat < 15; repeat++) {
        g_autoptr(SpnChain) chain = spn_chain_new(&setup, NULL);
        const double start = bench_thread_seconds();
        spn_wang_landau_method.measure(chain,
                                       &(SpnTraining){setup.capacity, sweeps,
                                                      .temperature = which->temperature,
                                                      .landscape = free_energy},
                                       NULL, &measurement);
        walk = fmin(walk, bench_thread_seconds() - start);
        matched = repeat == 0 ? match_acceptance(which, measurement.acceptance) : matched;
        trial = bench_trial(&matched, SWEEPS, TRAININGS);
        ordinary = fmin(ordinary, TRAININGS * trial.seconds);
    }
    bench_case_print(which);
    printf(" %.1f%% | %.1f | %.1f%% | %.1f | %.2f |\n", 100 * measurement.acceptance,
           1e9 * walk / proposals, 100 * trial.acceptance, 1e9 * ordinary / proposals,
           walk / ordinary);
}

void bench_learners(void)
{
    bench_table("An iteration of AMP", BENCH_CASE_COLUMNS " | µs | ns per weight × example");
    time_iterations(&(BenchCase){{SPN_TREE, SPN_BINARY, 1, 1001}, 1.4, 0});
    time_iterations(&(BenchCase){{SPN_TREE, SPN_SPHERICAL, 1, 1000}, 3, 0});
    time_iterations(&(BenchCase){{SPN_TREE, SPN_SPHERICAL, 3, 999}, 3, 0});
    time_iterations(&(BenchCase){{SPN_PARITY, SPN_SPHERICAL, 2, 1000}, 3, 0});
    bench_table("The landscape walk",
                BENCH_CASE_COLUMNS " | walk accepts | ns | Metropolis accepts | ns | ratio");
    time_walk(&(BenchCase){{SPN_TREE, SPN_BINARY, 1, 201}, 5.7, 3});
    time_walk(&(BenchCase){{SPN_TREE, SPN_BINARY, 3, 201}, 4.8, 3});
}
