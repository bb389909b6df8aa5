/* The path of the hands-on student. */
#pragma once

#include "ui/views/drawing.h"

/* The trail against alpha, coloured by the way alpha last moved, and the student at its end.
 * `height` is the offset in an SpnTrailPoint of what is drawn. */
void spn_trail_draw(SpnDrawing *drawing, size_t height);
