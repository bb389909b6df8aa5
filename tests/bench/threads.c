/* One hysteresis loop through the runner, on more and more threads. */
#include "core/experiment/run/runner.h"
#include "tests/bench/bench.h"
#include "tests/bench/sections.h"

#include <math.h>
#include <stdio.h>

enum { REPEATS = 3 };

static double wall_seconds(const SpnExperiment *experiment, int threads)
{
    g_autoptr(SpnRunner) runner = spn_runner_new(threads, false);
    g_autoptr(SpnResults) results = spn_results_new(experiment);
    const double start = bench_wall_seconds();
    g_autoptr(SpnJob) job = spn_runner_start(runner, experiment, results, SPN_ALL_SHARDS);
    while (!spn_job_wait(job, 1))
        continue;
    return bench_wall_seconds() - start;
}

void bench_threads(void)
{
    SpnExperiment experiment = spn_experiment_default();
    experiment.machine = (SpnMachine){SPN_TREE, SPN_BINARY, 9, 405};
    experiment.temperature = spn_range_at(2);
    experiment.alpha = (SpnRange){0.5, 8, 16, .automatic = false};
    experiment.protocol = &spn_loop_protocol;
    experiment.sweeps = 2000;
    experiment.runs = MAX(10, 2 * (int)g_get_num_processors());

    bench_table("Threads", "threads | runs | seconds | gain");
    double alone = 0;
    for (int threads = 1; threads <= (int)g_get_num_processors(); threads *= 2) {
        double best = INFINITY;
        for (int i = 0; i < REPEATS; i++)
            best = fmin(best, wall_seconds(&experiment, threads));
        alone = threads == 1 ? best : alone;
        printf("| %d | %d | %.2f | %.2f |\n", threads, experiment.runs, best, alone / best);
    }
}
