#include "ui/plot/paint/draw.h"

#include "ui/plot/paint/marks.h"

#include <math.h>

SpnCanvas *spn_canvas_new(void)
{
    SpnCanvas *canvas = g_new0(SpnCanvas, 1);
    canvas->fonts = spn_text_new_context();
    canvas->texts = spn_text_new_cache();
    canvas->stamps =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref,
                              (GDestroyNotify)cairo_surface_destroy);
    return canvas;
}

void spn_canvas_free(SpnCanvas *canvas)
{
    g_hash_table_unref(canvas->stamps);
    g_hash_table_unref(canvas->texts);
    g_object_unref(canvas->fonts);
    g_free(canvas);
}

static void set_tint(const SpnCanvas *canvas, double strength)
{
    const SpnStyle *style = canvas->style;
    spn_canvas_set_colour(
        canvas, spn_colour_mix(style->background, style->inks[SPN_INK_TEXT], strength), 1);
}

/* The part from `from` to `to` of the line across the frame at a position on an axis. */
static SpnBox across(bool on_x, double position, double from, double to)
{
    return on_x ? (SpnBox){position, from, position, to} : (SpnBox){from, position, to, position};
}

static void draw_grid(const SpnCanvas *canvas, const SpnAxes *axes, bool on_x)
{
    const SpnTicks *ticks = on_x ? &axes->x_ticks : &axes->y_ticks;
    const SpnScale *scale = on_x ? &axes->frame.x : &axes->frame.y;
    SpnBox box = spn_frame_box(&axes->frame);
    double from = on_x ? box.top : box.left, to = on_x ? box.bottom : box.right;
    set_tint(canvas, canvas->style->high_contrast ? 0.25 : 0.08);
    for (int i = 0; i < ticks->major_count; i++) {
        double position = spn_scale_to_position(scale, ticks->major[i].value);
        spn_canvas_fill_line(canvas, across(on_x, position, from, to), spn_canvas_hairline(canvas));
    }
}

/* Ticks point inwards from both sides, as journals ask. With a grid, the far side's are left out,
 * and so are minor ticks unless they show that the scale is logarithmic. */
static void draw_ticks(const SpnCanvas *canvas, const SpnAxes *axes, bool on_x)
{
    const SpnTicks *ticks = on_x ? &axes->x_ticks : &axes->y_ticks;
    const SpnScale *scale = on_x ? &axes->frame.x : &axes->frame.y;
    SpnBox box = spn_frame_box(&axes->frame);
    double from = on_x ? box.top : box.left, to = on_x ? box.bottom : box.right;
    double thickness = spn_canvas_hairline(canvas);
    bool with_minor = !canvas->style->grid || scale->log;
    for (int i = 0; i < ticks->major_count + (with_minor ? ticks->minor_count : 0); i++) {
        bool is_major = i < ticks->major_count;
        double value = is_major ? ticks->major[i].value : ticks->minor[i - ticks->major_count];
        double position = spn_scale_to_position(scale, value);
        double length = (is_major ? 0.36 : 0.18) * canvas->style->font_size;
        if (!on_x || !canvas->style->grid)
            spn_canvas_fill_line(canvas, across(on_x, position, from, from + length), thickness);
        if (on_x || !canvas->style->grid)
            spn_canvas_fill_line(canvas, across(on_x, position, to - length, to), thickness);
    }
}

/* Two slashes cut the frame between zero and the logarithmic part of an axis. */
static void draw_break(const SpnCanvas *canvas, bool on_x, double position, double edge)
{
    double reach = 0.28 * canvas->style->font_size, gap = 0.45 * reach;
    spn_canvas_set_colour(canvas, canvas->style->background, 1);
    spn_canvas_fill_line(
        canvas,
        spn_box_between(on_x ? (SpnPoint){position - gap, edge} : (SpnPoint){edge, position - gap},
                        on_x ? (SpnPoint){position + gap, edge} : (SpnPoint){edge, position + gap}),
        spn_canvas_hairline(canvas));
    for (int side = -1; side <= 1; side += 2) {
        SpnPoint slash[2];
        for (int end = 0; end < 2; end++) {
            double along = position + side * gap + (0.5 - end) * reach;
            double aside = edge + (2 * end - 1) * reach;
            slash[end] = on_x ? (SpnPoint){along, aside} : (SpnPoint){aside, along};
        }
        spn_canvas_stroke(canvas, slash, 2, &(SpnPen){.ink = SPN_INK_TEXT, .width = 0.56});
    }
}

static void draw_colour_bar(const SpnCanvas *canvas, SpnBox bar)
{
    enum { SHADES = 65 };
    double step = spn_box_height(bar) / SHADES;
    for (int i = 0; i < SHADES; i++) {
        spn_canvas_set_colour(canvas, spn_cell_colour(canvas->style, 1 - 2.0 * i / (SHADES - 1)),
                              1);
        spn_canvas_fill_box(canvas, (SpnBox){bar.left, bar.top + i * step, bar.right,
                                             fmin(bar.top + (i + 2) * step, bar.bottom)});
    }
}

static void draw_frame(const SpnCanvas *canvas, const SpnAxes *axes)
{
    const SpnFrame *frame = &axes->frame;
    SpnBox box = spn_frame_box(frame);
    if (axes->has_cells)
        draw_colour_bar(canvas, axes->colour_bar);
    set_tint(canvas, canvas->style->grid && !canvas->style->high_contrast ? 0.6 : 1);
    spn_canvas_outline_box(canvas, box, spn_canvas_hairline(canvas));
    if (axes->has_cells) {
        spn_canvas_outline_box(canvas, axes->colour_bar, spn_canvas_hairline(canvas));
    } else {
        draw_ticks(canvas, axes, true);
        draw_ticks(canvas, axes, false);
    }
    for (int far = 0; far <= 1; far++) {
        if (frame->x.zero_offset != 0)
            draw_break(canvas, true, frame->x.start + frame->x.zero_offset / 2,
                       far ? box.top : box.bottom);
        if (frame->y.zero_offset != 0)
            draw_break(canvas, false, frame->y.start + frame->y.zero_offset / 2,
                       far ? box.right : box.left);
    }
}

static void draw_marks(const SpnCanvas *canvas, const SpnFrame *frame, const SpnFigure *figure,
                       bool filled)
{
    for (guint i = 0; i < figure->marks->len; i++)
        if (spn_mark_is_filled(figure->marks->pdata[i]) == filled)
            spn_mark_draw(canvas, frame, figure->marks->pdata[i]);
}

static void draw_plot(const SpnCanvas *canvas, const SpnLayout *layout, const SpnFigure *figure)
{
    const SpnAxes *axes = &layout->axes;
    if (canvas->style->grid && !axes->has_cells) {
        draw_grid(canvas, axes, true);
        draw_grid(canvas, axes, false);
    }
    draw_marks(canvas, &axes->frame, figure, true);
    draw_frame(canvas, axes);
    draw_marks(canvas, &axes->frame, figure, false);
    spn_legend_draw_samples(&layout->legend, canvas, layout->entries);
}

static void draw_diagram(const SpnCanvas *canvas, const SpnLayout *layout, const SpnFigure *figure)
{
    const SpnStyle style = spn_layout_mark_style(layout, canvas->style);
    SpnCanvas scaled = *canvas;
    scaled.style = &style;
    draw_marks(&scaled, &layout->axes.frame, figure, true);
    draw_marks(&scaled, &layout->axes.frame, figure, false);
}

void spn_draw_background(const SpnCanvas *canvas, SpnBox page)
{
    spn_canvas_set_colour(canvas, canvas->style->background, 1);
    spn_canvas_fill_box(canvas, page);
}

void spn_draw_figure(const SpnCanvas *canvas, const SpnLayout *layout, const SpnFigure *figure)
{
    if (layout->axes.frame.has_axes)
        draw_plot(canvas, layout, figure);
    else if (layout->unit > 0)
        draw_diagram(canvas, layout, figure);
    spn_captions_draw(canvas, layout->captions);
}
