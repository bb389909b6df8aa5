/* What explains a landscape to a class: the height of its barrier, and its two parts. */
#pragma once

#include "ui/views/drawing.h"

/* An arrow from the floor of the poor well to the crest. Heights count from the beta f `zero`. */
void spn_landscape_mark_barrier(SpnDrawing *drawing, double alpha, double zero);

/* The energy and minus the entropy, whose sum it is. The vertical axis grows to hold them. */
void spn_landscape_draw_parts(SpnDrawing *drawing, const SpnLandscapePoint *points, int count,
                              double alpha, double zero);
