/* Where the states and the transitions of a solution are valid. */
#include "core/theory/solver/solver.h"

#include <math.h>

/* Values of alpha that agree this closely are one and the same, found in two ways. */
static const double COINCIDENCE = 1e-7;

static bool coincide(double a, double b)
{
    return fabs(a / b - 1) < COINCIDENCE;
}

/* s = -beta f + beta alpha eps_t. At T = 0 eps_t vanishes faster than beta grows. */
static double entropy(const SpnTheoryPoint *point, const void *info)
{
    const double temperature = ((const SpnSolutionInfo *)info)->query.temperature;
    const double heat = point->eps_t > 0 ? point->alpha * point->eps_t / temperature : 0;
    return spn_point_log_z(point, point->alpha) + heat;
}

static double replicon_eigenvalue(const SpnTheoryPoint *point, G_GNUC_UNUSED const void *info)
{
    return 1 - point->alpha * point->replicon;
}

/* A barrier starts with a straight line from the teacher, which says nothing of its validity. */
static guint first_solved_point(const SpnArc *arc)
{
    guint index = 0;
    while (!arc->minimum && arc->curve.at && spn_arc_start(arc) == 0 &&
           index + 1 < arc->points->len && isnan(spn_points_at(arc->points, index)->t))
        index++;
    return index;
}

/* Marks the states at which `measure` is negative. Returns where it first turns so, or NAN. */
static double invalidate_negative(SpnArc *arc, SpnMeasure measure, const SpnSolutionInfo *info)
{
    guint index = first_solved_point(arc);
    bool negative = measure(spn_points_at(arc->points, index), info) < 0;
    double first = NAN;
    for (double from = -INFINITY; from < INFINITY; negative = !negative) {
        double to = fmin(spn_arc_next_zero(arc, measure, info, &index), INFINITY);
        if (coincide(to, info->transitions[SPN_ALPHA_C]))
            to = info->transitions[SPN_ALPHA_C];
        if (negative)
            spn_arc_invalidate(arc, from, to);
        if (negative && isfinite(from))
            first = fmin(first, from);
        from = to;
    }
    return first;
}

double spn_solution_check_entropy(SpnSolution *solution)
{
    double zero = NAN;
    for (guint i = 0; i < solution->arcs->len; i++) {
        SpnArc *arc = solution->arcs->pdata[i];
        if (arc->branch == SPN_BRANCH_PERFECT)
            continue;
        const double first = invalidate_negative(arc, entropy, &solution->info);
        zero = arc->minimum ? fmin(zero, first) : zero;
    }
    return zero;
}

void spn_solution_check_replicon(SpnSolution *solution)
{
    for (guint i = 0; i < solution->arcs->len; i++)
        invalidate_negative(solution->arcs->pdata[i], replicon_eigenvalue, &solution->info);
}

/* False if a minimum begins, ends, wins or loses at `alpha`, and is not valid on that side. */
static bool is_valid_at(const SpnArc *arc, SpnTransition transition, double alpha)
{
    const bool ends = coincide(alpha, spn_arc_end(arc)) || alpha == arc->stable_to ||
                      (transition == SPN_ALPHA_ZERO_ENTROPY && spn_arc_covers(arc, alpha));
    const bool begins = coincide(alpha, spn_arc_start(arc)) || alpha == arc->stable_from;
    return !arc->minimum || !(ends || begins) ||
           spn_arc_is_valid(arc, alpha * (ends ? 1 - COINCIDENCE : 1 + COINCIDENCE));
}

void spn_solution_check_transitions(SpnSolution *solution)
{
    SpnSolutionInfo *info = &solution->info;
    for (SpnTransition transition = 0; transition < SPN_TRANSITION_COUNT; transition++) {
        bool *valid = &info->transition_valid[transition];
        *valid = info->valid && !isnan(info->transitions[transition]);
        for (guint i = 0; i < solution->arcs->len; i++)
            *valid &=
                is_valid_at(solution->arcs->pdata[i], transition, info->transitions[transition]);
    }
    info->transition_valid[SPN_ALPHA_C] |= solution->exact_alpha_c;
}
