#include "core/analysis/hysteresis.h"

#include "core/analysis/statistics.h"

#include <math.h>

static const double CLEAR_GAP = 0.05; /* in eps_g */

static double transition(const SpnCurve *curve, SpnTransition which)
{
    const SpnSolution *solution = curve->reference ? curve->reference : curve->solution;
    return solution ? spn_solution_info(solution)->transitions[which] : NAN;
}

bool spn_curve_has_jump(const SpnCurve *curve)
{
    return !isnan(transition(curve, SPN_ALPHA_C));
}

static double mean_error(const SpnCurve *curve, int step)
{
    return spn_results_summarise(curve->results, step, SPN_EPS_G, SPN_ALL_RUNS).mean;
}

/* NAN unless both legs have come to this point. */
static double gap_at(const SpnCurve *curve, int point)
{
    if (!spn_schedule_returns(&curve->experiment))
        return NAN;
    return mean_error(curve, point) -
           mean_error(curve, spn_schedule_length(&curve->experiment) - 1 - point);
}

int spn_count_open_points(const SpnCurve *curve)
{
    int count = 0;
    for (int point = 0; point < curve->experiment.alpha.points; point++)
        count += gap_at(curve, point) > CLEAR_GAP;
    return count;
}

/* The middle of the stretch past alpha_c where the loop is nearly at its widest; failing that, the
 * widest point. NAN if the loop is closed. */
static double trapped_alpha(const SpnCurve *curve)
{
    const SpnExperiment *experiment = &curve->experiment;
    double widest = CLEAR_GAP, best = NAN, first = NAN, last = NAN;
    for (int point = 0; point < experiment->alpha.points; point++) {
        if (gap_at(curve, point) > widest) {
            widest = gap_at(curve, point);
            best = spn_schedule_alpha(experiment, point);
        }
    }
    for (int point = 0; point < experiment->alpha.points; point++) {
        const double alpha = spn_schedule_alpha(experiment, point);
        if (alpha > transition(curve, SPN_ALPHA_C) && gap_at(curve, point) > 0.8 * widest) {
            first = fmin(first, alpha);
            last = alpha;
        }
    }
    return isnan(first) ? best : (first + last) / 2;
}

SpnStep spn_telling_step(const SpnCurve *curve)
{
    const SpnExperiment *experiment = &curve->experiment;
    const double critical = transition(curve, SPN_ALPHA_C);
    double alpha = spn_curve_has_jump(curve) ? trapped_alpha(curve) : NAN;
    if (isnan(alpha))
        alpha = (critical + fmin(transition(curve, SPN_ALPHA_S), 2 * critical)) / 2;
    if (isnan(alpha))
        alpha = spn_schedule_alpha(experiment, (experiment->alpha.points - 1) / 2);
    return spn_schedule_step(experiment, spn_schedule_nearest(experiment, G_MAXINT, SPN_UP, alpha));
}
