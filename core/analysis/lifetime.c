#include "core/analysis/lifetime.h"

#include "core/experiment/family.h"

#include <gsl/gsl_sort_double.h>
#include <math.h>

SpnLifetime spn_lifetime_at(const SpnResults *results, int step)
{
    SpnLifetime lifetime = {0, 0, NAN, NAN};
    g_autofree double *logs = g_new(double, spn_results_runs(results) + 1);
    for (int run = 0; run < spn_results_runs(results); run++) {
        const SpnMeasurement *measurement = spn_results_get(results, run, step);
        if (!measurement || !(measurement->lifetime > 0))
            continue;
        lifetime.escaped += measurement->escaped > 0;
        logs[lifetime.runs++] = measurement->escaped > 0 ? log(measurement->lifetime) : INFINITY;
    }
    if (2 * lifetime.escaped <= lifetime.runs)
        return lifetime;

    /* The median's rank is binomial, with a deviation of sqrt(runs)/2. */
    gsl_sort(logs, 1, lifetime.runs);
    const int below = (lifetime.runs - 1) / 2, above = lifetime.runs / 2,
              reach = (int)lround(sqrt(lifetime.runs) / 2);
    lifetime.median = round(1e3 * exp((logs[below] + logs[above]) / 2)) / 1e3;
    if (above >= reach && above + reach < lifetime.escaped) {
        /* Sweeps are whole numbers, which adds the variance 1/12 of rounding. */
        lifetime.log_error = hypot((logs[above + reach] - logs[above - reach]) / 2,
                                   sqrt(1.0 / 12) / lifetime.median);
    }
    return lifetime;
}

int spn_count_escaped(const SpnResults *results, int step, double sweeps)
{
    int count = 0;
    for (int run = 0; run < spn_results_runs(results); run++) {
        const SpnMeasurement *measurement = spn_results_get(results, run, step);
        count += measurement && measurement->escaped > 0 && measurement->lifetime <= sweeps;
    }
    return count;
}

SpnLifetimes spn_compare_lifetimes(const SpnSolvedCurve *curves, int count,
                                   const SpnSolvedCurve *head, int step)
{
    const SpnExperiment *wanted = &head->experiment;
    const SpnStep place = spn_schedule_step(wanted, step);
    SpnLifetimes family = {0};
    double inputs[SPN_MAX_CURVES], logs[SPN_MAX_CURVES], errors[SPN_MAX_CURVES];
    for (const SpnSolvedCurve *curve = curves; curve < curves + count; curve++) {
        const SpnExperiment *other = &curve->experiment;
        const int own = spn_family_step(wanted, step, other);
        if (own < 0 || other->start != wanted->start)
            continue;
        const SpnLifetime lifetime = spn_lifetime_at(curve->results, own);
        inputs[family.count] = other->machine.inputs;
        logs[family.count] = isnan(lifetime.median) ? 0 : log(lifetime.median);
        errors[family.count] = lifetime.log_error;
        family.sizes[family.count].curve = curve;
        family.sizes[family.count++].lifetime = lifetime;
    }
    family.fitted =
        family.count > 1 && spn_fit_line(inputs, logs, errors, family.count, &family.line);
    family.barrier = head->solution
                         ? spn_solution_barrier(head->solution, place.x) *
                               spn_machine_weight_count(&wanted->machine) / wanted->machine.inputs
                         : NAN;
    return family;
}
