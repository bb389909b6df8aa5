/* Laid-out text, cached. Its size does not depend on the surface, its scale or the desktop. */
#pragma once

#include "ui/plot/paint/canvas.h"

typedef struct {
    double size;
    double width, height;
    double baseline; /* of the first line, from the top */

    PangoLayout *layout;

    /* Private. */
    double indent;
    cairo_path_t *outline;
    cairo_surface_t *stamp;
    double stamp_density;
    bool stamp_is_turned;
} SpnText;

PangoContext *spn_text_new_context(void);
GHashTable *spn_text_new_cache(void);

/* The text belongs to the canvas and lasts for the frame. `scale` is in the style's font sizes.
 * Invalid markup is shown as it was typed. */
SpnText *spn_text_get(const SpnCanvas *canvas, const char *markup, double scale);

/* Wrapped and centred in at most `lines` lines. A single line is shortened in the middle. */
SpnText *spn_text_fit(const SpnCanvas *canvas, const char *markup, double scale, double width,
                      int lines);

/* In the current colour. A turned text reads upwards. */
void spn_text_draw(const SpnCanvas *canvas, SpnText *text, SpnBox box, bool turned);

/* Records in the canvas's losses what happened to this text, such as "shortened". */
void spn_text_report(const SpnCanvas *canvas, const char *markup, const char *fate);

/* The top that centres the digits and capitals of the first line on y. */
double spn_text_top_for_middle(const SpnText *text, double y);
