#include "core/analysis/critical.h"

#include "core/analysis/relief.h"
#include "core/analysis/verdict.h"
#include "core/experiment/schedule.h"
#include "core/sim/walk.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

bool spn_measures_critical(const SpnExperiment *experiment)
{
    const bool climbs = experiment->protocol == SPN_PROTOCOL_UP && experiment->alpha.from == 0 &&
                        experiment->alpha.points > 2 && experiment->start == SPN_START_RANDOM &&
                        experiment->machine.weights == SPN_BINARY && experiment->noise == 0 &&
                        experiment->examples == SPN_RANDOM_EXAMPLES && experiment->learner->thermal;
    return experiment->runs > 0 && experiment->temperature.points == 1 &&
           experiment->temperature.from > 0 &&
           (climbs || experiment->protocol == SPN_PROTOCOL_LANDSCAPE);
}

/* -ln of the sum of exp(-F) over some rungs. Adds their mean training error to `eps_t`. */
static double well_of(const float *profile, int count, int first, int end, double *eps_t)
{
    double least = INFINITY, sum = 0, visited = 0, errors = 0;
    for (int d = first; d < end; d++)
        least = fmin(least, profile[d]);
    for (int d = first; d < end; d++) {
        const double weight = exp(least - profile[d]);
        sum += weight;
        visited += isnan(profile[count + d]) ? 0 : weight;
        errors += weight * fmax(profile[count + d], 0);
    }
    *eps_t += visited > 0 ? errors / visited : 0;
    return least - log(sum);
}

/* One more example adds ln(1 + (e^(1/T) - 1) eps_t) to the F of a well, so the landscape at one
 * alpha tells how far off the wells are from being level. */
static SpnCritical level_wells(const SpnSolvedCurve *curve, int step)
{
    const SpnExperiment *experiment = &curve->experiment;
    const SpnCondition at = spn_schedule_step(experiment, step).at;
    SpnCritical critical = {NAN, NAN, NAN, NAN, .walked_at = at.alpha};
    g_autofree SpnMeasuredRelief *relief = spn_measure_relief(curve, step);
    if (!relief)
        return critical;
    critical.runs = relief->samples;
    critical.doubtful = relief->unconverged;
    if (isnan(relief->barrier))
        return critical;

    g_autofree double *gaps = g_new(double, spn_results_runs(curve->results));
    double poor = 0, good = 0;
    int count = 0;
    for (int run = 0; run < spn_results_runs(curve->results); run++) {
        const float *profile = spn_results_detail(curve->results, SPN_PROFILE, run, step);
        if (profile)
            gaps[count++] = well_of(profile, relief->count, relief->top + 1, relief->count, &poor) -
                            well_of(profile, relief->count, 0, relief->top + 1, &good);
    }
    const double odds = expm1(1 / at.temperature),
                 weights = spn_machine_weight_count(&experiment->machine);
    const double gain = log1p(odds * poor / count) - log1p(odds * good / count);
    critical.alpha = ((double)spn_machine_example_count(&experiment->machine, at.alpha) -
                      gsl_stats_mean(gaps, 1, count) / gain) /
                     weights;
    critical.error =
        count > 1 ? gsl_stats_sd(gaps, 1, count) / sqrt(count) / fabs(gain) / weights : NAN;
    critical.barrier = relief->barrier;
    critical.barrier_error = relief->barrier_error;
    return critical;
}

/* What one more example adds to the poor state's F, from its two errors; c is exp(-1/T). */
static double example_cost(double c, double eps_g, double eps_t)
{
    const double v = eps_t / c;
    return (1 - c) * eps_g * v * (fabs(v - eps_g) > 1e-9 ? log(v / eps_g) / (v - eps_g) : 1 / v);
}

/* Where those costs have used up the entropy ln 2 that the teacher lacks. `left_out` is a run. */
static double integrate(const SpnSolvedCurve *curve, int steps, int left_out)
{
    const SpnMachine *machine = &curve->experiment.machine;
    const double c = exp(-1 / curve->experiment.temperature.from),
                 weights = spn_machine_weight_count(machine);
    double left = G_LN2 - spn_walk_log_copies(machine) / weights, alpha = 0,
           cost = -log((1 + c) / 2);
    for (int step = 1; step < steps; step++) {
        double eps_g = 0, eps_t = 0, runs = 0;
        for (int run = 0; run < spn_results_runs(curve->results); run++) {
            const SpnMeasurement *measurement =
                run == left_out ? NULL : spn_results_get(curve->results, run, step);
            eps_g += measurement ? measurement->eps_g : 0;
            eps_t += measurement ? measurement->eps_t : 0;
            runs += measurement != NULL;
        }
        const double width = (double)spn_machine_example_count(
                                 machine, spn_schedule_step(&curve->experiment, step).x) /
                                 weights -
                             alpha;
        const double next = example_cost(c, eps_g / runs, eps_t / runs),
                     area = width * (cost + next) / 2;
        if (area >= left)
            return alpha + width * left / area;
        left -= area;
        alpha += width;
        cost = next;
    }
    return alpha + left / cost;
}

/* Over the steps before any unit has locked, with the error from leaving out one run at a time. */
static SpnCritical climb(const SpnSolvedCurve *curve)
{
    enum { MOST_LEFT_OUT = 100 };
    const SpnResults *results = curve->results;
    SpnCritical critical = {NAN, NAN, NAN, NAN, NAN, .runs = spn_results_begun(results)};
    int steps = 1;
    while (steps < spn_results_front(results) && spn_results_census(results, steps).frozen == 0 &&
           !(spn_results_summarise(results, steps, SPN_LOCKED_UNITS, SPN_ALL_RUNS).mean > 0))
        steps++;
    if (steps < 3)
        return critical;

    double others[MOST_LEFT_OUT];
    int count = 0;
    for (int run = 0; run < spn_results_runs(results) && count < MOST_LEFT_OUT; run++)
        if (spn_results_count(results, run) > 0 && critical.runs > 1)
            others[count++] = integrate(curve, steps, run);
    critical.alpha = integrate(curve, steps, -1);
    critical.error =
        count > 1 ? gsl_stats_sd(others, 1, count) * (critical.runs - 1) / sqrt(critical.runs)
                  : NAN;
    const SpnVerdictCounts last = spn_count_verdicts(curve, steps - 1, false);
    critical.doubtful = last.students - last.verdicts[SPN_SETTLED];
    return critical;
}

/* Of several landscapes, the one that has least far to reach. */
SpnCritical spn_measure_critical(const SpnSolvedCurve *curve)
{
    if (curve->experiment.protocol != SPN_PROTOCOL_LANDSCAPE)
        return climb(curve);

    SpnCritical best = level_wells(curve, 0);
    for (int step = 1; step < spn_results_front(curve->results); step++) {
        const SpnCritical other = level_wells(curve, step);
        if (isnan(best.alpha) ||
            fabs(other.alpha - other.walked_at) < fabs(best.alpha - best.walked_at))
            best = other;
    }
    return best;
}

bool spn_critical_family_has(const SpnExperiment *head, const SpnExperiment *other)
{
    return spn_measures_critical(other) && spn_experiment_same(head, other, SPN_PHYSICS);
}

SpnCriticalLimit spn_extrapolate_critical(const SpnSolvedCurve *curves, int count,
                                          const SpnExperiment *head)
{
    double inverses[SPN_MAX_CURVES], alphas[SPN_MAX_CURVES], errors[SPN_MAX_CURVES];
    double weights[SPN_MAX_CURVES], barriers[SPN_MAX_CURVES], barrier_errors[SPN_MAX_CURVES];
    int used = 0;
    SpnCriticalLimit limit = {.critical = {NAN, NAN, NAN, NAN, .walked_at = NAN}};
    for (const SpnSolvedCurve *curve = curves; curve < curves + count; curve++) {
        if (!spn_critical_family_has(head, &curve->experiment))
            continue;
        const SpnCritical critical = spn_measure_critical(curve);
        inverses[used] = 1.0 / curve->experiment.machine.inputs;
        weights[used] = spn_machine_weight_count(&curve->experiment.machine);
        alphas[used] = critical.alpha;
        errors[used] = critical.error;
        barriers[used] = critical.barrier;
        barrier_errors[used] = critical.barrier_error;
        if (isnan(critical.alpha) || critical.barrier <= 1)
            continue;
        used++;
        limit.critical.runs += critical.runs;
        limit.critical.doubtful += critical.doubtful;
    }
    limit.has_alpha = used > 1 && spn_fit_line(inverses, alphas, errors, used, &limit.alpha);
    limit.has_barrier =
        used > 1 && spn_fit_line(weights, barriers, barrier_errors, used, &limit.barrier);
    limit.critical.alpha = limit.has_alpha ? limit.alpha.intercept : NAN;
    limit.critical.error = limit.alpha.intercept_error;
    return limit;
}
