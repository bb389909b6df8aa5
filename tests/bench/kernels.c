/* Each kernel variant against plain scalar Metropolis. */
#include "core/sim/kernels/kernel.h"
#include "tests/bench/bench.h"
#include "tests/bench/reference.h"
#include "tests/bench/sections.h"
#include "tests/bench/trial.h"

#include <math.h>
#include <stdio.h>

enum { SWEEPS = 2000, REPEATS = 15, MOST_VARIANTS = 3 };
static const double PROPOSALS = 1e6;      /* in a timing of a kernel */
static const double REFERENCE_WORK = 1e8; /* proposals x examples in a timing of the reference */

static const BenchCase CASES[] = {
    {{SPN_TREE, SPN_BINARY, 9, 675}, 8, 5},      {{SPN_TREE, SPN_BINARY, 9, 675}, 1.5, 1},
    {{SPN_FULL, SPN_BINARY, 5, 45}, 8, 5},       {{SPN_PARITY, SPN_BINARY, 2, 202}, 8, 5},
    {{SPN_TREE, SPN_BINARY, 1, 101}, 1.5, 1},    {{SPN_TREE, SPN_SPHERICAL, 3, 150}, 5, 0.5},
    {{SPN_FULL, SPN_SPHERICAL, 3, 50}, 10, 0.5},
};

static double reference_nanoseconds(const BenchCase *which)
{
    const int examples = bench_case_setup(which).capacity;
    const int sweeps = (int)(REFERENCE_WORK / examples / spn_machine_weight_count(&which->machine));
    return 1e9 * bench_reference_seconds(&which->machine, examples, which->temperature,
                                         MIN(sweeps, SWEEPS));
}

static double kernel_nanoseconds(const BenchCase *which, const SpnKernel *kernel)
{
    const double proposals = (double)SWEEPS * spn_machine_weight_count(&which->machine);
    g_setenv("SPINODAL_KERNEL", kernel->name, TRUE);
    return 1e9 * bench_trial(which, SWEEPS, (int)ceil(PROPOSALS / proposals)).seconds / proposals;
}

void bench_kernels(void)
{
    g_autoptr(GString) columns = g_string_new(BENCH_CASE_COLUMNS " | scalar ns");
    for (int v = 0; v < MOST_VARIANTS && spn_kernel_available(v); v++)
        g_string_append_printf(columns, " | %s ns | ratio", spn_kernel_available(v)->name);
    bench_table("Time for a proposal", columns->str);

    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        /* In turns, so that a slow minute of the processor meets all alike. */
        double reference = INFINITY, times[MOST_VARIANTS] = {INFINITY, INFINITY, INFINITY};
        for (int repeat = 0; repeat < REPEATS; repeat++) {
            reference = fmin(reference, reference_nanoseconds(&CASES[i]));
            for (int v = 0; v < MOST_VARIANTS && spn_kernel_available(v); v++)
                times[v] = fmin(times[v], kernel_nanoseconds(&CASES[i], spn_kernel_available(v)));
        }
        bench_case_print(&CASES[i]);
        printf(" %.0f |", reference);
        for (int v = 0; v < MOST_VARIANTS && spn_kernel_available(v); v++)
            printf(" %.1f | %.0f |", times[v], reference / times[v]);
        printf("\n");
    }
    g_unsetenv("SPINODAL_KERNEL");
}
