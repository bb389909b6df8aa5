#include "ui/plot/layout/frame.h"

#include "ui/plot/geometry.h"

#include <math.h>

bool spn_frame_contains(const SpnFrame *frame, double x, double y)
{
    return frame->has_axes && spn_box_contains(spn_frame_box(frame), (SpnPoint){x, y});
}

bool spn_mark_is_named(const SpnMark *mark)
{
    return mark->pen.fade < 1 && mark->data->len > 0 && (mark->text || mark->pen.term);
}

bool spn_mark_is_faint(const SpnMark *mark)
{
    return mark->kind == SPN_MARK_SERIES && mark->pen.marker == SPN_MARKER_NONE &&
           mark->pen.fade > 0.6;
}

bool spn_mark_joins_points(const SpnMark *mark)
{
    return mark->pen.marker != SPN_MARKER_NONE || spn_mark_is_faint(mark);
}

typedef struct {
    const SpnFrame *frame;
    SpnPoint pointer;
    double distance;
    SpnHit hit;
} Search;

/* Of equally near points the last wins, since it is drawn on top. */
static void offer(Search *search, const SpnMark *mark, SpnDatum datum, SpnPoint place)
{
    double distance = hypot(place.x - search->pointer.x, place.y - search->pointer.y);
    if (distance <= search->distance && spn_frame_shows(search->frame, place)) {
        search->distance = distance;
        search->hit = (SpnHit){.mark = mark, .datum = datum};
    }
}

static void search_markers(Search *search, const SpnMark *mark)
{
    if (mark->kind != SPN_MARK_SERIES || mark->pen.marker == SPN_MARKER_NONE)
        return;
    for (guint i = 0; i < mark->data->len; i++) {
        SpnDatum datum = spn_mark_datum(mark, i);
        offer(search, mark, datum, spn_frame_locate(search->frame, datum.x, datum.y));
    }
}

/* Keeps a constant segment exact, which matters for zero on a logarithmic axis. */
static double value_between(const SpnScale *scale, double from, double to, double position)
{
    return from == to ? from : spn_scale_to_value(scale, position);
}

static void search_along(Search *search, const SpnMark *mark)
{
    if (mark->kind != SPN_MARK_SERIES || mark->pen.width <= 0)
        return;
    const SpnFrame *frame = search->frame;
    for (guint i = 1; i < mark->data->len; i++) {
        SpnDatum from = spn_mark_datum(mark, i - 1), to = spn_mark_datum(mark, i);
        SpnPoint a = spn_frame_locate(frame, from.x, from.y);
        SpnPoint b = spn_frame_locate(frame, to.x, to.y);
        double dx = b.x - a.x, dy = b.y - a.y;
        double along = ((search->pointer.x - a.x) * dx + (search->pointer.y - a.y) * dy) /
                       fmax(dx * dx + dy * dy, DBL_MIN);
        along = CLAMP(along, 0, 1);
        SpnPoint place = {a.x + along * dx, a.y + along * dy};
        SpnDatum datum = {value_between(&frame->x, from.x, to.x, place.x),
                          value_between(&frame->y, from.y, to.y, place.y), NAN, NAN};
        if (spn_mark_joins_points(mark))
            datum = along < 0.5 ? from : to;
        offer(search, mark, datum, place);
    }
}

static SpnPoint nearest_in(SpnBox box, SpnPoint point)
{
    return (SpnPoint){CLAMP(point.x, box.left, box.right), CLAMP(point.y, box.top, box.bottom)};
}

static void search_rule(Search *search, const SpnMark *mark)
{
    SpnBox rule;
    for (guint i = 0; i < mark->data->len && mark->pen.width > 0; i++)
        if (spn_frame_rule(search->frame, mark->kind, spn_mark_datum(mark, i), &rule))
            offer(search, mark, spn_mark_datum(mark, i), nearest_in(rule, search->pointer));
}

static void search_lines(Search *search, const SpnMark *mark)
{
    if ((mark->kind == SPN_MARK_X_RULE || mark->kind == SPN_MARK_Y_RULE) && !mark->sliding)
        search_rule(search, mark);
    else if (!spn_mark_is_faint(mark))
        search_along(search, mark);
}

static void search_error_bars(Search *search, const SpnMark *mark)
{
    SpnBox bar;
    for (guint i = 0; i < mark->data->len && mark->kind == SPN_MARK_SERIES; i++)
        if (spn_frame_error_bar(search->frame, spn_mark_datum(mark, i), &bar))
            offer(search, mark, spn_mark_datum(mark, i), nearest_in(bar, search->pointer));
    search->hit.on_error_bar = search->hit.mark != NULL;
}

static void search_bands(Search *search, const SpnMark *mark)
{
    if (mark->sliding)
        search_rule(search, mark);
}

static void search_faint_lines(Search *search, const SpnMark *mark)
{
    if (spn_mark_is_faint(mark))
        search_along(search, mark);
}

static void search_blocks(Search *search, const SpnMark *mark)
{
    if (mark->kind != SPN_MARK_BARS && mark->kind != SPN_MARK_CELLS && mark->kind != SPN_MARK_TILES)
        return;
    for (guint i = 0; i < mark->data->len; i++) {
        SpnDatum datum = spn_mark_datum(mark, i);
        if (spn_box_contains(spn_frame_block(search->frame, mark->kind, datum), search->pointer))
            search->hit = (SpnHit){.mark = mark, .datum = datum};
    }
}

/* A point is inside if a ray from it to the right crosses the outline an odd number of times. */
static void search_areas(Search *search, const SpnMark *mark)
{
    const SpnFrame *frame = search->frame;
    const SpnPoint at = search->pointer;
    if (mark->kind != SPN_MARK_AREA || !spn_box_contains(spn_frame_box(frame), at))
        return;
    bool inside = false;
    SpnPoint a = {NAN, NAN};
    for (guint i = 0, closed = 0; i < mark->data->len + closed; i++) {
        const SpnDatum corner = spn_mark_datum(mark, i % mark->data->len);
        const SpnPoint b = spn_frame_locate(frame, corner.x, corner.y);
        if (isnan(b.x + b.y))
            continue;
        if (isnan(a.x))
            closed = i + 1; /* the walk ends on this first corner again */
        else if ((a.y > at.y) != (b.y > at.y) &&
                 at.x < a.x + (b.x - a.x) * (at.y - a.y) / (b.y - a.y))
            inside = !inside;
        a = b;
    }
    if (inside)
        search->hit = (SpnHit){.mark = mark,
                               .datum = {spn_scale_to_value(&frame->x, at.x),
                                         spn_scale_to_value(&frame->y, at.y), NAN, NAN}};
}

bool spn_frame_pick(const SpnFrame *frame, const SpnFigure *figure, double x, double y,
                    double radius, SpnHit *hit)
{
    static const struct {
        void (*search)(Search *, const SpnMark *);
        double reach; /* as a share of the radius */
    } passes[] = {{search_markers, 0.8}, {search_lines, 0.5}, {search_error_bars, 0.4},
                  {search_bands, 0.8},   {search_lines, 1},   {search_faint_lines, 0.3},
                  {search_blocks, 0},    {search_areas, 0},   {search_faint_lines, 1}};
    const bool drawn = frame->has_axes || (figure->diagram && frame->x.end > frame->x.start);
    for (size_t pass = 0; drawn && pass < G_N_ELEMENTS(passes); pass++) {
        Search search = {frame, {x, y}, .distance = passes[pass].reach * radius};
        for (guint i = 0; i < figure->marks->len; i++)
            if (spn_mark_is_named(figure->marks->pdata[i]))
                passes[pass].search(&search, figure->marks->pdata[i]);
        if (search.hit.mark) {
            *hit = search.hit;
            return true;
        }
    }
    return false;
}
