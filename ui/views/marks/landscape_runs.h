/* The landscapes that Wang-Landau walks have measured, in the view of the free energy. */
#pragma once

#include "ui/views/drawing.h"

/* Whether the focus has a measured landscape, or will have. */
bool spn_measured_landscape_is_due(const SpnDrawing *drawing);

/* Widens the extent to the heights from the teacher to the poor minimum. */
void spn_measured_landscape_include(const SpnDrawing *drawing, SpnExtent *extent);

/* Draws those of the focus's machine at its alpha and T, for every N. */
void spn_measured_landscape_draw(SpnDrawing *drawing, bool mirrored);
