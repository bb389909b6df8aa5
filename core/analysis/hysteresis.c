#include "core/analysis/hysteresis.h"

#include "core/analysis/states.h"

#include <math.h>

static const double CLEAR_GAP = 0.05; /* in eps_g */

static double transition(const SpnSolvedCurve *curve, SpnTransition which)
{
    const SpnSolution *solution = curve->reference ? curve->reference : curve->solution;
    return solution ? spn_solution_info(solution)->transitions[which] : NAN;
}

bool spn_curve_has_jump(const SpnSolvedCurve *curve)
{
    const SpnSolution *solution = curve->guide       ? curve->guide
                                  : curve->reference ? curve->reference
                                                     : curve->solution;
    const double *transitions = solution ? spn_solution_info(solution)->transitions : NULL;
    return transitions && curve->experiment.learner->effort &&
           !isnan(fmin(transitions[SPN_ALPHA_C], transitions[SPN_ALPHA_S]));
}

static double mean_error(const SpnSolvedCurve *curve, int step)
{
    return spn_results_summarise(curve->results, step, SPN_EPS_G, SPN_ALL_RUNS).mean;
}

/* NAN unless both legs have come to the place of this step of the first. */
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
    for (int point = 0; point < spn_schedule_range(&curve->experiment)->points; point++)
        count += gap_at(curve, point) > CLEAR_GAP;
    return count;
}

/* The middle of the stretch past alpha_c where the loop is nearly at its widest; NAN if it is
 * closed. */
static double trapped_place(const SpnSolvedCurve *curve)
{
    const SpnExperiment *experiment = &curve->experiment;
    const int points = spn_schedule_range(experiment)->points;
    int past = 0;
    while (past < points &&
           !spn_axis_is_past(spn_schedule_axis(experiment), spn_schedule_step(experiment, past).x,
                             transition(curve, SPN_ALPHA_C)))
        past++;

    double widest = CLEAR_GAP, first = NAN, last = NAN;
    for (int step = past; step < points; step++)
        widest = fmax(widest, gap_at(curve, step));
    for (int step = past; step < points; step++) {
        if (gap_at(curve, step) > fmax(0.8 * widest, CLEAR_GAP)) {
            last = spn_schedule_step(experiment, step).x;
            first = isnan(first) ? last : first;
        }
    }
    return (first + last) / 2;
}

SpnStep spn_telling_step(const SpnSolvedCurve *curve)
{
    const SpnExperiment *experiment = &curve->experiment;
    const double critical = transition(curve, SPN_ALPHA_C);
    const double farthest = spn_schedule_axis(experiment)->falling ? critical / 2 : 2 * critical;
    double x = trapped_place(curve);
    if (isnan(x))
        x = (critical + fmin(transition(curve, SPN_ALPHA_S), farthest)) / 2;
    if (isnan(x))
        x = spn_schedule_point(experiment, (spn_schedule_range(experiment)->points - 1) / 2);
    return spn_schedule_step(
        experiment,
        spn_schedule_nearest(experiment, G_MAXINT, spn_schedule_step(experiment, 0).direction, x));
}

/* A spherical student has the rule if it is nearest to a state that has. */
static bool has_learned(const SpnSolvedCurve *curve, int run, int step)
{
    const SpnMeasurement *student = spn_results_get(curve->results, run, step);
    if (curve->experiment.machine.weights == SPN_BINARY || !curve->reference)
        return student->overlap > SPN_FROZEN_OVERLAP;

    SpnState minima[SPN_MAX_STATES];
    const SpnState *nearest = minima;
    const int count =
        spn_read_minima(curve->reference, spn_schedule_step(&curve->experiment, step).x, minima);
    for (int i = 1; i < count; i++)
        if (fabs(minima[i].eps_g - student->eps_g) < fabs(nearest->eps_g - student->eps_g))
            nearest = &minima[i];
    return count > 0 && spn_state_is_learned(nearest);
}

SpnSummary spn_find_jump(const SpnSolvedCurve *curve, int leg, int steps)
{
    const SpnExperiment *experiment = &curve->experiment;
    const int points = spn_schedule_range(experiment)->points, first = leg * points;
    const SpnDirection direction = spn_schedule_step(experiment, first).direction;
    const bool finding = (direction == SPN_DOWN) == spn_schedule_axis(experiment)->falling;
    const bool jumps =
        spn_curve_has_jump(curve) && direction != SPN_FRESH && experiment->learner->thermal;

    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(double));
    for (int run = 0; run < spn_results_runs(curve->results) && jumps; run++) {
        const int end = MIN(MIN(first + points, steps), spn_results_count(curve->results, run));
        int step = first;
        while (step < end && has_learned(curve, run, step) != finding)
            step++;
        if (step == first || step >= end)
            continue;
        const double before = spn_schedule_step(experiment, step - 1).x,
                     after = spn_schedule_step(experiment, step).x;
        const double middle =
            experiment->spacing == SPN_SPACING_LOG ? sqrt(before * after) : (before + after) / 2;
        g_array_append_val(places, middle);
    }
    return spn_summarise(places);
}
