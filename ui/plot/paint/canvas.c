#include "ui/plot/paint/canvas.h"

#include <math.h>

/* Lengths of ink and gap, in line widths. */
static const struct {
    double lengths[6];
    int count;
} dashes[] = {
    [SPN_SOLID] = {{0}, 0},
    [SPN_DASHED] = {{4, 2.4}, 2},
    [SPN_DOTTED] = {{1.1, 1.7}, 2},
    [SPN_DASH_DOT] = {{5, 1.8, 1.1, 1.8}, 4},
    [SPN_DASH_DOT_DOT] = {{5, 1.6, 1, 1.6, 1, 1.6}, 6},
};

void spn_canvas_attach(SpnCanvas *canvas, cairo_t *cr, const SpnStyle *style)
{
    cairo_surface_t *target = cairo_get_group_target(cr);
    cairo_matrix_t matrix;
    SpnPoint scale, offset;
    cairo_get_matrix(cr, &matrix);
    cairo_surface_get_device_scale(target, &scale.x, &scale.y);
    cairo_surface_get_device_offset(target, &offset.x, &offset.y);
    bool has_pixels = cairo_surface_get_type(target) == CAIRO_SURFACE_TYPE_IMAGE && matrix.xx > 0 &&
                      matrix.xx * scale.x == matrix.yy * scale.y && matrix.xy == 0 &&
                      matrix.yx == 0;
    canvas->cr = cr;
    canvas->style = style;
    canvas->density = has_pixels ? matrix.xx * scale.x : 0;
    canvas->origin = (SpnPoint){matrix.x0 * scale.x + offset.x, matrix.y0 * scale.y + offset.y};
    SpnBox *sight = &canvas->sight;
    cairo_clip_extents(cr, &sight->left, &sight->top, &sight->right, &sight->bottom);
    *sight = spn_box_grown(*sight, has_pixels ? 2 / canvas->density : 0); /* for snapping */
}

void spn_canvas_set_colour(const SpnCanvas *canvas, SpnColour colour, double opacity)
{
    cairo_set_source_rgba(canvas->cr, colour.red, colour.green, colour.blue, opacity);
}

void spn_canvas_set_ink(const SpnCanvas *canvas, SpnInk ink, double fade)
{
    spn_canvas_set_colour(canvas, spn_style_ink(canvas->style, ink), 1 - fade);
}

double spn_canvas_hairline(const SpnCanvas *canvas)
{
    return 0.56 * canvas->style->line_width;
}

double spn_canvas_tolerance(const SpnCanvas *canvas)
{
    return canvas->density > 0 ? 0.1 / canvas->density : 0.01;
}

SpnPoint spn_canvas_snap(const SpnCanvas *canvas, SpnPoint p)
{
    double density = canvas->density;
    SpnPoint origin = canvas->origin;
    if (density == 0)
        return p;
    return (SpnPoint){(floor(p.x * density + origin.x + 0.5) - origin.x) / density,
                      (floor(p.y * density + origin.y + 0.5) - origin.y) / density};
}

void spn_canvas_fill_box(const SpnCanvas *canvas, SpnBox box)
{
    if (!spn_canvas_sees(canvas, box))
        return;
    SpnPoint from = spn_canvas_snap(canvas, (SpnPoint){box.left, box.top});
    SpnPoint to = spn_canvas_snap(canvas, (SpnPoint){box.right, box.bottom});
    cairo_rectangle(canvas->cr, from.x, from.y, to.x - from.x, to.y - from.y);
    cairo_fill(canvas->cr);
}

/* A whole number of pixels, and slightly more, so that rounding errors never lose one. */
static double whole_pixels(const SpnCanvas *canvas, double length)
{
    double density = canvas->density;
    return density > 0 ? (fmax(round(length * density), 1) + 1e-6) / density : length;
}

static SpnBox thickened(const SpnCanvas *canvas, SpnBox line, double thickness)
{
    double whole = whole_pixels(canvas, thickness);
    SpnPoint from =
        spn_canvas_snap(canvas, (SpnPoint){line.left - whole / 2, line.top - whole / 2});
    SpnPoint to =
        spn_canvas_snap(canvas, (SpnPoint){line.right - whole / 2, line.bottom - whole / 2});
    return (SpnBox){from.x, from.y, to.x + whole, to.y + whole};
}

void spn_canvas_fill_line(const SpnCanvas *canvas, SpnBox line, double thickness)
{
    spn_canvas_fill_box(canvas, thickened(canvas, line, thickness));
}

void spn_canvas_outline_box(const SpnCanvas *canvas, SpnBox b, double thickness)
{
    spn_canvas_fill_line(canvas, (SpnBox){b.left, b.top, b.right, b.top}, thickness);
    spn_canvas_fill_line(canvas, (SpnBox){b.left, b.bottom, b.right, b.bottom}, thickness);
    spn_canvas_fill_line(canvas, (SpnBox){b.left, b.top, b.left, b.bottom}, thickness);
    spn_canvas_fill_line(canvas, (SpnBox){b.right, b.top, b.right, b.bottom}, thickness);
}

static void stroke_with(const SpnCanvas *canvas, const SpnPen *pen, double width, bool in_pixels)
{
    /* The dashes of a thin line are as long as those of a medium one, or they would blur. */
    double unit = fmax(pen->width, 0.75) * canvas->style->line_width;
    double lengths[G_N_ELEMENTS(dashes[0].lengths)];
    for (int i = 0; i < dashes[pen->dash].count; i++) {
        lengths[i] = dashes[pen->dash].lengths[i] * unit;
        if (in_pixels)
            lengths[i] = whole_pixels(canvas, lengths[i]);
    }
    spn_canvas_set_ink(canvas, pen->ink, spn_style_fade(canvas->style, pen->fade));
    cairo_set_dash(canvas->cr, lengths, dashes[pen->dash].count, 0);
    cairo_set_line_width(canvas->cr, width);
    cairo_set_line_join(canvas->cr, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(canvas->cr);
    cairo_set_dash(canvas->cr, NULL, 0, 0);
}

void spn_canvas_rule(const SpnCanvas *canvas, SpnBox line, const SpnPen *pen)
{
    double width = whole_pixels(canvas, pen->width * canvas->style->line_width);
    SpnBox box = thickened(canvas, line, width);
    SpnPoint from = spn_canvas_snap(canvas, (SpnPoint){line.left, line.top});
    SpnPoint to = spn_canvas_snap(canvas, (SpnPoint){line.right, line.bottom});
    if (line.left == line.right)
        from.x = to.x = spn_box_centre(box).x;
    else
        from.y = to.y = spn_box_centre(box).y;
    cairo_move_to(canvas->cr, from.x, from.y);
    cairo_line_to(canvas->cr, to.x, to.y);
    stroke_with(canvas, pen, width, true);
}

static void trace(cairo_t *cr, const SpnPoint *points, guint count)
{
    for (guint i = 0; i < count; i++) {
        if (isnan(points[i].x))
            cairo_new_sub_path(cr);
        else
            cairo_line_to(cr, points[i].x, points[i].y);
    }
}

static bool sees_path(const SpnCanvas *canvas, const SpnPoint *points, guint count, double width)
{
    SpnBox box = SPN_NO_BOX;
    for (guint i = 0; i < count; i++)
        if (!isnan(points[i].x))
            box = spn_box_union(box, spn_box_between(points[i], points[i]));
    return spn_canvas_sees(canvas, spn_box_grown(box, width));
}

void spn_canvas_stroke(const SpnCanvas *canvas, const SpnPoint *points, guint count,
                       const SpnPen *pen)
{
    const double width = pen->width * canvas->style->line_width;
    if (!sees_path(canvas, points, count, width))
        return;
    trace(canvas->cr, points, count);
    stroke_with(canvas, pen, width, false);
}

void spn_canvas_fill(const SpnCanvas *canvas, const SpnPoint *points, guint count)
{
    trace(canvas->cr, points, count);
    cairo_fill(canvas->cr);
}

cairo_surface_t *spn_canvas_new_stamp(const SpnCanvas *canvas, cairo_format_t format, SpnBox extent)
{
    double density = canvas->density;
    double left = floor(extent.left * density) - 1, top = floor(extent.top * density) - 1;
    cairo_surface_t *stamp =
        cairo_image_surface_create(format, (int)(ceil(extent.right * density) + 1 - left),
                                   (int)(ceil(extent.bottom * density) + 1 - top));
    cairo_surface_set_device_scale(stamp, density, density);
    cairo_surface_set_device_offset(stamp, -left, -top);
    return stamp;
}
