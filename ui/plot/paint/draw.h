/* Draws a figure that has been laid out. */
#pragma once

#include "ui/plot/layout/layout.h"

/* With fonts and empty caches, and attached to nothing yet. For one thread at a time. */
SpnCanvas *spn_canvas_new(void);
void spn_canvas_free(SpnCanvas *canvas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpnCanvas, spn_canvas_free)

void spn_draw_background(const SpnCanvas *canvas, SpnBox page);
void spn_draw_figure(const SpnCanvas *canvas, const SpnLayout *layout, const SpnFigure *figure);
