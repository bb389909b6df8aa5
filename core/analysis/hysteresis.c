#include "core/analysis/hysteresis.h"

#include "core/analysis/verdict.h"

#include <math.h>
#include <stdlib.h>

static const double CLEAR_GAP = 0.05; /* in eps_g */

static double transition(const SpnSolvedCurve *curve, SpnTransition which)
{
    const SpnSolution *solution = curve->reference ? curve->reference : curve->solution;
    return solution ? spn_solution_info(solution)->transitions[which] : NAN;
}

static double mean_error(const SpnSolvedCurve *curve, int step)
{
    return spn_results_summarise(curve->results, step, SPN_EPS_G, SPN_ALL_RUNS).mean;
}

/* The mean eps_g on the way out, less that on the way back; NAN until both have come so far. */
static double gap_at(const SpnSolvedCurve *curve, int point)
{
    if (!curve->experiment.protocol->route.returns)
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

static SpnVerdict verdict_at(const SpnSolvedCurve *curve, int step, bool first_only)
{
    const SpnVerdictCounts counts = spn_count_verdicts(curve, step, first_only);
    return spn_verdict_on_mean(&counts);
}

bool *spn_find_loop(const SpnSolvedCurve *curve, bool first_only)
{
    const int points = spn_schedule_range(&curve->experiment)->points,
              longest_jump = 1 + points / 8;
    bool *inside = g_new0(bool, points);
    if (!spn_curve_has_jump(curve))
        return inside;
    g_autofree bool *settled = g_new0(bool, points), *glass = g_new0(bool, points);
    for (int point = 0; point < points; point++) {
        const SpnVerdict out = verdict_at(curve, point, first_only),
                         back = verdict_at(curve, 2 * points - 1 - point, first_only);
        inside[point] = settled[point] = out == SPN_SETTLED && back == SPN_SETTLED;
        glass[point] = out == SPN_GLASS || back == SPN_GLASS;
    }
    for (int point = 0; point < points; point++) {
        for (int way = -1; way <= 1 && settled[point] && gap_at(curve, point) > CLEAR_GAP;
             way += 2) {
            /* Look for where the legs meet, or are both settled again. */
            int end = point + way;
            while (end >= 0 && end < points && abs(end - point) <= longest_jump && !glass[end] &&
                   !settled[end] && gap_at(curve, end) > CLEAR_GAP)
                end += way;
            if (end >= 0 && end < points && abs(end - point) <= longest_jump && !glass[end])
                for (; end != point; end -= way)
                    inside[end] = true;
        }
    }
    return inside;
}

/* The middle of the stretch past alpha_c where the loop is nearly at its widest; NAN if it is
 * closed. */
static double middle_of_loop(const SpnSolvedCurve *curve)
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

SpnStep spn_most_informative_step(const SpnSolvedCurve *curve)
{
    const SpnExperiment *experiment = &curve->experiment;
    const double critical = transition(curve, SPN_ALPHA_C);
    const double farthest = spn_schedule_axis(experiment)->falling ? critical / 2 : 2 * critical;
    double x = middle_of_loop(curve);
    if (isnan(x))
        x = (critical + fmin(transition(curve, SPN_ALPHA_S), farthest)) / 2;
    if (isnan(x))
        x = spn_schedule_point(experiment, (spn_schedule_range(experiment)->points - 1) / 2);
    return spn_schedule_step(
        experiment,
        spn_schedule_nearest(experiment, G_MAXINT, spn_schedule_step(experiment, 0).direction, x));
}

static bool has_rule(const SpnSolvedCurve *curve, int run, int step)
{
    return spn_judge_student(curve, spn_schedule_step(&curve->experiment, step).x,
                             spn_results_get(curve->results, run, step))
        .has_rule;
}

static SpnSummary locate_jumps(const SpnSolvedCurve *curve, int leg, int steps)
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
        while (step < end && has_rule(curve, run, step) != finding)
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

SpnSummary spn_find_jump(const SpnSolvedCurve *curve, int leg, int steps)
{
    const SpnQuestion question = {"jump",
                                  (double[]){leg, steps, spn_solution_serial(curve->reference)}, 3,
                                  spn_results_total(curve->results)};
    SpnSummary jump;
    if (!spn_memo_recall(spn_results_memo(curve->results), question, &jump, sizeof jump)) {
        jump = locate_jumps(curve, leg, steps);
        spn_memo_keep(spn_results_memo(curve->results), question, &jump, sizeof jump);
    }
    return jump;
}
