#include "core/experiment/statistics.h"

#include "core/experiment/schedule.h"

#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

/* At this rate a weight changes about once in the default stay at one alpha. */
static const double stuck_acceptance = 1e-3;

double spn_measurement_get(const SpnMeasurement *measurement, SpnQuantity quantity)
{
    const double values[] = {
        [SPN_EPS_G] = measurement->eps_g,
        [SPN_EPS_T] = measurement->eps_t,
        [SPN_OVERLAP] = measurement->overlap,
        [SPN_SIGNED_OVERLAP] = measurement->signed_overlap,
        [SPN_ACCEPTANCE] = measurement->acceptance,
        [SPN_PASSES] = measurement->passes,
    };
    return values[quantity];
}

bool spn_measurement_unsolved(const SpnMeasurement *measurement)
{
    return !isnan(measurement->passes) && measurement->eps_t > 0;
}

/* The defined values in the order of the runs, which fixes the rounding of their sums. */
static GArray *gather(const SpnResults *results, int step, SpnQuantity quantity,
                      SpnRunFilter filter)
{
    int runs = spn_results_runs(results);
    GArray *values = g_array_sized_new(FALSE, FALSE, sizeof(double), runs);
    for (int run = 0; run < runs; run++) {
        const SpnMeasurement *measurement = spn_results_get(results, run, step);
        if (!measurement || (filter == SPN_UNFROZEN_RUNS && measurement->frozen))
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
        census.unsolved += spn_measurement_unsolved(measurement);
    }
    return census;
}

/* Even random labels are fitted to 1 / (1 + e^(1/T)) while there is room for them, and a student in
 * equilibrium does about as well or better. A margin and the scatter of few examples come on top.
 */
static double most_thermal_errors(double temperature, int examples)
{
    const double margin = 0.05, deviations = 3;
    double share = temperature > 0 ? 1 / (1 + exp(1 / temperature)) : 0;
    return share + margin + deviations * sqrt(share * (1 - share) / MAX(examples, 1));
}

static SpnStuck judge(const SpnExperiment *experiment, double alpha, double acceptance,
                      double eps_t)
{
    if (experiment->algorithm != SPN_METROPOLIS)
        return SPN_NOT_STUCK;
    if (acceptance < stuck_acceptance)
        return SPN_STUCK_UNMOVING;

    /* Spherical moves shrink until they are accepted, so only the errors give a glass away. */
    int examples = spn_machine_example_count(&experiment->machine, alpha);
    return eps_t > most_thermal_errors(experiment->temperature, examples) ? SPN_STUCK_WITH_ERRORS
                                                                          : SPN_NOT_STUCK;
}

SpnStuck spn_results_stuck(const SpnResults *results, const SpnExperiment *experiment, int step)
{
    return judge(experiment, spn_schedule_step(experiment, step).alpha,
                 spn_results_summarise(results, step, SPN_ACCEPTANCE, SPN_UNFROZEN_RUNS).mean,
                 spn_results_summarise(results, step, SPN_EPS_T, SPN_ALL_RUNS).mean);
}

SpnStuck spn_measurement_stuck(const SpnMeasurement *measurement, const SpnExperiment *experiment,
                               double alpha)
{
    return judge(experiment, alpha, measurement->frozen ? NAN : measurement->acceptance,
                 measurement->eps_t);
}
