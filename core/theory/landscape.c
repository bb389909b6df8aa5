/* The free energy along the path of all stationary points. Each of them is stationary at its own
 * alpha, so at any one alpha the extrema along the path are the states. */
#include "core/theory/solver.h"

#include <math.h>

/* For the smallest fully connected committees R first dips a little along the path. */
static guint find_path_start(const GArray *path)
{
    guint start = 0;
    for (guint i = 1; i < path->len; i++)
        if (spn_points_at(path, i)->overlap < spn_points_at(path, start)->overlap)
            start = i;
    return start;
}

static void insert_state(GArray *points, const SpnPoint *state)
{
    guint place = 0;
    while (place < points->len && spn_points_at(points, place)->overlap < state->overlap)
        place++;
    g_array_insert_vals(points, place, state, 1);
}

/* Keeps R strictly rising. Of the points that round to R = 1, the last is the teacher. */
static GArray *project(const GArray *points)
{
    GArray *landscape = g_array_sized_new(FALSE, FALSE, sizeof(SpnLandscapePoint), points->len);
    double reached = -1;
    for (guint i = 0; i < points->len; i++) {
        const SpnPoint *point = spn_points_at(points, i);
        SpnLandscapePoint next = {point->overlap, -point->weight_term, -point->example_term};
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
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(SpnPoint));
    if (!solution->path)
        return project(points);
    if (solution->plateau)
        spn_solution_cut_plateau(solution, alpha, points);
    double start = points->len ? spn_points_last(points)->overlap : -1;
    for (guint i = find_path_start(solution->path); i < solution->path->len; i++)
        if (spn_points_at(solution->path, i)->overlap > start)
            g_array_append_vals(points, spn_points_at(solution->path, i), 1);

    for (guint i = 0; i < solution->arcs->len; i++) {
        const SpnArc *arc = solution->arcs->pdata[i];
        if (!arc->curve.at || !spn_arc_covers(arc, alpha))
            continue;
        SpnPoint state = spn_arc_point(arc, alpha, false);
        if (state.overlap > start)
            insert_state(points, &state);
    }
    return project(points);
}
