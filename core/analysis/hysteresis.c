#include "core/analysis/hysteresis.h"

#include "core/analysis/statistics.h"

#include <math.h>

static const double CLEAR_GAP = 0.05; /* in eps_g */

static double transition(const SpnSolvedCurve *curve, SpnTransition which)
{
    const SpnSolution *solution = curve->reference ? curve->reference : curve->solution;
    return solution ? spn_solution_info(solution)->transitions[which] : NAN;
}

bool spn_curve_has_jump(const SpnSolvedCurve *curve)
{
    return !isnan(transition(curve, SPN_ALPHA_C));
}

static double mean_error(const SpnSolvedCurve *curve, int step)
{
    return spn_results_summarise(curve->results, step, SPN_EPS_G, SPN_ALL_RUNS).mean;
}

/* NAN unless both legs have come to this point. */
static double gap_at(const SpnSolvedCurve *curve, int point)
{
    if (!spn_schedule_returns(&curve->experiment))
        return NAN;
    return mean_error(curve, point) -
           mean_error(curve, spn_schedule_length(&curve->experiment) - 1 - point);
}

int spn_count_open_points(const SpnSolvedCurve *curve)
{
    int count = 0;
    for (int point = 0; point < curve->experiment.alpha.points; point++)
        count += gap_at(curve, point) > CLEAR_GAP;
    return count;
}

/* The middle of the stretch past alpha_c where the loop is nearly at its widest; NAN if it is
 * closed. */
static double trapped_alpha(const SpnSolvedCurve *curve)
{
    const SpnExperiment *experiment = &curve->experiment;
    const int points = spn_schedule_range(experiment)->points;
    double widest = CLEAR_GAP, first = NAN, last = NAN;
    for (int point = 0; point < points; point++)
        if (spn_schedule_point(experiment, point) > transition(curve, SPN_ALPHA_C))
            widest = fmax(widest, gap_at(curve, point));
    for (int point = 0; point < points; point++) {
        const double x = spn_schedule_point(experiment, point);
        if (x > transition(curve, SPN_ALPHA_C) &&
            gap_at(curve, point) > fmax(0.8 * widest, CLEAR_GAP)) {
            first = fmin(first, x);
            last = x;
        }
    }
    return (first + last) / 2;
}

SpnStep spn_telling_step(const SpnSolvedCurve *curve)
{
    const SpnExperiment *experiment = &curve->experiment;
    const double critical = transition(curve, SPN_ALPHA_C);
    double alpha = spn_curve_has_jump(curve) ? trapped_alpha(curve) : NAN;
    if (isnan(alpha))
        alpha = (critical + fmin(transition(curve, SPN_ALPHA_S), 2 * critical)) / 2;
    if (isnan(alpha))
        alpha = spn_schedule_point(experiment, (experiment->alpha.points - 1) / 2);
    return spn_schedule_step(experiment, spn_schedule_nearest(experiment, G_MAXINT, SPN_UP, alpha));
}
