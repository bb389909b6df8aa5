/* The phase transitions: which branch has the lowest free energy at each alpha. */
#include "core/theory/solver/solver.h"

#include <math.h>

/* -beta f at `point`, less that of the branch `candidate` at the same alpha. Beyond its ends a
 * branch is continued with the order parameters of its end point, which is never lower in f. */
static double log_z_difference(const SpnTheoryPoint *point, const void *candidate)
{
    SpnTheoryPoint other = spn_branch_point(candidate, point->alpha, true);
    return spn_point_log_z(point, point->alpha) - spn_point_log_z(&other, point->alpha);
}

/* The first alpha above `from` at which the free energies of the two branches are equal, or NAN. */
static double find_crossing(const SpnSolvedBranch *current, const SpnSolvedBranch *candidate,
                            double from)
{
    double low = fmax(from, spn_branch_start(candidate));
    double high = fmin(spn_branch_end(current), spn_branch_end(candidate));
    if (low >= high)
        return NAN;
    /* Search along the curved branch, since a flat one costs nothing to look up. */
    const SpnSolvedBranch *searched = candidate->curve.at ? candidate : current;
    const SpnSolvedBranch *other = searched == candidate ? current : candidate;
    for (guint index = 0; index < searched->points->len;) {
        double alpha = spn_branch_next_zero(searched, log_z_difference, other, &index);
        if (alpha >= low && alpha <= high)
            return alpha;
    }
    return NAN;
}

/* The later branch that becomes stable after branch `index_now`, and at which alpha. `*jump` is set
 * if the transition is of first order, where free energies cross. */
static guint find_successor(const GPtrArray *branches, guint index_now, double *alpha, bool *jump)
{
    const SpnSolvedBranch *current = branches->pdata[index_now];
    guint successor = branches->len;
    *alpha = INFINITY;
    for (guint i = index_now + 1; i < branches->len; i++) {
        const SpnSolvedBranch *candidate = branches->pdata[i];
        if (!candidate->minimum || candidate->kind == SPN_BRANCH_MEMORISING)
            continue;
        double crossing = find_crossing(current, candidate, current->stable_from);
        double end = spn_branch_covers(candidate, spn_branch_end(current)) ? spn_branch_end(current)
                                                                           : INFINITY;
        if (fmin(crossing, end) < *alpha) {
            successor = i;
            *alpha = fmin(crossing, end);
            *jump = !isnan(crossing);
        }
    }
    return successor;
}

/* The end of the last minimum before branch `best`, or NAN if one of them never ends. */
static double find_spinodal(const GPtrArray *branches, guint best)
{
    double end = 0;
    for (guint i = 0; i < best; i++) {
        const SpnSolvedBranch *branch = branches->pdata[i];
        if (branch->minimum)
            end = fmax(end, spn_branch_end(branch));
    }
    return isinf(end) ? NAN : end;
}

void spn_solution_find_transitions(SpnSolution *solution)
{
    double *transitions = solution->info.transitions;
    guint best = 0;
    double alpha = 0;
    for (guint index_now = 0; index_now < solution->branches->len;) {
        SpnSolvedBranch *current = solution->branches->pdata[index_now];
        bool jump = false;
        best = index_now;
        current->stable_from = alpha;
        index_now = find_successor(solution->branches, index_now, &alpha, &jump);
        current->stable_to = alpha;
        if (jump)
            transitions[SPN_ALPHA_C] = alpha;
    }
    double onset = spn_branch_start(solution->branches->pdata[best]);
    if (onset > 0)
        transitions[SPN_ALPHA_ONSET] = onset;
    if (!isnan(transitions[SPN_ALPHA_C]))
        transitions[SPN_ALPHA_S] = find_spinodal(solution->branches, best);
}

void spn_solution_move_alpha_c(SpnSolution *solution, double alpha_c)
{
    solution->info.transitions[SPN_ALPHA_C] = alpha_c;
    /* The poor branch may have ended without any crossing. */
    solution->info.transitions[SPN_ALPHA_S] =
        find_spinodal(solution->branches, solution->branches->len - 1);
    for (guint i = 0; i < solution->branches->len; i++) {
        SpnSolvedBranch *branch = solution->branches->pdata[i];
        if (branch->kind == SPN_BRANCH_PERFECT)
            branch->stable_from = alpha_c;
        else if (branch->stable_from < alpha_c)
            branch->stable_to = fmin(branch->stable_to, alpha_c);
        else
            branch->stable_from = branch->stable_to = INFINITY;
    }
}
