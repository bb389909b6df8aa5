/* What very short work costs, with its set-up and measuring. */
#include "core/learners/table.h"
#include "tests/bench/bench.h"
#include "tests/bench/sections.h"
#include "tests/bench/trial.h"

#include <stdio.h>

enum { CALLS = 200, LONG_TRAINING = 2000 };

/* Microseconds a sweep, in trainings of `sweeps` with one more example every other time. */
static double time_trainings(const BenchCase *which, int sweeps, int calls)
{
    const SpnChainSetup setup = bench_case_setup(which);
    g_autoptr(SpnChain) chain = spn_chain_new(&setup, NULL);
    SpnTraining training = {setup.capacity, LONG_TRAINING / 10, which->temperature, 0,
                            .sweeps_done = NULL};
    SpnMeasurement measurement;
    spn_chain_start(chain, SPN_START_RANDOM, 0);
    spn_chain_train(chain, &training, NULL, &measurement);

    const double start = bench_thread_seconds();
    training.sweeps = sweeps;
    for (int call = 0; call < calls; call++) {
        training.examples = setup.capacity - call % 2;
        spn_chain_train(chain, &training, NULL, &measurement);
    }
    return 1e6 * (bench_thread_seconds() - start) / calls / sweeps;
}

static void print_trainings(void)
{
    static const BenchCase cases[] = {
        {{SPN_TREE, SPN_BINARY, 9, 405}, 4, 2},
        {{SPN_FULL, SPN_BINARY, 5, 45}, 8, 5},
        {{SPN_TREE, SPN_SPHERICAL, 3, 150}, 5, 0.5},
        {{SPN_FULL, SPN_SPHERICAL, 3, 50}, 10, 0.5},
    };
    bench_table("Microseconds a sweep in short trainings",
                BENCH_CASE_COLUMNS " | 2 sweeps | 20 | 2000");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        bench_case_print(&cases[i]);
        printf(" %.1f |", time_trainings(&cases[i], 2, CALLS));
        printf(" %.1f |", time_trainings(&cases[i], 20, CALLS));
        printf(" %.1f |\n", time_trainings(&cases[i], LONG_TRAINING, 2));
    }
}

static void print_least_action(void)
{
    static const BenchCase cases[] = {
        {{SPN_PARITY, SPN_SPHERICAL, 2, 100}, 0.1, 0},
        {{SPN_PARITY, SPN_SPHERICAL, 2, 800}, 0.1, 0},
        {{SPN_PARITY, SPN_SPHERICAL, 2, 100}, 3, 0},
        {{SPN_PARITY, SPN_SPHERICAL, 2, 800}, 5, 0},
    };
    bench_table("Least Action", BENCH_CASE_COLUMNS " | passes | µs a run | ns an example");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        SpnChainSetup setup = bench_case_setup(&cases[i]);
        setup.learner = &spn_least_action_learner;
        const BenchTrial trial = bench_trial_of(&setup, 0, 10000, cases[i].alpha < 1 ? 1000 : 10);
        bench_case_print(&cases[i]);
        printf(" %.0f | %.0f | %.0f |\n", trial.passes, 1e6 * trial.seconds,
               1e9 * trial.seconds / trial.passes / setup.capacity);
    }
}

void bench_short_runs(void)
{
    print_trainings();
    print_least_action();
}
