/* The free energy along the path of all stationary points. Each of them is stationary at its own
 * alpha, so at any one alpha the extrema along the path are the states. */
#include "core/theory/solver.h"

#include <math.h>

enum { BRIDGE_POINTS = 48 };

/* Where the plateau is a maximum, the bridge from it spans at least this much of R. */
static const double LEAST_BRIDGE = 0.1;

static SpnLandscapePoint project(const SpnPoint *point)
{
    return (SpnLandscapePoint){point->overlap, -point->weight_term, -point->example_term};
}

static double height(const SpnPoint *point, double alpha)
{
    return -spn_point_log_z(point, alpha);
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
    guint place = 0;
    while (place < landscape->len &&
           g_array_index(landscape, SpnLandscapePoint, place).overlap < point.overlap)
        place++;
    if (place == landscape->len ||
        g_array_index(landscape, SpnLandscapePoint, place).overlap > point.overlap)
        g_array_insert_val(landscape, place, point);
}

/* The lowest symmetric state. */
static SpnPoint find_plateau(const SpnSolution *solution, double alpha)
{
    SpnPoint lowest = *spn_points_last(solution->plateau);
    double least = INFINITY;
    for (guint i = 0; i < solution->arcs->len; i++) {
        const SpnArc *arc = solution->arcs->pdata[i];
        if (arc->branch != SPN_BRANCH_SYMMETRIC || !spn_arc_covers(arc, alpha))
            continue;
        SpnPoint state = spn_arc_point(arc, alpha, false);
        if (height(&state, alpha) < least) {
            least = height(&state, alpha);
            lowest = state;
        }
    }
    return lowest;
}

/* Where the path takes over from the bridge: the last barrier, else the place where the specialised
 * state will be born, else well down the slope from an unstable plateau. */
static SpnPoint find_anchor(const SpnSolution *solution, const SpnPoint *plateau, double alpha)
{
    for (guint i = solution->arcs->len; i-- > 0;) {
        const SpnArc *arc = solution->arcs->pdata[i];
        if (arc->branch == SPN_BRANCH_SYMMETRIC)
            break;
        if (arc->branch != SPN_BRANCH_BARRIER || alpha > spn_arc_end(arc))
            continue;
        SpnPoint barrier = spn_arc_point(arc, alpha, false);
        if (barrier.overlap > plateau->overlap)
            return barrier;
    }
    const SpnPoint *point = spn_points_at(solution->path, 0);
    while (point < spn_points_last(solution->path) &&
           (point->overlap < plateau->overlap + LEAST_BRIDGE ||
            height(point, alpha) > height(plateau, alpha)))
        point++;
    return *point;
}

/* The entropy lost by specialising from the plateau to `overlap`, as if that moved Delta alone. */
static double entropy_cost(SpnWeights weights, const SpnPoint *plateau, double overlap)
{
    double delta = fmin((overlap - plateau->overlap) / (1 - plateau->overlap), 1 - 1e-15);
    double spherical = -log1p(-delta * delta) / 2;
    return weights == SPN_SPHERICAL ? spherical : delta * atanh(delta) - spherical;
}

/* Between the two, every stationary point belongs to a far larger alpha, and its free energy here
 * would be far too high. So they are joined by a monotonic cubic in the entropy cost, which is what
 * the free energy rises by at first. */
static void append_bridge(GArray *landscape, SpnWeights weights, const SpnPoint *plateau,
                          const SpnPoint *anchor, double alpha)
{
    double cost = entropy_cost(weights, plateau, anchor->overlap);
    double rise = height(anchor, alpha) - height(plateau, alpha);
    double first_slope = rise > 0 ? fmin(cost / rise, 3) : 1;
    double last_slope = anchor->alpha > alpha ? 1 - alpha / anchor->alpha : rise < 0 ? 1.5 : 0;
    if (weights == SPN_BINARY && rise > 0) /* the barrier is a thin cusp at small alpha */
        last_slope = CLAMP(3 - 2 * first_slope, 0, 1) * pow(anchor->overlap, 20);
    for (int i = 1; i < BRIDGE_POINTS; i++) {
        double overlap = plateau->overlap +
                         (anchor->overlap - plateau->overlap) * sin(M_PI_2 * i / BRIDGE_POINTS);
        double s = entropy_cost(weights, plateau, overlap) / cost;
        double share = s * s * (3 - 2 * s) + s * (1 - s) * (first_slope * (1 - s) - last_slope * s);
        SpnPoint point = spn_point_mix(plateau, anchor, share);
        point.overlap = overlap;
        append_rising(landscape, &point);
    }
}

/* The fully connected landscape as far as its anchor, whose overlap it returns. */
static double append_plateau(GArray *landscape, const SpnSolution *solution, double alpha)
{
    SpnPoint plateau = find_plateau(solution, alpha);
    SpnPoint anchor = find_anchor(solution, &plateau, alpha);
    for (guint i = 0; i < solution->plateau->len; i++) {
        const SpnPoint *point = spn_points_at(solution->plateau, i);
        if (point->alpha >= alpha || point->overlap >= plateau.overlap)
            break;
        append_rising(landscape, point);
    }
    append_rising(landscape, &plateau);
    append_bridge(landscape, solution->info.machine.weights, &plateau, &anchor, alpha);
    append_rising(landscape, &anchor);
    return anchor.overlap;
}

GArray *spn_solution_landscape(const SpnSolution *solution, double alpha)
{
    GArray *landscape = g_array_new(FALSE, FALSE, sizeof(SpnLandscapePoint));
    if (!solution->path)
        return landscape;
    double start = solution->plateau ? append_plateau(landscape, solution, alpha) : 0;
    for (guint i = 0; i < solution->path->len; i++)
        append_rising(landscape, spn_points_at(solution->path, i));
    for (guint i = 0; i < solution->arcs->len; i++) {
        const SpnArc *arc = solution->arcs->pdata[i];
        if (!arc->curve.at || !spn_arc_covers(arc, alpha))
            continue;
        SpnPoint state = spn_arc_point(arc, alpha, false);
        if (state.overlap > start)
            insert_state(landscape, &state);
    }
    return landscape;
}
