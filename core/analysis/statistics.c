#include "core/analysis/statistics.h"

#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

double spn_measurement_get(const SpnMeasurement *measurement, SpnQuantity quantity)
{
    const double values[] = {
        [SPN_EPS_G] = measurement->eps_g,
        [SPN_EPS_T] = measurement->eps_t,
        [SPN_OVERLAP] = measurement->overlap,
        [SPN_SIGNED_OVERLAP] = measurement->signed_overlap,
        [SPN_ACCEPTANCE] = measurement->acceptance,
        [SPN_PASSES] = measurement->passes,
        [SPN_DRIFT] = measurement->drift,
        [SPN_LOCKED_UNITS] = measurement->locked_units,
    };
    return values[quantity];
}

bool spn_measurement_unsolved(const SpnMeasurement *measurement)
{
    return !isnan(measurement->passes) && measurement->eps_t > 0;
}

/* A binary student can be the teacher, but for a weight or so. A spherical one only comes near. */
bool spn_measurement_has_rule(const SpnMeasurement *measurement, const SpnMachine *machine)
{
    return measurement->frozen &&
           measurement->eps_g < (machine->weights == SPN_BINARY ? 0.05 : 0.15);
}

static bool passes_filter(const SpnMeasurement *measurement, SpnRunFilter filter)
{
    switch (filter) {
    case SPN_UNFROZEN_RUNS:
        return !measurement->frozen;
    case SPN_UNLOCKED_RUNS:
        return isnan(measurement->locked_units) ? !measurement->frozen
                                                : measurement->locked_units == 0;
    case SPN_SOLVED_RUNS:
        return !spn_measurement_unsolved(measurement);
    default:
        return true;
    }
}

/* The defined values in the order of the runs, which fixes the rounding of their sums. */
static GArray *gather(const SpnResults *results, int step, SpnQuantity quantity,
                      SpnRunFilter filter)
{
    int runs = spn_results_runs(results);
    GArray *values = g_array_sized_new(FALSE, FALSE, sizeof(double), runs);
    for (int run = 0; run < runs; run++) {
        const SpnMeasurement *measurement = spn_results_get(results, run, step);
        if (!measurement || !passes_filter(measurement, filter))
            continue;
        double value = spn_measurement_get(measurement, quantity);
        if (!isnan(value))
            g_array_append_val(values, value);
    }
    return values;
}

SpnSummary spn_results_summarise(const SpnResults *results, int step, SpnQuantity quantity,
                                 SpnRunFilter filter)
{
    g_autoptr(GArray) values = gather(results, step, quantity, filter);
    const double *data = (const double *)values->data;
    SpnSummary summary = {(int)values->len, NAN, NAN, NAN};

    if (summary.count > 0)
        summary.mean = gsl_stats_mean(data, 1, values->len);
    if (summary.count > 1) {
        summary.variance = gsl_stats_variance_m(data, 1, values->len, summary.mean);
        summary.error = sqrt(summary.variance / summary.count);
    }
    return summary;
}

GArray *spn_results_sorted(const SpnResults *results, int step, SpnQuantity quantity)
{
    GArray *values = gather(results, step, quantity, SPN_ALL_RUNS);
    gsl_sort((double *)values->data, 1, values->len);
    return values;
}

double spn_results_median(const SpnResults *results, int step, SpnQuantity quantity)
{
    g_autoptr(GArray) values = spn_results_sorted(results, step, quantity);
    if (values->len == 0)
        return NAN;
    return gsl_stats_median_from_sorted_data((const double *)values->data, 1, values->len);
}

SpnCensus spn_results_census(const SpnResults *results, int step)
{
    SpnCensus census = {0};
    for (int run = 0; run < spn_results_runs(results); run++) {
        const SpnMeasurement *measurement = spn_results_get(results, run, step);
        if (!measurement)
            continue;
        census.finished++;
        census.frozen += measurement->frozen;
        census.placed += measurement->placed;
        census.unsolved += spn_measurement_unsolved(measurement);
    }
    return census;
}
