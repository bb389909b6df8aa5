/* A cairo_t with what every part of a figure needs to draw on it.
 *
 * Nothing here or above it clips, masks or shades a vector surface, because Cairo would give those
 * an id in SVG, and ids clash when two figures share a web page. */
#pragma once

#include "ui/plot/geometry.h"
#include "ui/plot/style.h"

#include <pango/pangocairo.h>

typedef struct {
    cairo_t *cr;
    const SpnStyle *style;
    double density;  /* pixels per unit on an upright image surface; 0 on any other */
    SpnPoint origin; /* the pixel at which (0, 0) lies */
    SpnBox sight;    /* nothing outside it needs drawing */
    PangoContext *fonts;
    GHashTable *texts;  /* kept between frames by text.c */
    GHashTable *stamps; /* GBytes -> image, kept between frames by marker.c */
    GString *svg_text;  /* if not NULL, text is written here as SVG and not drawn */
    GPtrArray *losses;  /* if not NULL, receives a sentence on each text that is not shown whole */
} SpnCanvas;

void spn_canvas_attach(SpnCanvas *canvas, cairo_t *cr, const SpnStyle *style);

static inline bool spn_canvas_sees(const SpnCanvas *canvas, SpnBox box)
{
    const SpnBox sight = canvas->sight;
    return box.right >= sight.left && box.left <= sight.right && box.bottom >= sight.top &&
           box.top <= sight.bottom;
}

void spn_canvas_set_colour(const SpnCanvas *canvas, SpnColour colour, double opacity);
void spn_canvas_set_ink(const SpnCanvas *canvas, SpnInk ink, double fade);

/* The thickness of the frame, of ticks and of error bars. */
double spn_canvas_hairline(const SpnCanvas *canvas);

/* The largest error in a curve that cannot be seen. */
double spn_canvas_tolerance(const SpnCanvas *canvas);

/* The nearest corner of a pixel, if there are pixels. */
SpnPoint spn_canvas_snap(const SpnCanvas *canvas, SpnPoint point);

/* Fills whole pixels, which is sharp and fast. */
void spn_canvas_fill_box(const SpnCanvas *canvas, SpnBox box);

/* Fills a horizontal or vertical line, given as a box of no thickness, with square ends. */
void spn_canvas_fill_line(const SpnCanvas *canvas, SpnBox line, double thickness);
void spn_canvas_outline_box(const SpnCanvas *canvas, SpnBox box, double thickness);

/* A horizontal or vertical line in a pen's width and dashes. */
void spn_canvas_rule(const SpnCanvas *canvas, SpnBox line, const SpnPen *pen);

/* Points whose x is not a number lift the pen. */
void spn_canvas_stroke(const SpnCanvas *canvas, const SpnPoint *points, guint count,
                       const SpnPen *pen);
void spn_canvas_fill(const SpnCanvas *canvas, const SpnPoint *points, guint count);

/* A transparent image over `extent`, at the canvas's density, to be drawn into once and then
 * stamped many times with its (0, 0) on the corner of a pixel. */
cairo_surface_t *spn_canvas_new_stamp(const SpnCanvas *canvas, cairo_format_t format,
                                      SpnBox extent);
