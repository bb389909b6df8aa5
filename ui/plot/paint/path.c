#include "ui/plot/paint/path.h"

#include <math.h>

static GArray *new_path(guint room)
{
    return g_array_sized_new(false, false, sizeof(SpnPoint), room);
}

static void append(GArray *path, SpnPoint point)
{
    g_array_append_val(path, point);
}

typedef enum { LEFT, TOP, RIGHT, BOTTOM, SIDE_COUNT } Side;

/* Positive on the inner side of the edge. */
static double depth(SpnBox box, Side side, SpnPoint p)
{
    return side == LEFT    ? p.x - box.left
           : side == TOP   ? p.y - box.top
           : side == RIGHT ? box.right - p.x
                           : box.bottom - p.y;
}

static SpnPoint crossing(SpnBox box, Side side, SpnPoint a, SpnPoint b)
{
    double along = depth(box, side, a) / (depth(box, side, a) - depth(box, side, b));
    return (SpnPoint){a.x + along * (b.x - a.x), a.y + along * (b.y - a.y)};
}

static bool cut_segment(SpnBox box, SpnPoint *a, SpnPoint *b)
{
    if (isnan(a->x + a->y + b->x + b->y))
        return false;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        bool a_out = depth(box, side, *a) < 0, b_out = depth(box, side, *b) < 0;
        if (a_out && b_out)
            return false;
        if (a_out)
            *a = crossing(box, side, *a, *b);
        else if (b_out)
            *b = crossing(box, side, *b, *a);
    }
    return true;
}

/* One step of Sutherland and Hodgman's polygon clipping. */
static GArray *cut_polygon(GArray *polygon, SpnBox box, Side side)
{
    GArray *cut = new_path(polygon->len + 4);
    const SpnPoint *points = spn_path_points(polygon);
    for (guint i = 0; i < polygon->len; i++) {
        SpnPoint a = points[i ? i - 1 : polygon->len - 1], b = points[i];
        bool a_in = depth(box, side, a) >= 0, b_in = depth(box, side, b) >= 0;
        if (a_in != b_in)
            append(cut, a_in ? crossing(box, side, a, b) : crossing(box, side, b, a));
        if (b_in)
            append(cut, b);
    }
    g_array_unref(polygon);
    return cut;
}

/* The last point that one straight stroke from points[0] can reach while passing all the points
 * before it, in order, within the tolerance. Each point narrows the wedge of possible slopes,
 * which are measured from the first step's direction. */
static guint straight_reach(const SpnPoint *points, guint count, double tolerance)
{
    SpnPoint heading = {0};
    double least = -INFINITY, most = INFINITY, farthest = 0;
    for (guint i = 1; i < count; i++) {
        double dx = points[i].x - points[0].x, dy = points[i].y - points[0].y;
        if (isnan(dx))
            return MAX(i - 1, 1);
        if (farthest == 0) {
            double length = sqrt(dx * dx + dy * dy);
            if (length <= tolerance)
                continue;
            heading = (SpnPoint){dx / length, dy / length};
        }
        double along = dx * heading.x + dy * heading.y, across = dy * heading.x - dx * heading.y;
        if (along < farthest || across < least * along || across > most * along)
            return i - 1;
        farthest = along;
        least = MAX(least, (across - tolerance) / along);
        most = MIN(most, (across + tolerance) / along);
    }
    return MAX(count - 1, 1);
}

static GArray *thinned(GArray *path, double tolerance)
{
    SpnPoint *points = spn_path_points(path);
    guint kept = 0;
    for (guint i = 0; i < path->len;) {
        guint reach = straight_reach(points + i, path->len - i, tolerance);
        points[kept++] = points[i];
        i += reach;
    }
    return g_array_set_size(path, kept);
}

/* Where many points in a row share a narrow column, only the first, the last and the two extremes
 * can be seen. This bounds the cost of noisy data, which has no straight segments. */
static GArray *without_hidden_points(GArray *path, double column_width)
{
    SpnPoint *points = spn_path_points(path);
    guint kept = 0;
    for (guint first = 0, last = 0; first < path->len; first = ++last) {
        guint top = first, bottom = first;
        while (last + 1 < path->len && fabs(points[last + 1].x - points[first].x) < column_width) {
            last++;
            top = points[last].y < points[top].y ? last : top;
            bottom = points[last].y > points[bottom].y ? last : bottom;
        }
        /* A steep curve fills no column, and is left for the thinning. */
        bool is_noise = last - first >= 4;
        for (guint i = first; i <= last; i++)
            if (!is_noise || i == first || i == last || i == top || i == bottom)
                points[kept++] = points[i];
    }
    return g_array_set_size(path, kept);
}

/* Beyond the break of a logarithmic axis there is only zero, so a line may be there only if both of
 * its ends are. The margin keeps a line that runs along an edge. */
static SpnBox room_for(const SpnFrame *frame, SpnDatum from, SpnDatum to)
{
    SpnFrame open = *frame;
    open.x.zero_offset *= from.x == 0 && to.x == 0;
    open.y.zero_offset *= from.y == 0 && to.y == 0;
    return spn_box_grown(spn_frame_box(&open), 1e-3);
}

GArray *spn_path_of_line(const SpnFrame *frame, const SpnMark *mark, double tolerance)
{
    const bool broken = frame->x.zero_offset != 0 || frame->y.zero_offset != 0;
    SpnBox box = spn_box_grown(spn_frame_box(frame), 1e-3);
    GArray *path = new_path(mark->data->len + 1);
    SpnPoint previous = {NAN, NAN};
    bool is_joined = false;
    for (guint i = 0; i < mark->data->len; i++) {
        SpnDatum datum = spn_mark_datum(mark, i);
        SpnPoint a = previous, b = previous = spn_frame_locate(frame, datum.x, datum.y);
        if (broken && i > 0) {
            box = room_for(frame, spn_mark_datum(mark, i - 1), datum);
            is_joined &= spn_box_contains(box, a);
        }
        bool is_inside = spn_box_contains(box, b);
        if (is_joined && is_inside) {
            append(path, b);
        } else if (cut_segment(box, &a, &b)) {
            if (!is_joined) {
                append(path, (SpnPoint){NAN, NAN});
                append(path, a);
            }
            append(path, b);
            is_joined = is_inside;
        } else {
            is_joined = false;
        }
    }
    return thinned(without_hidden_points(path, 3 * tolerance), tolerance);
}

GArray *spn_path_of_area(const SpnFrame *frame, const SpnMark *mark, double tolerance)
{
    GArray *polygon = g_array_set_size(new_path(mark->data->len), mark->data->len);
    const SpnBox box = spn_frame_range_box(frame), room = spn_box_grown(box, 1e-3);
    SpnPoint *corners = spn_path_points(polygon);
    guint count = 0;
    bool inside = true;
    for (guint i = 0; i < mark->data->len; i++) {
        SpnDatum datum = spn_mark_datum(mark, i);
        SpnPoint point = spn_frame_locate(frame, datum.x, datum.y);
        if (isnan(point.x + point.y))
            continue;
        corners[count++] = point;
        inside &= spn_box_contains(room, point);
    }
    g_array_set_size(polygon, count);
    for (Side side = 0; side < SIDE_COUNT && !inside; side++)
        polygon = cut_polygon(polygon, box, side);
    return thinned(polygon, tolerance);
}
