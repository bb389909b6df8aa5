/* The horizontal axis of the views against alpha, and the cursor on it. */
#pragma once

#include "ui/views/drawing.h"

/* Names the axis and spans the experiments, the trail and `reach`, which may be 0. */
void spn_swept_axis_set(SpnDrawing *drawing, double reach);

void spn_swept_axis_add_cursor(SpnDrawing *drawing);

/* The cursor's line, at any place of any horizontal axis. */
void spn_swept_axis_mark(SpnDrawing *drawing, double x);
