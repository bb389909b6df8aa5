/* Where the states and the transitions of a solution are valid. */
#include "core/theory/solver/solver.h"

#include <math.h>

/* Values of alpha that agree this closely are one and the same, found in two ways. */
static const double COINCIDENCE = 1e-7;

static bool coincide(double a, double b)
{
    return fabs(a / b - 1) < COINCIDENCE;
}

static double entropy(const SpnTheoryPoint *point, const void *info)
{
    return spn_point_entropy(point, ((const SpnSolutionInfo *)info)->query.temperature);
}

/* 1 - alpha chi W, which changes sign on the de Almeida-Thouless line. See theories/replica.c. */
static double replicon_eigenvalue(const SpnTheoryPoint *point, G_GNUC_UNUSED const void *info)
{
    return 1 - point->alpha * point->replicon;
}

/* A barrier starts with a straight line from the teacher, which says nothing of its validity. */
static guint first_solved_point(const SpnSolvedBranch *branch)
{
    guint index = 0;
    while (!branch->minimum && branch->curve.at && spn_branch_start(branch) == 0 &&
           index + 1 < branch->points->len && isnan(spn_points_at(branch->points, index)->t))
        index++;
    return index;
}

/* Marks the states at which `measure` is negative. Returns where it first turns so, or NAN. */
static double invalidate_negative(SpnSolvedBranch *branch, SpnMeasure measure,
                                  const SpnSolutionInfo *info)
{
    guint index = first_solved_point(branch);
    bool negative = measure(spn_points_at(branch->points, index), info) < 0;
    double first = NAN;
    for (double from = -INFINITY; from < INFINITY; negative = !negative) {
        double to = fmin(spn_branch_next_zero(branch, measure, info, &index), INFINITY);
        if (coincide(to, info->transitions[SPN_ALPHA_C]))
            to = info->transitions[SPN_ALPHA_C];
        if (negative)
            spn_branch_invalidate(branch, from, to);
        if (negative && isfinite(from))
            first = fmin(first, from);
        from = to;
    }
    return first;
}

double spn_solution_check_entropy(SpnSolution *solution)
{
    double zero = NAN;
    for (guint i = 0; i < solution->branches->len; i++) {
        SpnSolvedBranch *branch = solution->branches->pdata[i];
        if (branch->kind == SPN_BRANCH_PERFECT)
            continue;
        const double first = invalidate_negative(branch, entropy, &solution->info);
        zero = branch->minimum ? fmin(zero, first) : zero;
    }
    return zero;
}

void spn_branch_check_replicon(SpnSolvedBranch *branch, const SpnSolutionInfo *info)
{
    invalidate_negative(branch, replicon_eigenvalue, info);
}

/* False if a minimum begins, ends, wins or loses at `alpha`, and is not valid on that side. */
static bool is_valid_at(const SpnSolvedBranch *branch, SpnTransition transition, double alpha)
{
    const bool ends = coincide(alpha, spn_branch_end(branch)) || alpha == branch->stable_to ||
                      (transition == SPN_ALPHA_ZERO_ENTROPY && spn_branch_covers(branch, alpha));
    const bool begins = coincide(alpha, spn_branch_start(branch)) || alpha == branch->stable_from;
    return !branch->minimum || !(ends || begins) ||
           spn_branch_is_valid(branch, alpha * (ends ? 1 - COINCIDENCE : 1 + COINCIDENCE));
}

void spn_solution_check_transitions(SpnSolution *solution)
{
    SpnSolutionInfo *info = &solution->info;
    for (SpnTransition transition = 0; transition < SPN_TRANSITION_COUNT; transition++) {
        bool *valid = &info->transition_valid[transition];
        *valid = info->valid && !isnan(info->transitions[transition]);
        for (guint i = 0; i < solution->branches->len; i++)
            *valid &= is_valid_at(solution->branches->pdata[i], transition,
                                  info->transitions[transition]);
    }
    info->transition_valid[SPN_ALPHA_C] |= solution->exact_alpha_c;
    /* A capacity does not rest on the states beyond it. */
    info->transition_valid[SPN_ALPHA_CAPACITY] = !isnan(info->transitions[SPN_ALPHA_CAPACITY]);
}
