/* The CPU time for a cold spherical learning curve to reach the replica theory, with Langevin
 * dynamics and with Metropolis alone. The sweeps double until every mean lies within 0.01 and two
 * standard errors of the theory. */
#include "core/learners/metropolis/langevin.h"
#include "core/theory/theory.h"
#include "tests/bench/bench.h"
#include "tests/bench/sections.h"
#include "tests/bench/trial.h"

#include <gsl/gsl_statistics.h>
#include <math.h>
#include <stdio.h>

enum { RUNS = 10, POINTS = 20, FIRST_SWEEPS = 125, LAST_SWEEPS = 16000 };

/* Each curve goes up to its alpha. */
static const BenchCase CASES[] = {
    {{SPN_TREE, SPN_SPHERICAL, 1, 1000}, 8, 0},   {{SPN_TREE, SPN_SPHERICAL, 3, 99}, 8, 0.2},
    {{SPN_TREE, SPN_SPHERICAL, 3, 300}, 8, 0},    {{SPN_TREE, SPN_SPHERICAL, 3, 999}, 8, 0.2},
    {{SPN_TREE, SPN_SPHERICAL, 9, 999}, 12, 0.5}, {{SPN_PARITY, SPN_SPHERICAL, 2, 300}, 8, 0.2},
};

typedef struct {
    int sweeps;
    double seconds;
    bool reached;
} Attempt;

/* With `gives_up` it stops at the first mean that misses, which keeps the failures cheap. */
static Attempt attempt(const BenchCase *which, const SpnSolution *theory, int sweeps,
                       double cool_from, bool gives_up)
{
    Attempt result = {sweeps, -bench_thread_seconds(), true};
    SpnChainSetup setup = bench_case_setup(which);
    SpnChain *chains[RUNS];
    for (setup.run = 0; setup.run < RUNS; setup.run++) {
        chains[setup.run] = spn_chain_new(&setup, NULL);
        spn_chain_start(chains[setup.run], SPN_START_RANDOM, 0);
    }
    for (int point = 1; point <= POINTS && (result.reached || !gives_up); point++) {
        const double alpha = which->alpha * point / POINTS;
        const SpnTraining training = {(int)spn_machine_example_count(&which->machine, alpha),
                                      sweeps, which->temperature, .cool_from = cool_from};
        double eps_g[RUNS];
        for (int run = 0; run < RUNS; run++) {
            SpnMeasurement measurement;
            spn_chain_train(chains[run], &training, NULL, &measurement);
            eps_g[run] = measurement.eps_g;
        }
        result.reached &=
            fabs(gsl_stats_mean(eps_g, 1, RUNS) - spn_solution_stable_error(theory, alpha)) <=
            0.01 + 2 * gsl_stats_sd(eps_g, 1, RUNS) / sqrt(RUNS);
    }
    for (int run = 0; run < RUNS; run++)
        spn_chain_free(chains[run]);
    result.seconds += bench_thread_seconds();
    return result;
}

/* If even LAST_SWEEPS fail, the time is a lower bound, scaled up from a short whole curve. */
static Attempt reach_theory(const BenchCase *which, const SpnSolution *theory, double cool_from)
{
    for (int sweeps = FIRST_SWEEPS; sweeps <= LAST_SWEEPS; sweeps *= 2) {
        const Attempt result = attempt(which, theory, sweeps, cool_from, true);
        if (result.reached)
            return result;
    }
    const Attempt brief = attempt(which, theory, 4 * FIRST_SWEEPS, cool_from, false);
    return (Attempt){LAST_SWEEPS, brief.seconds * LAST_SWEEPS / brief.sweeps, false};
}

static void print_attempt(Attempt result)
{
    const char *bound = result.reached ? "" : "> ";
    printf(" %s%d | %s%.2f |", bound, result.sweeps, bound, result.seconds);
}

void bench_thermalisation(void)
{
    const size_t count = G_N_ELEMENTS(CASES);
    double log_gains = 0;
    bench_table("Time to reach the theory", BENCH_CASE_COLUMNS
                " | Metropolis sweeps | s | with Langevin, sweeps | s | gain | memory ratio");
    for (const BenchCase *which = CASES; which < CASES + count; which++) {
        const SpnTheoryQuery query = {
            {.machine = which->machine}, which->temperature, .theory = &spn_best_theory};
        g_autoptr(SpnSolution) theory = spn_theory_solve(&query, NULL, NULL, NULL);
        const Attempt plain = reach_theory(which, theory, 0),
                      langevin = reach_theory(which, theory, NAN);
        const double gain = langevin.reached ? plain.seconds / langevin.seconds : NAN;
        const SpnChainSetup setup = bench_case_setup(which);
        const double memory = spn_chain_memory(&setup);
        bench_case_print(which);
        print_attempt(plain);
        print_attempt(langevin);
        printf(" %s%.0f | %.2f |\n", plain.reached ? "" : "> ", gain,
               memory / (memory - spn_langevin_memory(&which->machine, setup.capacity)));
        log_gains += log(gain);
    }
    printf("\nThe geometric mean of the gains is %.0f.\n", exp(log_gains / (double)count));
}
