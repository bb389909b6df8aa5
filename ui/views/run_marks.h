/* The simulated points of a view against alpha. */
#pragma once

#include "core/experiment/statistics.h"
#include "ui/views/drawing.h"

/* Steps in one direction: a loop has two legs, any other protocol one. */
typedef struct {
    SpnDirection direction;
    int first, end;
} SpnLeg;

/* The legs of the whole schedule, each cut off at `steps`. Returns their number. */
int spn_legs(const SpnExperiment *experiment, int steps, SpnLeg legs[2]);

/* What lies under the theory: the shaded loop, the ghost and the single runs. */
void spn_runs_draw_behind(SpnDrawing *drawing, SpnQuantity quantity);

/* An empty mark for one leg of the ghost; NULL if that direction is hidden. */
SpnMark *spn_runs_add_ghost(SpnDrawing *drawing, SpnDirection direction);

/* Each run of one curve, faintly. */
void spn_runs_draw_singly(SpnDrawing *drawing, const SpnShown *shown, SpnQuantity quantity);

/* The means with their error bars, and the means over unfrozen runs. */
void spn_runs_draw_means(SpnDrawing *drawing, SpnQuantity quantity);

/* The lines of legend that name a curve. `line` is its theory's pen, if they share a line. */
void spn_runs_add_legend(SpnDrawing *drawing, const SpnShown *shown, const SpnPen *line);

/* The lines of legend that hold for all curves. */
void spn_runs_add_keys(SpnDrawing *drawing);
