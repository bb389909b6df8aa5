/* Cuts the arcs of a solution into segments of one stability and validity, for drawing. */
#include "core/theory/solver/solver.h"

#include <math.h>

/* Where the segment that starts at `from` ends. */
static double next_cut(const SpnArc *arc, double from)
{
    double cut = fmin(spn_arc_end(arc), SPN_MAX_ALPHA);
    if (arc->stable_from > from)
        cut = fmin(cut, arc->stable_from);
    if (arc->stable_to > from)
        cut = fmin(cut, arc->stable_to);
    for (guint i = 0; i < arc->flips->len; i++)
        if (g_array_index(arc->flips, double, i) > from)
            cut = fmin(cut, g_array_index(arc->flips, double, i));
    return cut;
}

static void append_state(GArray *states, const SpnArc *arc, const SpnTheoryPoint *point,
                         double middle)
{
    SpnState state = spn_arc_state(arc, point, middle);
    g_array_append_val(states, state);
}

static SpnSegment cut_stretch(const SpnArc *arc, const SpnTheoryPoint *from,
                              const SpnTheoryPoint *to)
{
    double middle = (from->alpha + to->alpha) / 2;
    GArray *states = g_array_new(FALSE, FALSE, sizeof(SpnState));
    append_state(states, arc, from, middle);
    for (guint i = 0; i < arc->points->len; i++) {
        const SpnTheoryPoint *point = spn_points_at(arc->points, i);
        if (point->alpha > from->alpha && point->alpha < to->alpha)
            append_state(states, arc, point, middle);
    }
    append_state(states, arc, to, middle);
    int count = (int)states->len;
    return (SpnSegment){(SpnState *)g_array_free(states, FALSE), count};
}

void spn_solution_cut_segments(SpnSolution *solution)
{
    for (guint i = 0; i < solution->arcs->len; i++) {
        const SpnArc *arc = solution->arcs->pdata[i];
        SpnTheoryPoint from = *spn_points_at(arc->points, 0);
        for (double cut; (cut = next_cut(arc, from.alpha)) > from.alpha;) {
            SpnTheoryPoint to = spn_arc_point(arc, cut, true);
            to.alpha = cut;
            SpnSegment segment = cut_stretch(arc, &from, &to);
            g_array_append_val(solution->segments, segment);
            from = to;
        }
    }
    solution->info.segments = (const SpnSegment *)solution->segments->data;
    solution->info.segment_count = (int)solution->segments->len;
}
