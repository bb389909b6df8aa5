#include "core/experiment/run/results.h"

#include "core/experiment/schedule.h"

#include <math.h>

struct SpnResults {
    int runs, steps;
    atomic_int *counts;
    SpnMeasurement *measurements;
    int runs_with_overlaps, overlap_count;
    float *overlaps; /* a step that has none starts with NAN */
};

SpnResults *spn_results_new(const SpnExperiment *experiment)
{
    SpnResults *results = g_atomic_rc_box_new0(SpnResults);
    results->runs = experiment->runs;
    results->steps = spn_schedule_length(experiment);
    if (results->runs == 0)
        return results;

    results->counts = g_new0(atomic_int, results->runs);
    results->measurements = g_new(SpnMeasurement, (size_t)results->runs * results->steps);

    results->overlap_count = spn_overlaps_count(&experiment->machine);
    size_t per_run = (size_t)results->steps * results->overlap_count;
    results->runs_with_overlaps = (int)MIN(SPN_RUNS_WITH_OVERLAPS, SPN_MAX_OVERLAPS / per_run);
    results->overlaps = g_new(float, per_run *MIN(results->runs, results->runs_with_overlaps));
    return results;
}

static void clear_results(void *data)
{
    SpnResults *results = data;
    g_free(results->counts);
    g_free(results->measurements);
    g_free(results->overlaps);
}

void spn_results_unref(SpnResults *results)
{
    g_atomic_rc_box_release_full(results, clear_results);
}

int spn_results_runs(const SpnResults *results)
{
    return results->runs;
}

int spn_results_count(const SpnResults *results, int run)
{
    return run >= 0 && run < results->runs ? atomic_load(&results->counts[run]) : 0;
}

int spn_results_begun(const SpnResults *results)
{
    int begun = 0;
    for (int run = 0; run < results->runs; run++)
        begun += spn_results_count(results, run) > 0;
    return begun;
}

int spn_results_front(const SpnResults *results)
{
    int front = 0;
    for (int run = 0; run < results->runs; run++) {
        int count = spn_results_count(results, run);
        if (count > 0 && (front == 0 || count < front))
            front = count;
    }
    return front;
}

double spn_results_progress(const SpnResults *results)
{
    double finished = 0;
    for (int run = 0; run < results->runs; run++)
        finished += spn_results_count(results, run);
    return results->runs > 0 ? finished / results->runs / results->steps : 1;
}

static size_t cell(const SpnResults *results, int run, int step)
{
    return (size_t)run * results->steps + step;
}

const SpnMeasurement *spn_results_get(const SpnResults *results, int run, int step)
{
    if (step < 0 || step >= spn_results_count(results, run))
        return NULL;
    return &results->measurements[cell(results, run, step)];
}

const float *spn_results_overlaps(const SpnResults *results, int run, int step)
{
    if (run >= results->runs_with_overlaps || !spn_results_get(results, run, step))
        return NULL;
    const float *overlaps = results->overlaps + cell(results, run, step) * results->overlap_count;
    return isnan(overlaps[0]) ? NULL : overlaps;
}

void spn_results_append(SpnResults *results, int run, const SpnMeasurement *measurement,
                        const float *overlaps)
{
    int step = spn_results_count(results, run);
    g_return_if_fail(run >= 0 && run < results->runs && step < results->steps);

    results->measurements[cell(results, run, step)] = *measurement;
    if (run < results->runs_with_overlaps) {
        float *kept = results->overlaps + cell(results, run, step) * results->overlap_count;
        for (int i = 0; i < results->overlap_count; i++)
            kept[i] = overlaps ? (float)(round(overlaps[i] * 1e4) / 1e4) : NAN;
    }
    atomic_store(&results->counts[run], step + 1);
}

void spn_results_copy_run(SpnResults *results, const SpnResults *source, int run)
{
    const SpnMeasurement *measurement;
    for (int step = spn_results_count(results, run);
         (measurement = spn_results_get(source, run, step)); step++)
        spn_results_append(results, run, measurement, spn_results_overlaps(source, run, step));
}
