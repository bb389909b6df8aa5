/* The numbers of a session file: lists that stand for columns, and the runs made of them. */
#include "core/base/error.h"
#include "core/experiment/schedule.h"
#include "core/io/json_parse.h"
#include "core/io/session_parts.h"

#include <math.h>

static const double SLACK = 0.002; /* for the rounding of single-precision weights */

bool spn_json_read_row_count(json_t *object, const char *key, int most, int *count, GError **error)
{
    json_t *column = NULL;
    if (!spn_json_get_array(object, key, &column, error))
        return false;
    if (!column)
        return spn_refuse(error, "the key %s is missing", key);
    *count = (int)json_array_size(column);
    return *count <= most ||
           spn_refuse(error, "%s: it has %d values, and there is room for %d", key, *count, most);
}

static bool read_column(json_t *object, const SpnQuantityRow *column, int count, double *cells,
                        size_t stride, GError **error)
{
    json_t *array = NULL;
    if (!spn_json_get_array(object, column->key, &array, error))
        return false;
    if (!array && column->kind == SPN_REQUIRED)
        return spn_refuse(error, "the key %s is missing", column->key);
    if (array && (int)json_array_size(array) != count)
        return spn_refuse(error, "%s: it has %zu values, but the first list has %d", column->key,
                          json_array_size(array), count);

    for (int i = 0; i < count; i++) {
        json_t *node = json_array_get(array, i);
        double value = NAN;
        if (node && !json_is_null(node) &&
            !(spn_json_number(node, &value) && value >= column->min - SLACK &&
              value <= column->max + SLACK))
            return spn_refuse(error, "%s[%d]: it must be a number from %.0f to %.0f, or null",
                              column->key, i, column->min, column->max);
        cells[i * stride] = column->kind == SPN_FLAG ? value > 0 : value;
    }
    return true;
}

bool spn_json_read_columns(json_t *object, const SpnQuantityRow *columns, int width, double *rows,
                           size_t stride, int count, GError **error)
{
    for (int column = 0; column < width; column++)
        if (!read_column(object, &columns[column], count, rows + column, stride, error))
            return false;
    return true;
}

static bool read_detail(json_t *array, const SpnDetailRow *row, int length, float *values)
{
    bool good = (int)json_array_size(array) == length;
    for (int i = 0; good && i < length; i++) {
        json_t *node = json_array_get(array, i);
        double value = NAN;
        good = json_is_null(node) || (spn_json_number(node, &value) && value >= row->min - SLACK &&
                                      value <= row->max + SLACK);
        values[i] = good ? (float)value : 0;
    }
    return good;
}

/* `lists` has each detail's values for all steps, or NULL. */
static bool append_step(json_t *const *lists, SpnCurve *curve, int run,
                        const SpnMeasurement *measurement, GError **error)
{
    const int step = spn_results_count(curve->results, run);
    float *details[SPN_DETAIL_COUNT] = {0};
    bool good = true;
    for (SpnDetail detail = 0; good && detail < SPN_DETAIL_COUNT; detail++) {
        const SpnDetailRow *row = &spn_details[detail];
        const int length = lists[detail] ? row->length(&curve->experiment) : 0;
        details[detail] = g_new(float, length);
        good = length == 0 ||
               read_detail(json_array_get(lists[detail], step), row, length, details[detail]) ||
               spn_refuse(error, "%s[%d]: it must list %d numbers from %.0f to %.0f", row->key,
                          step, length, row->min, row->max);
    }
    if (good)
        spn_results_append(curve->results, run, measurement, (const float *const *)details);
    for (SpnDetail detail = 0; detail < SPN_DETAIL_COUNT; detail++)
        g_free(details[detail]);
    return good;
}

static bool read_run_index(json_t *object, GHashTable *seen, int runs, int *run, GError **error)
{
    json_t *node = spn_json_member(object, "run");
    double index;
    if (!node || !spn_json_number(node, &index) || index < 0 || index >= runs ||
        index != floor(index))
        return spn_refuse(error,
                          "run: it must be a whole number from 0 that is below the experiment's "
                          "runs, which is %d",
                          runs);
    *run = (int)index;
    return g_hash_table_add(seen, GINT_TO_POINTER(*run)) ||
           spn_refuse(error, "run: %d is given twice", *run);
}

/* Fills in what a run with eps_g, eps_t and R alone implies. */
static void complete(SpnMeasurement *measurements, int steps, json_t *run,
                     const SpnExperiment *experiment)
{
    const SpnMachine *machine = &experiment->machine;
    const bool lacks_sign = !spn_json_member(run, "signed_R") &&
                            !spn_machine_multiplies_votes(machine) &&
                            !experiment->protocol->method->measures_landscape;
    const bool lacks_frozen = !spn_json_member(run, "frozen");
    const bool ever_empty = spn_machine_example_count(machine, experiment->alpha.from) == 0;
    for (int step = 0; step < steps; step++) {
        SpnMeasurement *measurement = &measurements[step];
        if (lacks_sign)
            measurement->signed_overlap = measurement->overlap;
        if (lacks_frozen)
            measurement->frozen = measurement->overlap > SPN_FROZEN_OVERLAP;
        if (ever_empty &&
            spn_machine_example_count(machine, spn_schedule_step(experiment, step).at.alpha) == 0)
            measurement->eps_t = NAN;
    }
}

static bool read_run(json_t *node, SpnCurve *curve, GHashTable *seen, GError **error)
{
    const SpnExperiment *experiment = &curve->experiment;
    json_t *object = NULL;
    int run = 0, steps = 0;
    if (!spn_json_as_object(node, &object, error) ||
        !read_run_index(object, seen, experiment->runs, &run, error) ||
        !spn_json_read_row_count(object, "eps_g", spn_schedule_length(experiment), &steps, error))
        return false;

    g_autofree SpnMeasurement *measurements = g_new0(SpnMeasurement, steps + 1);
    if (!spn_json_read_columns(object, spn_quantities, SPN_QUANTITY_COUNT, measurements->values,
                               SPN_QUANTITY_COUNT, steps, error))
        return false;

    complete(measurements, steps, object, experiment);
    json_t *lists[SPN_DETAIL_COUNT] = {0};
    for (SpnDetail detail = 0; detail < SPN_DETAIL_COUNT; detail++)
        if (!spn_json_get_array(object, spn_details[detail].key, &lists[detail], error))
            return false;
    for (int step = 0; step < steps; step++)
        if (!append_step(lists, curve, run, &measurements[step], error))
            return false;
    return true;
}

bool spn_json_read_runs(json_t *runs, GBytes *text, SpnCurve *curve, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < json_array_size(runs); i++) {
        g_autoptr(json_t) run = spn_json_fetch(text, json_array_get(runs, i), error);
        if (!run || !read_run(run, curve, seen, error))
            return spn_json_fail_at(error, "runs", (int)i);
    }
    return true;
}
