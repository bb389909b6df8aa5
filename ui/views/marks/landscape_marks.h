/* What is drawn over the theory's free-energy landscape: the landscapes that Wang-Landau walks have
 * measured, the height of its barrier, and its two parts. */
#pragma once

#include "ui/views/drawing.h"

/* Whether the focus has a measured landscape, or will have. */
bool spn_measured_landscape_is_due(const SpnDrawing *drawing);

/* Widens the extent to the heights from the teacher to the poor minimum. */
void spn_measured_landscape_include(const SpnDrawing *drawing, SpnExtent *extent);

/* Draws those of the focus's machine at its alpha and T, for every N. */
void spn_measured_landscape_draw(SpnDrawing *drawing, bool mirrored);

/* An arrow from the floor of the poor well to the crest. Heights count from the beta f `zero`. */
void spn_landscape_mark_barrier(SpnDrawing *drawing, double alpha, double zero);

/* The energy and minus the entropy, whose sum it is. The vertical axis grows to hold them. */
void spn_landscape_draw_parts(SpnDrawing *drawing, const SpnLandscapePoint *points, int count,
                              double alpha, double zero, bool mirrored);
