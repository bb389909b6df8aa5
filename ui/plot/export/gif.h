/* An animation as a GIF, through giflib. */
#pragma once

#include <cairo.h>
#include <glib.h>

/* Gives a new RGB24 image, or NULL with an error. All frames have one size. */
typedef cairo_surface_t *(*SpnFramePainter)(int frame, void *data, GError **error);

/* It plays in `seconds`, rests on its last frame, and starts again. */
GBytes *spn_gif_render(SpnFramePainter paint, void *data, int frames, double seconds,
                       GError **error);
