/* Writes straight into an image, for the two things that come in such numbers that Cairo's cost per
 * call would take most of a frame: the faint lines of single runs, and cells. */
#pragma once

#include "ui/plot/paint/canvas.h"

/* One of the image's two directions. */
typedef struct {
    int first, end; /* the pixels that may be written */
    ptrdiff_t step;
} SpnPixelRange;

typedef struct {
    const SpnCanvas *canvas;
    guint32 *data;
    SpnPixelRange x, y;
} SpnPixels;

/* False unless the canvas is one rectangle of a colour image. Cairo must not draw until the end. */
bool spn_pixels_begin(SpnPixels *pixels, const SpnCanvas *canvas);
void spn_pixels_end(const SpnPixels *pixels);

/* Whether the pen is translucent, undashed, and so thin that its segments need no joins. */
bool spn_pixels_suit(const SpnCanvas *canvas, const SpnPen *pen);

/* As the functions with similar names in canvas.h. */
void spn_pixels_stroke(const SpnPixels *pixels, const SpnPoint *points, guint count,
                       const SpnPen *pen);
void spn_pixels_fill_box(const SpnPixels *pixels, SpnBox box, SpnColour colour);
