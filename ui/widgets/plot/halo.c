#include "ui/widgets/plot/halo.h"

#include "ui/plot/paint/marker.h"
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

/* Of a rule, a block or a marker. It stands clear, so that the mark keeps its colour. */
static void trace_datum(cairo_t *cr, const SpnFrame *frame, const SpnStyle *style,
                        const SpnMark *mark, SpnDatum datum)
{
    const SpnPoint at = spn_frame_locate(frame, datum.x, datum.y);
    const double gap = 0.3 * style->marker_size;
    SpnBox box;
    if (mark->kind == SPN_MARK_X_RULE || mark->kind == SPN_MARK_Y_RULE) {
        if (spn_frame_rule(frame, mark->kind, datum, &box))
            trace_box(cr, spn_box_grown(box, mark->pen.width * style->line_width / 2 + gap));
    } else if (mark->kind != SPN_MARK_SERIES) {
        box = spn_frame_block(frame, mark->kind, datum);
        if (!spn_box_is_empty(box))
            trace_box(cr, spn_box_grown(box, gap));
    } else if (spn_frame_shows(frame, at)) {
        cairo_new_sub_path(cr);
        cairo_arc(cr, at.x, at.y, spn_marker_reach(style, &mark->pen) + gap, 0, 2 * G_PI);
    }
}

static bool is_line(const SpnMark *mark)
{
    return mark->kind == SPN_MARK_SERIES && mark->pen.marker == SPN_MARKER_NONE;
}

static void trace_mark(cairo_t *cr, const SpnFrame *frame, const SpnStyle *style,
                       const SpnMark *mark)
{
    const double tolerance = 0.5;
    if (mark->kind == SPN_MARK_AREA) {
        trace_path(cr, spn_path_of_area(frame, mark, tolerance));
        cairo_close_path(cr);
    } else if (is_line(mark)) {
        trace_path(cr, spn_path_of_line(frame, mark, tolerance));
    } else if (mark->kind == SPN_MARK_CELLS || (mark->kind == SPN_MARK_TILES && !mark->text)) {
        SpnBox all = SPN_NO_BOX; /* outlines of their own would hide blocks that touch */
        for (guint i = 0; i < mark->data->len; i++)
            all = spn_box_union(all, spn_frame_block(frame, mark->kind, spn_mark_datum(mark, i)));
        if (!spn_box_is_empty(all))
            trace_box(cr, spn_box_grown(all, 2));
    } else if (mark->kind != SPN_MARK_LABEL && mark->kind != SPN_MARK_WORDS) {
        for (guint i = 0; i < mark->data->len; i++)
            trace_datum(cr, frame, style, mark, spn_mark_datum(mark, i));
    }
}

void spn_halo_draw(cairo_t *cr, const SpnFigure *figure, const SpnFrame *frame,
                   const SpnStyle *style, const SpnPart *part)
{
    const SpnColour ink = spn_style_ink(style, SPN_INK_PURPLE);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    if (!spn_box_is_empty(part->box))
        trace_box(cr, spn_box_grown(part->box, 2));
    /* Outlines are thin and strong. Lines lie in a broad, pale band. */
    for (int lines = 0; lines <= 1; lines++) {
        for (guint i = 0; i < figure->marks->len; i++) {
            const SpnMark *mark = figure->marks->pdata[i];
            if (is_line(mark) == lines && spn_part_includes(part, mark))
                trace_mark(cr, frame, style, mark);
        }
        cairo_set_source_rgba(cr, ink.red, ink.green, ink.blue, lines ? 0.4 : 0.9);
        cairo_set_line_width(cr, (lines ? 1 : 0.3) * style->marker_size);
        cairo_stroke(cr);
    }
}
