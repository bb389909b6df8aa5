/* The landscapes that walks have measured, in the view of the free energy. */
#pragma once

#include "ui/views/drawing.h"

/* Whether the focus has one, or will have. */
bool spn_measured_landscape_is_due(const SpnDrawing *drawing);

/* Takes in the heights from the teacher to the poor well. */
void spn_measured_landscape_include(const SpnDrawing *drawing, SpnExtent *extent);

/* Those of the focus's machine at its place, whatever their N. */
void spn_measured_landscape_draw(SpnDrawing *drawing, bool mirrored);
