#include "core/analysis/doubts.h"

#include "core/analysis/lifetime.h"
#include "core/analysis/verdict.h"
#include "core/protocols/wang_landau.h"

#include <math.h>

static int count_outdated(const SpnSolvedCurve *curve, int step)
{
    return curve->outdated ? spn_results_finished(curve->results, step) : 0;
}

static int count_unsolved(const SpnSolvedCurve *curve, int step)
{
    return spn_results_count_runs(curve->results, step).unsolved;
}

static int count_not_escaped(const SpnSolvedCurve *curve, int step)
{
    const SpnLifetime lifetime = spn_lifetime_at(curve->results, step);
    return isnan(lifetime.log_error) ? lifetime.runs - lifetime.escaped : 0;
}

static int count_not_converged(const SpnSolvedCurve *curve, int step)
{
    int count = 0;
    for (int run = 0; run < spn_results_runs(curve->results); run++) {
        const SpnMeasurement *measurement = spn_results_get(curve->results, run, step);
        count += measurement && measurement->passages < SPN_ENOUGH_PASSAGES;
    }
    return count;
}

static const struct {
    int (*count_runs)(const SpnSolvedCurve *curve, int step); /* or else it is a verdict */
    SpnVerdict verdict;
} kinds[SPN_DOUBT_COUNT] = {
    [SPN_DOUBT_OUTDATED] = {.count_runs = count_outdated},
    [SPN_DOUBT_UNSOLVED] = {.count_runs = count_unsolved},
    [SPN_DOUBT_NOT_ESCAPED] = {.count_runs = count_not_escaped},
    [SPN_DOUBT_NOT_CONVERGED] = {.count_runs = count_not_converged},
    [SPN_DOUBT_GLASS] = {.verdict = SPN_GLASS},
    [SPN_DOUBT_UNSETTLED] = {.verdict = SPN_UNSETTLED},
};

SpnDoubt spn_doubt_in_steps(const SpnSolvedCurve *curve, SpnDoubtKind kind, int first, int end)
{
    if (!kinds[kind].count_runs) {
        const SpnCurveVerdict found = spn_verdict_on_curve(curve);
        return (SpnDoubt){found.verdict == kinds[kind].verdict ? found.steps : 0,
                          spn_schedule_length(&curve->experiment), found.first_step};
    }
    SpnDoubt doubt = {0};
    for (int step = first; step < end; step++) {
        doubt.first_step = doubt.count > 0 ? doubt.first_step : step;
        doubt.count += kinds[kind].count_runs(curve, step);
        doubt.total += spn_results_finished(curve->results, step);
    }
    return doubt;
}

SpnDoubt spn_doubt(const SpnSolvedCurve *curve, SpnDoubtKind kind)
{
    return spn_doubt_in_steps(curve, kind, 0, spn_schedule_length(&curve->experiment));
}
