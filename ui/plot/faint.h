/* Thin translucent lines, written straight into an image. A figure may hold dozens, one for each
 * run, and Cairo blends them with a call for every row of pixels, which took half of a frame. */
#pragma once

#include "ui/plot/canvas.h"

/* As spn_canvas_stroke. Returns false, having drawn nothing, for any other pen or surface. */
bool spn_faint_stroke(const SpnCanvas *canvas, const SpnPoint *points, guint count,
                      const SpnPen *pen);
