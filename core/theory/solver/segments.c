/* Cuts the branches of a solution into segments of one stability and validity, for drawing. */
#include "core/theory/solver/solver.h"

#include <math.h>

/* Where the segment that starts at `from` ends. */
static double next_cut(const SpnSolvedBranch *branch, double from)
{
    double cut = fmin(spn_branch_end(branch), SPN_MAX_ALPHA);
    if (branch->stable_from > from)
        cut = fmin(cut, branch->stable_from);
    if (branch->stable_to > from)
        cut = fmin(cut, branch->stable_to);
    for (guint i = 0; i < branch->validity_changes->len; i++)
        if (g_array_index(branch->validity_changes, double, i) > from)
            cut = fmin(cut, g_array_index(branch->validity_changes, double, i));
    return cut;
}

static SpnSegment cut_segment(const SpnSolvedBranch *branch, const SpnTheoryPoint *from,
                              const SpnTheoryPoint *to)
{
    const double middle = (from->alpha + to->alpha) / 2;
    SpnSegment segment = {g_new(SpnState, branch->points->len + 2), 0};
    segment.states[segment.count++] = spn_branch_state(branch, from, middle);
    for (guint i = 0; i < branch->points->len; i++) {
        const SpnTheoryPoint *point = spn_points_at(branch->points, i);
        if (point->alpha > from->alpha && point->alpha < to->alpha)
            segment.states[segment.count++] = spn_branch_state(branch, point, middle);
    }
    segment.states[segment.count++] = spn_branch_state(branch, to, middle);
    return segment;
}

void spn_solution_cut_segments(SpnSolution *solution)
{
    for (guint i = 0; i < solution->branches->len; i++) {
        const SpnSolvedBranch *branch = solution->branches->pdata[i];
        SpnTheoryPoint from = *spn_points_at(branch->points, 0);
        for (double cut; (cut = next_cut(branch, from.alpha)) > from.alpha;) {
            SpnTheoryPoint to = spn_branch_point(branch, cut, true);
            to.alpha = cut;
            SpnSegment segment = cut_segment(branch, &from, &to);
            g_array_append_val(solution->segments, segment);
            from = to;
        }
    }
    solution->info.segments = (const SpnSegment *)solution->segments->data;
    solution->info.segment_count = (int)solution->segments->len;
}
