/* The free-energy landscape, beta f(R) = -(G_S + alpha G_E), along the curve of all stationary
 * points. Each of them is stationary at its own alpha, so at any one alpha the extrema along the
 * curve are the states. */
#include "core/theory/solver/solver.h"

#include <math.h>

static void insert_state(GArray *points, const SpnTheoryPoint *state)
{
    guint place = 0;
    while (place < points->len && spn_points_at(points, place)->overlap < state->overlap)
        place++;
    g_array_insert_vals(points, place, state, 1);
}

/* Keeps R strictly rising. Of the points that round to R = 1, the last is the teacher. */
GArray *spn_landscape_project(const GArray *points)
{
    GArray *landscape = g_array_sized_new(FALSE, FALSE, sizeof(SpnLandscapePoint), points->len);
    double reached = -1;
    for (guint i = 0; i < points->len; i++) {
        const SpnTheoryPoint *point = spn_points_at(points, i);
        SpnLandscapePoint next = {point->overlap, -point->entropic_term, -point->energetic_term,
                                  point->eps_t};
        if (next.overlap > reached)
            g_array_append_val(landscape, next);
        else if (next.overlap == 1)
            g_array_index(landscape, SpnLandscapePoint, landscape->len - 1) = next;
        reached = fmax(reached, next.overlap);
    }
    return landscape;
}

GArray *spn_solution_landscape(const SpnSolution *solution, double alpha)
{
    if (solution->landscape)
        return solution->landscape(solution, alpha);
    if (!solution->path)
        return g_array_new(FALSE, FALSE, sizeof(SpnLandscapePoint));

    g_autoptr(GArray) points = spn_solution_path(solution, alpha);
    return spn_landscape_project(points);
}

GArray *spn_solution_path(const SpnSolution *solution, double alpha)
{
    GArray *points = g_array_copy(solution->path);
    for (guint i = 0; i < solution->branches->len; i++) {
        const SpnSolvedBranch *branch = solution->branches->pdata[i];
        if (!branch->curve.at || branch->kind == SPN_BRANCH_GLASS ||
            !spn_branch_covers(branch, alpha))
            continue;
        SpnTheoryPoint state = spn_branch_point(branch, alpha, false);
        insert_state(points, &state);
    }
    return points;
}
