/* The students on the phase diagram: where they are, and where they were seen to jump. */
#pragma once

#include "ui/views/drawing.h"

/* Whether the curve's runs belong in the focus's phase diagram. */
bool spn_phase_has(const SpnDrawing *drawing, const SpnShown *shown);

void spn_phase_draw_runs(SpnDrawing *drawing);
