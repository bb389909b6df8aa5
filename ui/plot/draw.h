/* Draws a figure to any cairo_t. */
#pragma once

#include "ui/plot/frame.h"
#include "ui/plot/style.h"

#include <cairo.h>

/* Holds fonts and laid-out text between frames. For one thread at a time. */
typedef struct SpnPainter SpnPainter;

SpnPainter *spn_painter_new(void);
void spn_painter_free(SpnPainter *painter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpnPainter, spn_painter_free)

/* From now on, as in SpnCanvas. Either may be NULL. */
void spn_painter_divert(SpnPainter *painter, GString *svg_text, GPtrArray *losses);

/* Fills (0, 0) to (width, height), background included, and tells where the axes came to lie. */
SpnFrame spn_painter_draw(SpnPainter *painter, cairo_t *cr, const SpnFigure *figure,
                          const SpnStyle *style, double width, double height);

/* The same for an array of SpnFigure, side by side or, on a tall page, stacked; with their frames
 * in line and no legend twice. */
void spn_painter_draw_panels(SpnPainter *painter, cairo_t *cr, const GPtrArray *panels,
                             const SpnStyle *style, double width, double height);
