/* The free energy along the path of all stationary points. Each of them is stationary at its own
 * alpha, so at any one alpha the extrema along the path are the states. */
#include "core/theory/solver.h"

#include <math.h>

static SpnLandscapePoint project(const SpnPoint *point)
{
    return (SpnLandscapePoint){point->overlap, -point->weight_term, -point->example_term};
}

/* Keeps R strictly rising; near R = 1 several points round to one overlap. */
static void append_rising(GArray *landscape, const SpnPoint *point)
{
    SpnLandscapePoint next = project(point);
    if (landscape->len == 0 ||
        next.overlap > g_array_index(landscape, SpnLandscapePoint, landscape->len - 1).overlap)
        g_array_append_val(landscape, next);
}

static void insert_state(GArray *landscape, const SpnPoint *state)
{
    SpnLandscapePoint point = project(state);
    for (guint i = 0; i < landscape->len; i++) {
        double overlap = g_array_index(landscape, SpnLandscapePoint, i).overlap;
        if (overlap > point.overlap)
            g_array_insert_val(landscape, i, point);
        if (overlap >= point.overlap)
            return;
    }
}

GArray *spn_solution_landscape(const SpnSolution *solution, double alpha)
{
    GArray *landscape = g_array_new(FALSE, FALSE, sizeof(SpnLandscapePoint));
    if (!solution->path)
        return landscape;
    for (guint i = 0; i < solution->path->len; i++)
        append_rising(landscape, spn_points_at(solution->path, i));
    for (guint i = 0; i < solution->arcs->len; i++) {
        const SpnArc *arc = solution->arcs->pdata[i];
        if (arc->curve.at && spn_arc_covers(arc, alpha)) {
            SpnPoint state = spn_arc_point(arc, alpha, false);
            insert_state(landscape, &state);
        }
    }
    return landscape;
}
