/* Each kernel variant against plain scalar Metropolis. */
#include "core/sim/kernels/kernel.h"
#include "tests/bench/bench.h"
#include "tests/bench/reference.h"
#include "tests/bench/sections.h"
#include "tests/bench/trial.h"

#include <math.h>
#include <stdio.h>

enum { SWEEPS = 2000, REPEATS = 3 };
static const double PROPOSALS = 5e6;      /* in a timing of a kernel */
static const double REFERENCE_WORK = 3e8; /* proposals x examples in a timing of the reference */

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
    double best = INFINITY;
    for (int i = 0; i < REPEATS; i++)
        best = fmin(best, bench_reference_seconds(&which->machine, examples, which->temperature,
                                                  MIN(sweeps, SWEEPS)));
    return 1e9 * best;
}

static double kernel_nanoseconds(const BenchCase *which, const SpnKernel *kernel)
{
    const double proposals = (double)SWEEPS * spn_machine_weight_count(&which->machine);
    double best = INFINITY;
    g_setenv("SPINODAL_KERNEL", kernel->name, TRUE);
    for (int i = 0; i < REPEATS; i++)
        best = fmin(best, bench_trial(which, SWEEPS, (int)ceil(PROPOSALS / proposals)).seconds);
    return 1e9 * best / proposals;
}

void bench_kernels(void)
{
    g_autoptr(GString) columns = g_string_new(BENCH_CASE_COLUMNS " | scalar ns");
    for (int v = 0; spn_kernel_available(v); v++)
        g_string_append_printf(columns, " | %s ns | ratio", spn_kernel_available(v)->name);
    bench_table("Time for a proposal", columns->str);

    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        const double reference = reference_nanoseconds(&CASES[i]);
        bench_case_print(&CASES[i]);
        printf(" %.0f |", reference);
        for (int v = 0; spn_kernel_available(v); v++) {
            const double time = kernel_nanoseconds(&CASES[i], spn_kernel_available(v));
            printf(" %.1f | %.0f |", time, reference / time);
        }
        printf("\n");
    }
    g_unsetenv("SPINODAL_KERNEL");
}
