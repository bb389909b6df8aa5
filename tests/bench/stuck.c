/* Rejection-free sampling against plain proposals, for students that hardly move. */
#include "tests/bench/bench.h"
#include "tests/bench/sections.h"
#include "tests/bench/trial.h"
#include "tests/core/sim/rig.h"

#include <stdio.h>

enum { RUNS = 3, THERMALISATION_SWEEPS = 3000 };
static const double PLAIN_PROPOSALS = 5e6, SKIPPED_PROPOSALS = 5e7;

static const struct {
    BenchCase which;
    SpnStart start;
} CASES[] = {
    {{{SPN_TREE, SPN_BINARY, 9, 675}, 1.3, 1}, SPN_START_TEACHER},
    {{{SPN_TREE, SPN_BINARY, 9, 675}, 3, 0.5}, SPN_START_RANDOM},
    {{{SPN_TREE, SPN_BINARY, 9, 675}, 6, 0.8}, SPN_START_RANDOM},
    {{{SPN_TREE, SPN_BINARY, 9, 4095}, 2, 0.9}, SPN_START_RANDOM},
    {{{SPN_TREE, SPN_BINARY, 9, 8199}, 2, 1.3}, SPN_START_RANDOM},
    {{{SPN_TREE, SPN_BINARY, 3, 4095}, 2, 1}, SPN_START_RANDOM},
    {{{SPN_TREE, SPN_BINARY, 1, 4095}, 2, 1}, SPN_START_RANDOM},
    {{{SPN_FULL, SPN_BINARY, 5, 45}, 4, 0.45}, SPN_START_RANDOM},
    {{{SPN_PARITY, SPN_BINARY, 2, 202}, 3, 0.6}, SPN_START_RANDOM},
};

/* Sweeps for about this many proposals. Returns the nanoseconds for each. */
static double time_proposals(Rig *rig, double temperature, double proposals, double *acceptance)
{
    const int weights = spn_machine_weight_count(&rig->machine),
              sweeps = (int)(proposals / weights);
    SpnSweepTotals totals = {0};
    const double start = bench_thread_seconds();
    spn_metropolis_run(rig->metropolis, sweeps, temperature, &totals, NULL);
    *acceptance = (double)totals.accepted / sweeps / weights;
    return 1e9 * (bench_thread_seconds() - start) / sweeps / weights;
}

void bench_stuck(void)
{
    bench_table("Stuck and frozen students",
                BENCH_CASE_COLUMNS " | start | acceptance | plain ns | rejection-free ns | ratio");
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        const double temperature = CASES[i].which.temperature;
        const bool at_teacher = CASES[i].start == SPN_START_TEACHER;
        SpnChainSetup setup = bench_case_setup(&CASES[i].which);
        double plain = 0, skipped = 0, acceptance = 0, rate;
        for (setup.run = 0; setup.run < RUNS; setup.run++) {
            g_autoptr(Rig) rig = rig_new(&setup);
            if (at_teacher)
                rig_place(rig, rig->teacher);
            spn_metropolis_thermalise(rig->metropolis, THERMALISATION_SWEEPS, temperature, 0,
                                      &(SpnSweepTotals){0}, NULL);
            skipped += time_proposals(rig, temperature, SKIPPED_PROPOSALS, &rate) / RUNS;
            acceptance += rate / RUNS;
            g_clear_pointer(&rig->metropolis->rejection_free, spn_rejection_free_free);
            g_clear_pointer(&rig->metropolis->costs, spn_flip_costs_free);
            plain += time_proposals(rig, temperature, PLAIN_PROPOSALS, &rate) / RUNS;
        }
        bench_case_print(&CASES[i].which);
        printf(" %s | %.2g%% | %.1f | %.2g | %.0f |\n", at_teacher ? "teacher" : "random",
               100 * acceptance, plain, skipped, plain / skipped);
    }
}
