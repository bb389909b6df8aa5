/* The legend of the simulated points of a view against alpha. */
#pragma once

#include "ui/views/drawing.h"

/* The lines of legend that name a curve. `line` is its theory's pen, if that has no entry of its
 * own. */
void spn_runs_add_legend(SpnDrawing *drawing, const SpnShown *shown, const SpnPen *line);

/* The lines of legend that hold for all curves. */
void spn_runs_add_keys(SpnDrawing *drawing);
