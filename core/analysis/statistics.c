#include "core/analysis/statistics.h"

#include <gsl/gsl_fit.h>
#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

bool spn_fit_line(const double *x, const double *y, const double *errors, int count, SpnLine *line)
{
    g_autofree double *weights = g_new(double, count);
    double least = INFINITY, most = -INFINITY, covariance[3], chi_squared;
    for (int i = 0; i < count; i++) {
        weights[i] = errors[i] > 0 && isfinite(y[i]) ? pow(errors[i], -2) : 0;
        least = weights[i] > 0 ? fmin(least, x[i]) : least;
        most = weights[i] > 0 ? fmax(most, x[i]) : most;
    }
    gsl_fit_wlinear(x, 1, weights, 1, y, 1, count, &line->intercept, &line->slope, &covariance[0],
                    &covariance[1], &covariance[2], &chi_squared);
    line->intercept_error = sqrt(covariance[0]);
    line->slope_error = sqrt(covariance[2]);
    return least < most;
}

static bool passes_filter(const SpnMeasurement *measurement, SpnRunFilter filter)
{
    switch (filter) {
    case SPN_UNFROZEN_RUNS:
        return measurement->frozen == 0;
    case SPN_UNLOCKED_RUNS:
        return isnan(measurement->locked_units) ? measurement->frozen == 0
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
    const int runs = MIN(spn_results_runs(results), filter == SPN_FIRST_RUN ? 1 : G_MAXINT);
    GArray *values = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(double)), runs);
    guint count = 0;
    for (int run = 0; run < runs; run++) {
        const SpnMeasurement *measurement = spn_results_get(results, run, step);
        if (measurement && passes_filter(measurement, filter) &&
            !isnan(measurement->values[quantity]))
            g_array_index(values, double, count++) = measurement->values[quantity];
    }
    return g_array_set_size(values, count);
}

SpnSummary spn_results_summarise(const SpnResults *results, int step, SpnQuantity quantity,
                                 SpnRunFilter filter)
{
    const SpnQuestion question = {"summary", (double[]){step, quantity, filter}, 3,
                                  spn_results_finished(results, step)};
    SpnSummary summary;
    if (!spn_memo_recall(spn_results_memo(results), question, &summary, sizeof summary)) {
        g_autoptr(GArray) values = gather(results, step, quantity, filter);
        summary = spn_summarise(values);
        spn_memo_keep(spn_results_memo(results), question, &summary, sizeof summary);
    }
    return summary;
}

SpnSummary spn_summarise(const GArray *values)
{
    const double *data = (const double *)values->data;
    SpnSummary summary = {(int)values->len, NAN, NAN, NAN, NAN, NAN, NAN};

    if (summary.count > 0) {
        summary.mean = gsl_stats_mean(data, 1, values->len);
        gsl_stats_minmax(&summary.least, &summary.most, data, 1, values->len);
    }
    if (summary.count > 1) {
        summary.variance = gsl_stats_variance_m(data, 1, values->len, summary.mean);
        const double count = summary.count, deviation = sqrt(summary.variance);
        const double excess =
            deviation > 0 ? gsl_stats_kurtosis_m_sd(data, 1, values->len, summary.mean, deviation)
                          : 0;
        summary.error = sqrt(summary.variance / count);
        summary.variance_error =
            summary.variance * sqrt(fmax(2 / (count - 1) + excess / count, 0.1 / count));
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

SpnRunCounts spn_results_count_runs(const SpnResults *results, int step)
{
    SpnRunCounts counts = {0};
    for (int run = 0; run < spn_results_runs(results); run++) {
        const SpnMeasurement *measurement = spn_results_get(results, run, step);
        if (!measurement)
            continue;
        counts.finished++;
        counts.frozen += measurement->frozen > 0;
        counts.placed += measurement->placed > 0;
        counts.unsolved += spn_measurement_unsolved(measurement);
    }
    return counts;
}
