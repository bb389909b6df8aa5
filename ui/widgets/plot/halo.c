#include "ui/widgets/plot/halo.h"

#include "ui/plot/paint/path.h"

static void trace_box(cairo_t *cr, SpnBox box)
{
    cairo_rectangle(cr, box.left, box.top, spn_box_width(box), spn_box_height(box));
}

static void trace_path(cairo_t *cr, GArray *path)
{
    const SpnPoint *points = spn_path_points(path);
    cairo_new_sub_path(cr);
    for (guint i = 0; i < path->len; i++)
        if (isnan(points[i].x))
            cairo_new_sub_path(cr);
        else
            cairo_line_to(cr, points[i].x, points[i].y);
    g_array_unref(path);
}

static void trace_datum(cairo_t *cr, const SpnFrame *frame, const SpnMark *mark, SpnDatum datum,
                        double radius)
{
    const SpnPoint at = spn_frame_locate(frame, datum.x, datum.y);
    SpnBox box;
    if (mark->kind == SPN_MARK_X_RULE || mark->kind == SPN_MARK_Y_RULE) {
        if (spn_frame_rule(frame, mark->kind, datum, &box))
            trace_box(cr, box);
    } else if (mark->kind != SPN_MARK_SERIES) {
        box = spn_frame_block(frame, mark->kind, datum);
        if (!spn_box_is_empty(box))
            trace_box(cr, box);
    } else if (spn_frame_shows(frame, at)) {
        cairo_new_sub_path(cr);
        cairo_arc(cr, at.x, at.y, radius, 0, 2 * G_PI);
    }
}

static void trace_mark(cairo_t *cr, const SpnFrame *frame, const SpnMark *mark, double radius)
{
    const double tolerance = 0.5;
    if (mark->kind == SPN_MARK_AREA) {
        trace_path(cr, spn_path_of_area(frame, mark, tolerance));
        cairo_close_path(cr);
    } else if (mark->kind == SPN_MARK_SERIES && mark->pen.marker == SPN_MARKER_NONE) {
        trace_path(cr, spn_path_of_line(frame, mark, tolerance));
    } else if (mark->kind != SPN_MARK_LABEL && mark->kind != SPN_MARK_WORDS) {
        for (guint i = 0; i < mark->data->len; i++)
            trace_datum(cr, frame, mark, spn_mark_datum(mark, i), radius);
    }
}

void spn_halo_draw(cairo_t *cr, const SpnFigure *figure, const SpnFrame *frame,
                   const SpnStyle *style, const SpnPart *part)
{
    const bool boxed = !spn_box_is_empty(part->box);
    if (boxed)
        trace_box(cr, spn_box_grown(part->box, 2));
    for (guint i = 0; i < figure->marks->len && part->mark && !boxed; i++) {
        const SpnMark *mark = figure->marks->pdata[i];
        if (spn_mark_is_named(mark) && spn_marks_are_alike(mark, part->mark))
            trace_mark(cr, frame, mark, 0.6 * style->marker_size);
    }
    const SpnColour ink = spn_style_ink(style, SPN_INK_PURPLE);
    cairo_set_source_rgba(cr, ink.red, ink.green, ink.blue, 0.5);
    cairo_set_line_width(cr, (boxed ? 0.4 : 1) * style->marker_size);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(cr);
}
