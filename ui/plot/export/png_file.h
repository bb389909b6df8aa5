/* PNG files that carry a text, through libpng. */
#pragma once

#include <cairo.h>
#include <glib.h>

/* `image` is of the format RGB24, and `text` is UTF-8 or NULL. */
GBytes *spn_png_write(cairo_surface_t *image, double dpi, const char *text, GError **error);

/* That text, from a chunk of any kind. Damage anywhere in the file is an error. */
char *spn_png_read_text(GBytes *file, GError **error);
