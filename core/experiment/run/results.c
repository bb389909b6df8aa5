#include "core/experiment/run/results.h"

#include "core/base/box.h"
#include "core/experiment/schedule.h"

#include <math.h>

const SpnQuantityRow spn_trail_columns[] = {
    {"alpha", SPN_REQUIRED, .max = SPN_MAX_ALPHA},
    {"temperature", SPN_REQUIRED, .max = SPN_MAX_TEMPERATURE},
    {"sweeps", SPN_REQUIRED, .max = 1e18},
};

struct SpnResults {
    int runs, steps;
    atomic_int *counts;
    SpnMeasurement *measurements;
    GArray *trail; /* takes the place of `counts` and `measurements`; or NULL */
    SpnMemo *memo;
    struct Store {
        int runs, length;
        float *values; /* a step that has none starts with NAN */
    } details[SPN_DETAIL_COUNT];
};

SpnResults *spn_results_new(const SpnExperiment *experiment)
{
    SpnResults *results = g_atomic_rc_box_new0(SpnResults);
    results->memo = spn_memo_new();
    results->runs = experiment->runs;
    results->steps = spn_schedule_length(experiment);
    if (results->runs == 0)
        return results;

    results->counts = g_new0(atomic_int, results->runs);
    results->measurements = g_new(SpnMeasurement, (size_t)results->runs * results->steps);

    for (SpnDetail detail = 0; detail < SPN_DETAIL_COUNT; detail++) {
        struct Store *store = &results->details[detail];
        store->runs = spn_detail_runs(detail, experiment);
        store->length = spn_details[detail].length(experiment);
        store->values = g_new(float, (size_t)store->runs * results->steps * store->length);
    }
    return results;
}

static void clear_results(void *data)
{
    SpnResults *results = data;
    SPN_BOX_CLEARING(results);
    g_clear_pointer(&results->memo, spn_memo_free);
    g_clear_pointer(&results->trail, g_array_unref);
    g_free(results->counts);
    g_free(results->measurements);
    for (SpnDetail detail = 0; detail < SPN_DETAIL_COUNT; detail++)
        g_free(results->details[detail].values);
}

void spn_results_unref(SpnResults *results)
{
    SPN_BOX_RELEASING(results);
    g_atomic_rc_box_release_full(results, clear_results);
}

int spn_results_runs(const SpnResults *results)
{
    return results->runs;
}

int spn_results_count(const SpnResults *results, int run)
{
    if (run < 0 || run >= results->runs)
        return 0;
    return results->trail ? (int)results->trail->len : atomic_load(&results->counts[run]);
}

int spn_results_begun(const SpnResults *results)
{
    return spn_results_finished(results, 0);
}

int spn_results_finished(const SpnResults *results, int step)
{
    int finished = 0;
    for (int run = 0; run < results->runs; run++)
        finished += spn_results_count(results, run) > step;
    return finished;
}

SpnMemo *spn_results_memo(const SpnResults *results)
{
    return results->memo;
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

int spn_results_total(const SpnResults *results)
{
    int total = 0;
    for (int run = 0; run < results->runs; run++)
        total += spn_results_count(results, run);
    return total;
}

double spn_results_progress(const SpnResults *results)
{
    return results->runs > 0 ? (double)spn_results_total(results) / results->runs / results->steps
                             : 1;
}

/* The runs of a step lie together, as that is how they are read. */
static size_t cell(int runs, int run, int step)
{
    return (size_t)step * runs + run;
}

const SpnMeasurement *spn_results_get(const SpnResults *results, int run, int step)
{
    if (step < 0 || step >= spn_results_count(results, run))
        return NULL;
    return results->trail ? &g_array_index(results->trail, SpnTrailPoint, step).measurement
                          : &results->measurements[cell(results->runs, run, step)];
}

const float *spn_results_detail(const SpnResults *results, SpnDetail detail, int run, int step)
{
    const struct Store *store = &results->details[detail];
    if (results->trail)
        return step + 1 == spn_results_count(results, run) ? store->values : NULL;
    if (run >= store->runs || !spn_results_get(results, run, step))
        return NULL;
    const float *values = store->values + cell(store->runs, run, step) * store->length;
    return isnan(values[0]) ? NULL : values;
}

void spn_results_append(SpnResults *results, int run, const SpnMeasurement *measurement,
                        const float *const *details)
{
    int step = spn_results_count(results, run);
    g_return_if_fail(run >= 0 && run < results->runs && step < results->steps);

    results->measurements[cell(results->runs, run, step)] = *measurement;
    for (SpnDetail detail = 0; detail < SPN_DETAIL_COUNT; detail++) {
        const struct Store *store = &results->details[detail];
        const float *given = details ? details[detail] : NULL;
        const double scale = spn_details[detail].scale;
        for (int i = 0; run < store->runs && i < store->length; i++)
            store->values[cell(store->runs, run, step) * store->length + i] =
                given ? (float)(round(given[i] * scale) / scale) : NAN;
    }
    atomic_store(&results->counts[run], step + 1);
}

void spn_results_copy_run(SpnResults *results, const SpnResults *source, int run)
{
    for (int step = spn_results_count(results, run); step < spn_results_count(source, run);
         step++) {
        const float *details[SPN_DETAIL_COUNT];
        for (SpnDetail detail = 0; detail < SPN_DETAIL_COUNT; detail++)
            details[detail] = spn_results_detail(source, detail, run, step);
        spn_results_append(results, run, spn_results_get(source, run, step), details);
    }
}

SpnResults *spn_trail_new(const SpnResults *source)
{
    SpnResults *results = g_atomic_rc_box_new0(SpnResults);
    results->runs = 1;
    results->trail =
        source ? g_array_copy(source->trail) : g_array_new(FALSE, FALSE, sizeof(SpnTrailPoint));
    return results;
}

GArray *spn_trail_points(const SpnResults *trail)
{
    return trail->trail;
}

static bool same_step(const SpnTrailPoint *earlier, const SpnTrailPoint *later)
{
    return later->measurement.placed == 0 && earlier->alpha == later->alpha &&
           earlier->temperature == later->temperature;
}

static bool rests_at(const SpnTrailPoint *earlier, const SpnTrailPoint *later)
{
    const double unseen_change = 0.01; /* in eps_g */
    return same_step(earlier, later) &&
           fabs(earlier->measurement.eps_g - later->measurement.eps_g) < unseen_change;
}

void spn_trail_extend(SpnResults *trail, const SpnTrailPoint *point, float **details)
{
    GArray *points = trail->trail;
    const SpnTrailPoint *before =
        points->len >= 2 ? &g_array_index(points, SpnTrailPoint, points->len - 2) : NULL;
    if (before && rests_at(before, before + 1) && rests_at(before, point))
        g_array_set_size(points, points->len - 1);
    else if (points->len >= SPN_MAX_TRAIL)
        g_array_remove_range(points, 0, SPN_MAX_TRAIL / 10);
    g_array_append_vals(points, point, 1);
    for (SpnDetail detail = 0; detail < SPN_DETAIL_COUNT; detail++) {
        g_free(trail->details[detail].values);
        trail->details[detail].values = details ? g_steal_pointer(&details[detail]) : NULL;
    }
}

int spn_trail_arrival(const SpnResults *trail)
{
    const SpnTrailPoint *points = &g_array_index(trail->trail, SpnTrailPoint, 0);
    int step = (int)trail->trail->len - 1;
    while (step > 0 && same_step(&points[step - 1], &points[step]))
        step--;
    return step;
}
