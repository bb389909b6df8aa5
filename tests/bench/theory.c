/* The time to solve a curve and a phase diagram, at the temperature where each is slowest. */
#include "core/theory/phases.h"
#include "tests/bench/bench.h"
#include "tests/bench/sections.h"

#include <math.h>
#include <stdio.h>

enum { REPEATS = 3, LOOKUPS = 1000 };

static const struct {
    const char *name;
    SpnMachine machine;
} MACHINES[] = {
    {"tree binary, K = 9", {SPN_TREE, SPN_BINARY, 9, 0}},
    {"tree binary, K = 1001", {SPN_TREE, SPN_BINARY, SPN_MAX_K, 0}},
    {"tree binary, K = inf", {SPN_TREE, SPN_BINARY, SPN_K_INFINITE, 0}},
    {"tree spherical, K = 9", {SPN_TREE, SPN_SPHERICAL, 9, 0}},
    {"parity binary, K = 2", {SPN_PARITY, SPN_BINARY, 2, 0}},
    {"parity binary, K = 8", {SPN_PARITY, SPN_BINARY, 8, 0}},
    {"parity spherical, K = 3", {SPN_PARITY, SPN_SPHERICAL, 3, 0}},
    {"full binary, K = 5", {SPN_FULL, SPN_BINARY, 5, 0}},
    {"full binary, K = 31", {SPN_FULL, SPN_BINARY, 31, 0}},
    {"full binary, K = 255", {SPN_FULL, SPN_BINARY, 255, 0}},
    {"full spherical, K = 5", {SPN_FULL, SPN_SPHERICAL, 5, 0}},
    {"full spherical, K = 1001", {SPN_FULL, SPN_SPHERICAL, SPN_MAX_K, 0}},
};

static const double TEMPERATURES[] = {0, 0.1, 1, 20};

typedef void (*Job)(const SpnTheoryQuery *query, SpnTheoryCache *cache);

static void solve_curve(const SpnTheoryQuery *query, SpnTheoryCache *cache)
{
    spn_solution_unref(spn_theory_solve(query, cache, NULL, NULL));
}

static void solve_phases(const SpnTheoryQuery *query, SpnTheoryCache *cache)
{
    spn_phases_free(spn_phases_solve(query, cache, NULL, NULL));
}

/* The best of a few repeats, at the slowest temperature. */
static double milliseconds(Job job, const SpnMachine *machine, SpnTheoryCache *cache)
{
    double slowest = 0;
    for (size_t t = 0; t < G_N_ELEMENTS(TEMPERATURES); t++) {
        double best = INFINITY;
        for (int i = 0; i < REPEATS; i++) {
            double start = bench_thread_seconds();
            job(&(SpnTheoryQuery){{.machine = *machine},
                                  TEMPERATURES[t],
                                  .theory = &spn_best_theory},
                cache);
            best = fmin(best, bench_thread_seconds() - start);
        }
        slowest = fmax(slowest, best);
    }
    return 1e3 * slowest;
}

static double landscape_microseconds(const SpnMachine *machine, SpnTheoryCache *cache)
{
    g_autoptr(SpnSolution) solution = spn_theory_solve(
        &(SpnTheoryQuery){{.machine = *machine}, 1, .theory = &spn_best_theory}, cache, NULL, NULL);
    double start = bench_thread_seconds();
    for (int i = 0; i < LOOKUPS; i++)
        g_array_unref(spn_solution_landscape(solution, 20.0 * i / LOOKUPS));
    return 1e6 * (bench_thread_seconds() - start) / LOOKUPS;
}

void bench_theory(void)
{
    g_autoptr(SpnTheoryCache) cache = spn_theory_cache_new();
    bench_table(
        "Theory",
        "machine | first curve, ms | after a new T, ms | phase diagram, ms | landscape, µs");
    for (size_t m = 0; m < G_N_ELEMENTS(MACHINES); m++) {
        const SpnMachine *machine = &MACHINES[m].machine;
        printf("| %s | %.0f | %.1f | %.0f | %.0f |\n", MACHINES[m].name,
               milliseconds(solve_curve, machine, NULL), milliseconds(solve_curve, machine, cache),
               milliseconds(solve_phases, machine, cache), landscape_microseconds(machine, cache));
    }
}
