#include "ui/plot/paint/marks.h"

#include "ui/plot/paint/marker.h"
#include "ui/plot/paint/path.h"
#include "ui/plot/paint/pixels.h"

#include <math.h>

bool spn_mark_is_filled(const SpnMark *mark)
{
    return mark->kind == SPN_MARK_AREA || mark->kind == SPN_MARK_BARS ||
           mark->kind == SPN_MARK_CELLS;
}

bool spn_mark_is_drawn(const SpnMark *mark, const SpnStyle *style)
{
    return mark->pen.fade < 1 && mark->kind != SPN_MARK_LABEL && mark->kind != SPN_MARK_WORDS &&
           !(mark->sliding && style->skips_sliding);
}

static void draw_line(const SpnCanvas *canvas, const SpnFrame *frame, const SpnMark *mark)
{
    if (mark->pen.width <= 0)
        return;
    g_autoptr(GArray) path = spn_path_of_line(frame, mark, spn_canvas_tolerance(canvas));
    SpnPixels pixels;
    if (spn_pixels_suit(canvas, &mark->pen) && spn_pixels_begin(&pixels, canvas)) {
        spn_pixels_stroke(&pixels, spn_path_points(path), path->len, &mark->pen);
        spn_pixels_end(&pixels);
    } else {
        spn_canvas_stroke(canvas, spn_path_points(path), path->len, &mark->pen);
    }
}

/* A bar that the frame cuts short has no cap at that end. */
static void draw_error_bars(const SpnCanvas *canvas, const SpnFrame *frame, const SpnMark *mark)
{
    const SpnStyle *style = canvas->style;
    SpnBox box = spn_frame_range_box(frame), bar;
    double thickness = spn_canvas_hairline(canvas), cap = 0.3 * style->marker_size;
    if (canvas->density > 0)
        cap = round(cap * canvas->density) / canvas->density;
    spn_canvas_set_colour(canvas,
                          spn_colour_mix(spn_style_ink(style, mark->pen.ink), style->background,
                                         spn_style_fade(style, mark->pen.fade)),
                          1);
    for (guint i = 0; i < mark->data->len; i++) {
        if (!spn_frame_error_bar(frame, spn_mark_datum(mark, i), &bar) ||
            spn_box_height(bar) < spn_marker_reach(style, &mark->pen))
            continue;
        spn_canvas_fill_line(canvas, bar, thickness);
        double left = bar.left - cap, right = bar.right + cap;
        if (bar.top > box.top)
            spn_canvas_fill_line(canvas, (SpnBox){left, bar.top, right, bar.top}, thickness);
        if (bar.bottom < box.bottom)
            spn_canvas_fill_line(canvas, (SpnBox){left, bar.bottom, right, bar.bottom}, thickness);
    }
}

static void draw_markers(const SpnCanvas *canvas, const SpnFrame *frame, const SpnMark *mark)
{
    if (mark->pen.marker == SPN_MARKER_NONE)
        return;
    for (guint i = 0; i < mark->data->len; i++) {
        SpnDatum datum = spn_mark_datum(mark, i);
        SpnPoint point = spn_frame_locate(frame, datum.x, datum.y);
        if (spn_frame_shows(frame, point))
            spn_marker_draw(canvas, &mark->pen, point);
    }
}

static void draw_area(const SpnCanvas *canvas, const SpnFrame *frame, const SpnMark *mark)
{
    g_autoptr(GArray) path = spn_path_of_area(frame, mark, spn_canvas_tolerance(canvas));
    /* A faint tint is hard to see on a dark background. */
    const bool dark = canvas->style->background.green < 0.5;
    spn_canvas_set_ink(canvas, mark->pen.ink,
                       dark && mark->pen.ink != SPN_INK_MUTED ? pow(mark->pen.fade, 1.7)
                                                              : mark->pen.fade);
    spn_canvas_fill(canvas, spn_path_points(path), path->len);
}

void spn_mark_draw_block(const SpnCanvas *canvas, SpnBox block, const SpnPen *pen)
{
    if (!pen->hollow) {
        spn_canvas_set_ink(canvas, pen->ink, pen->fade);
        spn_canvas_fill_box(canvas, block);
    }
    if (pen->width > 0) {
        spn_canvas_set_ink(canvas, pen->ink, 0);
        spn_canvas_outline_box(canvas, block, pen->width * canvas->style->line_width);
    }
}

static void draw_bars(const SpnCanvas *canvas, const SpnFrame *frame, const SpnMark *mark)
{
    /* Bars without an outline are set apart by a gap, if they are wide enough. */
    double gap = mark->pen.width > 0 ? 0 : spn_canvas_hairline(canvas);
    for (guint i = 0; i < mark->data->len; i++) {
        SpnBox bar = spn_frame_block(frame, mark->kind, spn_mark_datum(mark, i));
        if (spn_box_is_empty(bar))
            continue;
        if (spn_box_width(bar) > 4 * gap) {
            bar.left += gap / 2;
            bar.right -= gap / 2;
        }
        spn_mark_draw_block(canvas, bar, &mark->pen);
    }
}

SpnColour spn_cell_colour(const SpnStyle *style, double value)
{
    SpnColour full = style->inks[value < 0 ? SPN_INK_VERMILLION : SPN_INK_BLUE];
    return spn_colour_mix(style->background, full, fmin(fabs(value), 1));
}

static void draw_cells(const SpnCanvas *canvas, const SpnFrame *frame, const SpnMark *mark)
{
    SpnPixels pixels;
    bool has_pixels = spn_pixels_begin(&pixels, canvas);
    for (guint i = 0; i < mark->data->len; i++) {
        SpnDatum datum = spn_mark_datum(mark, i);
        SpnBox cell = spn_frame_block(frame, mark->kind, datum);
        if (spn_box_is_empty(cell) || isnan(datum.low))
            continue;
        SpnColour colour = spn_cell_colour(canvas->style, datum.low);
        if (has_pixels) {
            spn_pixels_fill_box(&pixels, cell, colour);
        } else {
            /* Viewers of vector files show a seam between rectangles that only touch. */
            spn_canvas_set_colour(canvas, colour, 1);
            spn_canvas_fill_box(canvas, spn_box_grown(cell, spn_canvas_hairline(canvas) / 4));
        }
    }
    if (has_pixels)
        spn_pixels_end(&pixels);
}

static void draw_rules(const SpnCanvas *canvas, const SpnFrame *frame, const SpnMark *mark)
{
    SpnBox rule;
    for (guint i = 0; i < mark->data->len && mark->pen.width > 0; i++)
        if (spn_frame_rule(frame, mark->kind, spn_mark_datum(mark, i), &rule))
            spn_canvas_rule(canvas, rule, &mark->pen);
}

static void draw_tiles(const SpnCanvas *canvas, const SpnFrame *frame, const SpnMark *mark)
{
    const SpnStyle *style = canvas->style;
    const SpnColour pale = spn_colour_mix(style->background, style->inks[SPN_INK_TEXT], 0.09);
    for (guint i = 0; i < mark->data->len; i++) {
        const SpnDatum tile = spn_mark_datum(mark, i);

        spn_canvas_set_colour(
            canvas, spn_colour_mix(pale, spn_style_ink(style, mark->pen.ink), tile.low), 1);
        spn_canvas_fill_box(canvas, spn_frame_block(frame, mark->kind, tile));
    }
}

void spn_mark_draw(const SpnCanvas *canvas, const SpnFrame *frame, const SpnMark *mark)
{
    if (!spn_mark_is_drawn(mark, canvas->style))
        return;
    switch (mark->kind) {
    case SPN_MARK_SERIES:
        draw_line(canvas, frame, mark);
        draw_error_bars(canvas, frame, mark);
        draw_markers(canvas, frame, mark);
        break;
    case SPN_MARK_AREA:
        draw_area(canvas, frame, mark);
        break;
    case SPN_MARK_BARS:
        draw_bars(canvas, frame, mark);
        break;
    case SPN_MARK_CELLS:
        draw_cells(canvas, frame, mark);
        break;
    case SPN_MARK_X_RULE:
    case SPN_MARK_Y_RULE:
        draw_rules(canvas, frame, mark);
        break;
    case SPN_MARK_TILES:
        draw_tiles(canvas, frame, mark);
        break;
    case SPN_MARK_WORDS:
    case SPN_MARK_LABEL:
        break;
    }
}
