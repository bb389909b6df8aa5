/* How soon the largest systems stop, wherever they are interrupted. */
#include "tests/bench/bench.h"
#include "tests/bench/sections.h"
#include "tests/bench/trial.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>

enum { INTERRUPTIONS = 9 }; /* after 10 ms, 20 ms, 40 ms and so on */

typedef struct {
    SpnChainSetup setup;
    SpnCancel cancel;
    double stopped; /* on the worker's CPU clock */
} Work;

static void *work_until_cancelled(void *data)
{
    Work *work = data;
    g_autoptr(SpnChain) chain = spn_chain_new(&work->setup, &work->cancel);
    SpnMeasurement measurement;
    while (chain &&
           spn_chain_train(chain,
                           &(SpnTraining){work->setup.capacity, 4, 0.5, NAN, .sweeps_done = NULL},
                           &work->cancel, &measurement))
        continue;
    work->stopped = bench_thread_seconds();
    return NULL;
}

/* The worker's CPU seconds from a cancel after `delay` to the return of the call. */
static double time_to_stop(const BenchCase *which, double delay)
{
    Work work = {.setup = bench_case_setup(which)};
    pthread_t worker;
    clockid_t clock;
    pthread_create(&worker, NULL, work_until_cancelled, &work);
    pthread_getcpuclockid(worker, &clock);
    g_usleep((gulong)(1e6 * delay));
    const double raised = bench_seconds_on(clock);
    spn_cancel_raise(&work.cancel);
    pthread_join(worker, NULL);
    return work.stopped - raised;
}

void bench_cancel(void)
{
    static const BenchCase cases[] = {
        {{SPN_TREE, SPN_BINARY, 9, 4095}, 14, 1},
        {{SPN_TREE, SPN_SPHERICAL, 1, SPN_MAX_N}, 0.001, 1},
        {{SPN_FULL, SPN_SPHERICAL, 255, 255}, 0.01, 1},
        {{SPN_FULL, SPN_BINARY, 3, SPN_MAX_N}, 0.0001, 1},
        {{SPN_TREE, SPN_SPHERICAL, 1, 30}, SPN_MAX_ALPHA, 1},
    };
    bench_table("Cancelling", BENCH_CASE_COLUMNS " | longest wait, ms");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        double longest = 0;
        for (int j = 0; j < INTERRUPTIONS; j++)
            longest = fmax(longest, time_to_stop(&cases[i], ldexp(0.01, j)));
        bench_case_print(&cases[i]);
        printf(" %.1f |\n", 1e3 * longest);
    }
}
