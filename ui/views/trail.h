/* The path of the hands-on student. */
#pragma once

#include "ui/views/drawing.h"

/* The height at which a point of the trail is drawn. */
typedef double (*SpnTrailHeight)(const SpnTrailPoint *point);

/* The trail against alpha, coloured by the way alpha last moved, and the student at its end. */
void spn_trail_draw(SpnDrawing *drawing, SpnTrailHeight height);
