/* For spherical weights, the time that a random student takes to reach the theory's curve. */
#include "core/theory/theory.h"
#include "tests/bench/bench.h"
#include "tests/bench/sections.h"
#include "tests/bench/trial.h"

#include <math.h>
#include <stdio.h>

enum { RUNS = 8, FIRST_SWEEPS = 125, LAST_SWEEPS = 64000 };
static const double TOLERANCE = 0.02; /* of eps_g, averaged over the runs */

static const BenchCase CASES[] = {
    {{SPN_TREE, SPN_SPHERICAL, 1, 100}, 5, 1},  {{SPN_TREE, SPN_SPHERICAL, 1, 100}, 5, 0},
    {{SPN_TREE, SPN_SPHERICAL, 1, 100}, 30, 0}, {{SPN_TREE, SPN_SPHERICAL, 3, 150}, 5, 0.5},
    {{SPN_TREE, SPN_SPHERICAL, 3, 150}, 9, 0},  {{SPN_PARITY, SPN_SPHERICAL, 2, 100}, 8, 1},
    {{SPN_FULL, SPN_SPHERICAL, 3, 50}, 20, 5},
};

static double theory_eps_g(const BenchCase *which)
{
    const SpnTheoryQuery query = {
        {.machine = which->machine}, which->temperature, .theory = &spn_best_theory};
    g_autoptr(SpnSolution) solution = spn_theory_solve(&query, NULL, NULL, NULL);
    SpnState states[SPN_MAX_STATES];
    for (int i = spn_solution_solve_states(solution, which->alpha, states) - 1; i >= 0; i--)
        if (states[i].stability == SPN_STABLE)
            return states[i].eps_g;
    return NAN;
}

void bench_spherical(void)
{
    bench_table("Time to reach the theory",
                BENCH_CASE_COLUMNS " | theory | reached | sweeps | ms a run");
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        const double theory = theory_eps_g(&CASES[i]);
        int sweeps = FIRST_SWEEPS;
        BenchTrial trial = bench_trial(&CASES[i], sweeps, RUNS);
        while (trial.eps_g > theory + TOLERANCE && sweeps < LAST_SWEEPS)
            trial = bench_trial(&CASES[i], sweeps *= 2, RUNS);
        bench_case_print(&CASES[i]);
        printf(" %.3f | %.3f | %d | %.1f |\n", theory, trial.eps_g, sweeps, 1e3 * trial.seconds);
    }
}
