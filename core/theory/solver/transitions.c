/* Compares the arcs of a solution: which is stable where. */
#include "core/theory/solver/solver.h"

#include <math.h>

/* Past its ends an arc is continued by the line of its end point, which never beats it. */
static double lead_over(const SpnTheoryPoint *point, const void *rival)
{
    SpnTheoryPoint other = spn_arc_point(rival, point->alpha, true);
    return spn_point_log_z(point, point->alpha) - spn_point_log_z(&other, point->alpha);
}

/* The first alpha above `from` at which `rival` overtakes `holder`, or NAN. */
static double find_crossing(const SpnArc *holder, const SpnArc *rival, double from)
{
    double low = fmax(from, spn_arc_start(rival));
    double high = fmin(spn_arc_end(holder), spn_arc_end(rival));
    if (low >= high)
        return NAN;
    /* Walk along a curved arc, since a flat one costs nothing to look up. */
    const SpnArc *walked = rival->curve.at ? rival : holder;
    const SpnArc *other = walked == rival ? holder : rival;
    for (guint index = 0; index < walked->points->len;) {
        double alpha = spn_arc_next_zero(walked, lead_over, other, &index);
        if (alpha >= low && alpha <= high)
            return alpha;
    }
    return NAN;
}

/* Which later arc takes over from arc `held`, and where. `*jump` says that free energies cross. */
static guint find_successor(const GPtrArray *arcs, guint held, double *alpha, bool *jump)
{
    const SpnArc *holder = arcs->pdata[held];
    guint successor = arcs->len;
    *alpha = INFINITY;
    for (guint i = held + 1; i < arcs->len; i++) {
        const SpnArc *rival = arcs->pdata[i];
        if (!rival->minimum || rival->branch == SPN_BRANCH_MEMORISING)
            continue;
        double crossing = find_crossing(holder, rival, holder->stable_from);
        double end = spn_arc_covers(rival, spn_arc_end(holder)) ? spn_arc_end(holder) : INFINITY;
        if (fmin(crossing, end) < *alpha) {
            successor = i;
            *alpha = fmin(crossing, end);
            *jump = !isnan(crossing);
        }
    }
    return successor;
}

/* The end of the last minimum before arc `best`, or NAN if one of them never ends. */
static double find_spinodal(const GPtrArray *arcs, guint best)
{
    double end = 0;
    for (guint i = 0; i < best; i++) {
        const SpnArc *arc = arcs->pdata[i];
        if (arc->minimum)
            end = fmax(end, spn_arc_end(arc));
    }
    return isinf(end) ? NAN : end;
}

void spn_solution_find_transitions(SpnSolution *solution)
{
    double *transitions = solution->info.transitions;
    guint best = 0;
    double alpha = 0;
    for (guint held = 0; held < solution->arcs->len;) {
        SpnArc *holder = solution->arcs->pdata[held];
        bool jump = false;
        best = held;
        holder->stable_from = alpha;
        held = find_successor(solution->arcs, held, &alpha, &jump);
        holder->stable_to = alpha;
        if (jump)
            transitions[SPN_ALPHA_C] = alpha;
    }
    double onset = spn_arc_start(solution->arcs->pdata[best]);
    if (onset > 0)
        transitions[SPN_ALPHA_ONSET] = onset;
    if (!isnan(transitions[SPN_ALPHA_C]))
        transitions[SPN_ALPHA_S] = find_spinodal(solution->arcs, best);
}

void spn_solution_move_alpha_c(SpnSolution *solution, double alpha_c)
{
    solution->info.transitions[SPN_ALPHA_C] = alpha_c;
    /* The poor branch may have ended without any crossing. */
    solution->info.transitions[SPN_ALPHA_S] =
        find_spinodal(solution->arcs, solution->arcs->len - 1);
    for (guint i = 0; i < solution->arcs->len; i++) {
        SpnArc *arc = solution->arcs->pdata[i];
        if (arc->branch == SPN_BRANCH_PERFECT)
            arc->stable_from = alpha_c;
        else if (arc->stable_from < alpha_c)
            arc->stable_to = fmin(arc->stable_to, alpha_c);
        else
            arc->stable_from = arc->stable_to = INFINITY;
    }
}
