#include "core/theory/full/replica/solve.h"

#include <math.h>

/* Scales the heights from the point `first` on, so that the point `last` has its true one. */
static void anchor(GArray *points, guint first, guint last, double true_height)
{
    const double base = spn_points_at(points, first)->entropic_term;
    const double scale = (true_height - base) / (spn_points_at(points, last)->entropic_term - base);
    for (guint i = first; i < points->len && scale > 0 && isfinite(scale); i++)
        spn_points_at(points, i)->entropic_term =
            base + scale * (spn_points_at(points, i)->entropic_term - base);
}

/* The plateau branch up to its state, and then the curve of the specialised stationary points.
 * Along that curve d(-beta f)/dR = (dG_S/dR)(1 - alpha/alpha'), where alpha' is the point's own
 * alpha. This is integrated, and scaled so that it meets each state at its true height. */
GArray *spn_spherical_committee_landscape(const SpnSolution *solution, double alpha)
{
    const SpnSolvedBranch *plateau = solution->branches->pdata[0];
    const SpnTheoryPoint rest = spn_branch_point(plateau, alpha, true);
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(SpnTheoryPoint));
    for (const SpnTheoryPoint *point = spn_points_at(plateau->points, 0); point->alpha < rest.alpha;
         point++)
        g_array_append_vals(points, point, 1);
    SpnTheoryPoint reached = {.overlap = rest.overlap,
                              .entropic_term = spn_point_log_z(&rest, alpha)};
    g_array_append_val(points, reached);

    g_autoptr(GArray) path = spn_solution_path(solution, alpha),
                      anchors = g_array_new(FALSE, FALSE, sizeof(guint));
    const double onset = solution->info.transitions[SPN_ALPHA_ONSET],
                 start = spn_points_at(path, 0)->overlap;
    const double shift = fmin(rest.overlap - spn_branch_point(plateau, onset, false).overlap, 0);
    const guint first = points->len - 1;
    for (guint i = 1; i < path->len; i++) {
        const SpnTheoryPoint *point = spn_points_at(path, i), *before = point - 1;
        const double across = ((point->overlap + before->overlap) / 2 - start) / (1 - start);
        reached.overlap = point->overlap + shift * (1 - across);
        reached.entropic_term += (point->overlap - before->overlap) * across / (1 - across) / 2 *
                                 (2 * alpha / (point->alpha + before->alpha) - 1);
        g_array_append_val(points, reached);
        if (point->alpha == alpha)
            g_array_append_val(anchors, i);
    }
    for (guint i = 0, from = first; i < anchors->len; i++) {
        const guint state = g_array_index(anchors, guint, i);
        anchor(points, from, first + state, spn_point_log_z(spn_points_at(path, state), alpha));
        from = first + state;
    }
    return spn_landscape_project(points);
}
