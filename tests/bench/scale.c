/* Time and memory as the system grows. */
#include "tests/bench/bench.h"
#include "tests/bench/sections.h"
#include "tests/bench/trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static const double WORK = 6e10; /* weights x examples x sweeps in a timing */

static const BenchCase CASES[] = {
    {{SPN_TREE, SPN_BINARY, 9, 405}, 8, 5},       {{SPN_TREE, SPN_BINARY, 9, 4095}, 8, 5},
    {{SPN_TREE, SPN_BINARY, 9, 4095}, 14, 5},     {{SPN_FULL, SPN_BINARY, 5, 45}, 8, 5},
    {{SPN_FULL, SPN_BINARY, 5, 451}, 8, 5},       {{SPN_TREE, SPN_SPHERICAL, 3, 150}, 5, 0.5},
    {{SPN_TREE, SPN_SPHERICAL, 3, 1500}, 5, 0.5},
};

static double peak_megabytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss * 1024 / 1e6;
}

static void print_row(const BenchCase *which)
{
    const SpnChainSetup setup = bench_case_setup(which);
    const double size = (double)spn_machine_weight_count(&which->machine) * setup.capacity;
    const int sweeps = (int)CLAMP(WORK / size, 1, 20000);
    const double seconds = bench_trial(which, sweeps, 1).seconds / sweeps;
    bench_case_print(which);
    printf(" %.1f | %.0f | %.2f | %.2f | %.1f |\n", 1e6 * seconds, 1e12 * seconds / size,
           (double)which->machine.inputs * setup.capacity / 8e6, spn_chain_memory(&setup) / 1e6,
           peak_megabytes());
}

void bench_scale(void)
{
    bench_table("Scale", BENCH_CASE_COLUMNS " | µs a sweep | ps per weight × example | inputs MB | "
                                            "chain MB | process peak MB");
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        /* A process has one peak, so each case gets its own. */
        fflush(stdout);
        if (fork() == 0) {
            print_row(&CASES[i]);
            exit(EXIT_SUCCESS);
        }
        wait(NULL);
    }
}
