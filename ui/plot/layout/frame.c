#include "ui/plot/layout/frame.h"

#include "ui/plot/geometry.h"

#include <math.h>

bool spn_frame_contains(const SpnFrame *frame, double x, double y)
{
    return frame->has_axes && spn_box_contains(spn_frame_box(frame), (SpnPoint){x, y});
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
        search->hit = (SpnHit){mark, datum};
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

static void search_line(Search *search, const SpnMark *mark)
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
        offer(search, mark, datum, place);
    }
}

static void search_blocks(Search *search, const SpnMark *mark)
{
    if (mark->kind != SPN_MARK_BARS && mark->kind != SPN_MARK_CELLS)
        return;
    for (guint i = 0; i < mark->data->len; i++) {
        SpnDatum datum = spn_mark_datum(mark, i);
        if (spn_box_contains(spn_frame_block(search->frame, mark->kind, datum), search->pointer))
            search->hit = (SpnHit){mark, datum};
    }
}

bool spn_frame_pick(const SpnFrame *frame, const SpnFigure *figure, double x, double y,
                    double radius, SpnHit *hit)
{
    void (*const passes[])(Search *, const SpnMark *) = {search_markers, search_line,
                                                         search_blocks};
    Search search = {.frame = frame, .pointer = {x, y}, .distance = radius};
    for (size_t pass = 0; frame->has_axes && pass < G_N_ELEMENTS(passes); pass++) {
        for (guint i = 0; i < figure->marks->len; i++) {
            const SpnMark *mark = figure->marks->pdata[i];
            if (mark->text)
                passes[pass](&search, mark);
        }
        if (search.hit.mark) {
            *hit = search.hit;
            return true;
        }
    }
    return false;
}
