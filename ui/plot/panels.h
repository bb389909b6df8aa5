/* Several figures on one page. */
#pragma once

#include "ui/plot/canvas.h"

/* Draws an array of SpnFigure side by side or, on a tall page, stacked; with their frames in line
 * and no legend twice. */
void spn_panels_draw(const SpnCanvas *canvas, const GPtrArray *panels, SpnBox page);
