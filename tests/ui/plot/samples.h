/* Figures and helpers that the plot tests share. */
#pragma once

#include "ui/plot/export/export.h"
#include "ui/plot/paint/screen.h"

/* Empty, with both axes from 0 to 1. */
SpnFigure *sample_unit_square(void);

/* A hysteresis loop with a title, rules, a shaded area, error bars, exact zeros and a legend. */
SpnFigure *sample_loop(void);

/* Two shaded regions with labels and a horizontal rule. */
SpnFigure *sample_regions(void);

SpnFigure *sample_cells(int size);
SpnFigure *sample_bars(void);

/* Lines that fan out over the whole frame, each with an entry in the legend. */
SpnFigure *sample_fan(int lines, const char *name);

/* 86 mm by 60 mm at 300 dpi, in the paper style. */
SpnPage sample_page(void);

GBytes *sample_export(SpnFigure *figure, SpnPage page, SpnFormat format, const char *metadata);

/* Drawn at one pixel per unit. `frame` may be NULL. */
cairo_surface_t *sample_draw(const SpnFigure *figure, SpnStyle style, int width, int height,
                             SpnFrame *frame);

/* As 0xrrggbb. */
guint32 sample_pixel(cairo_surface_t *image, double x, double y);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)
