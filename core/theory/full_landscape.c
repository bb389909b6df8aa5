/* The fully connected landscape from R = 0 to beyond the barrier. At small Delta the stationary
 * points differ mostly in how alike their units are, so a cut through them would be far too high.
 * There the states are joined by monotonic bridges, up to an anchor at which the path of points
 * resumes. */
#include "core/theory/solver.h"

#include <math.h>

enum { BRIDGE_POINTS = 40 };

/* Past the barrier the path resumes once it has made this share of its descent. */
static const double BRIDGED_DESCENT = 0.25;

typedef struct {
    const SpnSolution *solution;
    double alpha;
    SpnPoint plateau;
} Cut;

static double height(const Cut *cut, const SpnPoint *point)
{
    return -spn_point_log_z(point, cut->alpha);
}

/* The entropy lost by specialising from the plateau to `overlap`, as if that moved Delta alone. It
 * is what the free energy rises by at first. */
static double entropy_cost(const Cut *cut, double overlap)
{
    double delta = fmin((overlap - cut->plateau.overlap) / (1 - cut->plateau.overlap), 1 - 1e-15);
    double spherical = -log1p(-delta * delta) / 2;
    return cut->solution->info.machine.weights == SPN_SPHERICAL ? spherical
                                                                : delta * atanh(delta) - spherical;
}

/* The slope of the free energy against the entropy cost. */
static double chord(const Cut *cut, const SpnPoint *a, const SpnPoint *b)
{
    return (height(cut, b) - height(cut, a)) /
           (entropy_cost(cut, b->overlap) - entropy_cost(cut, a->overlap));
}

/* The symmetric states of smaller alpha. With binary weights their R overshoots a little, so each
 * is placed by the distance that R has travelled. */
static void append_wall(GArray *points, const Cut *cut)
{
    const GArray *symmetric = cut->solution->plateau;
    for (guint i = 0; i < symmetric->len && spn_points_at(symmetric, i)->alpha < cut->alpha; i++)
        g_array_append_vals(points, spn_points_at(symmetric, i), 1);
    g_array_append_val(points, cut->plateau);
    double travelled = 0, before = 0;
    for (guint i = 0; i < points->len; i++) {
        SpnPoint *point = spn_points_at(points, i);
        travelled += fabs(point->overlap - before);
        before = point->overlap;
        point->overlap = travelled;
    }
    for (guint i = 0; travelled > 0 && i < points->len; i++)
        spn_points_at(points, i)->overlap *= cut->plateau.overlap / travelled;
}

/* A cubic in the entropy cost from the last point on. Its slopes are limited to keep it monotonic.
 */
static void append_bridge(GArray *points, const Cut *cut, const SpnPoint *to, double first_slope,
                          double last_slope)
{
    SpnPoint from = *spn_points_last(points);
    double start = entropy_cost(cut, from.overlap), span = entropy_cost(cut, to->overlap) - start;
    double first = fmin(fmax(first_slope / chord(cut, &from, to), 0), 3); /* 0 for NAN */
    double last = fmin(fmax(last_slope / chord(cut, &from, to), 0), 3);
    for (int i = 1; i < BRIDGE_POINTS && span > 0; i++) {
        double overlap =
            from.overlap + (to->overlap - from.overlap) * sin(M_PI_2 * i / BRIDGE_POINTS);
        double s = (entropy_cost(cut, overlap) - start) / span;
        double share = s * s * (3 - 2 * s) + s * (1 - s) * (first * (1 - s) - last * s);
        SpnPoint point = spn_point_mix(&from, to, share);
        point.overlap = overlap;
        g_array_append_val(points, point);
    }
    g_array_append_vals(points, to, 1);
}

/* Climbs to the last barrier, or to where it will be born. At small alpha the binary barrier is a
 * thin cusp at R = 1, and the path is good well before it. True if the path goes on climbing. */
static bool append_ascent(GArray *points, const Cut *cut)
{
    const GPtrArray *arcs = cut->solution->arcs;
    double alpha = fmax(cut->alpha, cut->solution->info.transitions[SPN_ALPHA_C] / 2);
    for (guint i = arcs->len; i-- > 0;) {
        const SpnArc *arc = arcs->pdata[i];
        if (arc->branch != SPN_BRANCH_BARRIER || alpha > spn_arc_end(arc))
            continue;
        SpnPoint top = spn_arc_point(arc, alpha, false);
        SpnPoint before = spn_arc_point(arc, 1.001 * top.alpha, false);
        bool climbing = top.alpha > cut->alpha;
        if (top.overlap > cut->plateau.overlap)
            append_bridge(points, cut, &top, 1, climbing ? chord(cut, &before, &top) : 0);
        return climbing;
    }
    return false;
}

static void append_descent(GArray *points, const Cut *cut)
{
    const GArray *path = cut->solution->path;
    SpnPoint top = *spn_points_last(points);
    double drop = 0;
    for (guint i = 0; i < path->len; i++)
        if (spn_points_at(path, i)->overlap > top.overlap)
            drop = fmax(drop, height(cut, &top) - height(cut, spn_points_at(path, i)));
    for (guint i = 1; drop > 0 && i < path->len; i++) {
        const SpnPoint *point = spn_points_at(path, i);
        if (point->overlap > top.overlap &&
            height(cut, point) < height(cut, &top) - BRIDGED_DESCENT * drop) {
            append_bridge(points, cut, point, 0, chord(cut, point - 1, point));
            return;
        }
    }
}

void spn_solution_cut_plateau(const SpnSolution *solution, double alpha, GArray *points)
{
    /* The first arc is the symmetric minimum; past its spinodal the second goes on, unstable. */
    const SpnArc *arc = solution->arcs->pdata[!spn_arc_covers(solution->arcs->pdata[0], alpha)];
    Cut cut = {solution, alpha, spn_arc_point(arc, alpha, false)};
    append_wall(points, &cut);
    if (!append_ascent(points, &cut))
        append_descent(points, &cut);
}
