#include "ui/plot/paint/marker.h"

#include <math.h>

/* On pixels a marker is stamped, from one image for each of this many offsets within a pixel. */
enum { PHASES = 4 };

static double radius_of(const SpnStyle *style, const SpnPen *pen)
{
    return style->marker_size / 2 * (pen->marker_scale > 0 ? pen->marker_scale : 1);
}

double spn_marker_reach(const SpnStyle *style, const SpnPen *pen)
{
    return pen->marker == SPN_MARKER_NONE ? 0 : 1.5 * radius_of(style, pen);
}

/* Corners alternate between the two radii. */
static void trace_polygon(cairo_t *cr, SpnPoint at, int corners, double first_angle, double outer,
                          double inner)
{
    for (int i = 0; i < corners; i++) {
        double angle = first_angle + 2 * G_PI * i / corners, radius = i % 2 ? inner : outer;
        cairo_line_to(cr, at.x + radius * cos(angle), at.y + radius * sin(angle));
    }
    cairo_close_path(cr);
}

/* The shapes are sized to look equally heavy. */
static void trace_shape(cairo_t *cr, SpnMarker marker, SpnPoint at, double r)
{
    if (marker == SPN_MARKER_RIGHT || marker == SPN_MARKER_LEFT) {
        trace_polygon(cr, at, 3, marker == SPN_MARKER_LEFT ? G_PI : 0, 1.25 * r, 1.25 * r);
    } else if (marker == SPN_MARKER_UP || marker == SPN_MARKER_DOWN) {
        trace_polygon(cr, at, 3, marker == SPN_MARKER_UP ? -G_PI_2 : G_PI_2, 1.25 * r, 1.25 * r);
    } else if (marker == SPN_MARKER_SQUARE || marker == SPN_MARKER_DIAMOND) {
        trace_polygon(cr, at, 4, marker == SPN_MARKER_SQUARE ? G_PI_4 : 0, 1.15 * r, 1.15 * r);
    } else if (marker == SPN_MARKER_STAR) {
        trace_polygon(cr, at, 10, -G_PI_2, 1.35 * r, 0.55 * r);
    } else if (marker == SPN_MARKER_CROSS) {
        for (int side = -1; side <= 1; side += 2) {
            cairo_move_to(cr, at.x - r, at.y - side * r);
            cairo_line_to(cr, at.x + r, at.y + side * r);
        }
    } else {
        cairo_arc(cr, at.x, at.y, 0.9 * r, 0, 2 * G_PI);
        cairo_close_path(cr);
    }
}

static void draw_shape(const SpnCanvas *canvas, const SpnPen *pen, SpnPoint at)
{
    cairo_t *cr = canvas->cr;
    double radius = radius_of(canvas->style, pen);
    double edge = fmin(0.75 * canvas->style->line_width, 0.5 * radius);
    const double fade = spn_style_fade(canvas->style, pen->fade);
    bool is_cross = pen->marker == SPN_MARKER_CROSS, is_solid = !is_cross && !pen->hollow;
    trace_shape(cr, pen->marker, at, is_solid ? radius : radius - edge / 3);
    if (!is_cross && !is_solid) {
        spn_canvas_set_colour(canvas, canvas->style->background, 1 - fade);
        cairo_fill_preserve(cr);
    }
    spn_canvas_set_ink(canvas, pen->ink, fade);
    cairo_set_line_width(cr, edge);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    (is_solid ? cairo_fill : cairo_stroke)(cr);
}

static cairo_surface_t *stamp_of(const SpnCanvas *canvas, const SpnPen *pen, SpnPoint offset)
{
    const SpnStyle *style = canvas->style;
    const struct {
        SpnColour ink, background;
        SpnPoint offset;
        double marker, hollow, fade, radius, line_width, density;
    } look = {spn_style_ink(style, pen->ink),
              style->background,
              offset,
              pen->marker,
              pen->hollow,
              spn_style_fade(style, pen->fade),
              radius_of(style, pen),
              style->line_width,
              canvas->density};
    g_autoptr(GBytes) key = g_bytes_new(&look, sizeof look);
    cairo_surface_t *stamp = g_hash_table_lookup(canvas->stamps, key);
    if (!stamp) {
        SpnBox extent =
            spn_box_grown(spn_box_between(offset, offset), spn_marker_reach(style, pen));
        stamp = spn_canvas_new_stamp(canvas, CAIRO_FORMAT_ARGB32, extent);
        SpnCanvas on_stamp = {.cr = cairo_create(stamp), .style = style};
        draw_shape(&on_stamp, pen, offset);
        cairo_destroy(on_stamp.cr);
        g_hash_table_insert(canvas->stamps, g_steal_pointer(&key), stamp);
    }
    return stamp;
}

void spn_marker_draw(const SpnCanvas *canvas, const SpnPen *pen, SpnPoint at)
{
    const double reach = spn_marker_reach(canvas->style, pen);
    if (reach == 0 || !spn_canvas_sees(canvas, spn_box_grown(spn_box_between(at, at), reach)))
        return;
    if (canvas->density == 0) {
        draw_shape(canvas, pen, at);
        return;
    }
    SpnPoint corner = spn_canvas_snap(canvas, at);
    double steps = PHASES * canvas->density;
    SpnPoint offset = {floor((at.x - corner.x) * steps + 0.5) / steps,
                       floor((at.y - corner.y) * steps + 0.5) / steps};
    cairo_set_source_surface(canvas->cr, stamp_of(canvas, pen, offset), corner.x, corner.y);
    cairo_paint(canvas->cr);
}
