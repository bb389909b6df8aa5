/* Draws one figure after another for a screen, and of each only the part that is new. */
#pragma once

#include "ui/plot/layout/frame.h"
#include "ui/plot/layout/layout.h"
#include "ui/plot/style.h"

#include <cairo.h>

typedef struct SpnScreen SpnScreen;

typedef struct {
    SpnStyle style;
    int width, height;
    double density; /* pixels per unit */
} SpnScreenPage;

typedef struct {
    cairo_surface_t
        *image; /* the caller's. It lands in its place when painted at (0, 0). Or NULL */
    cairo_rectangle_int_t pixels; /* of the page. The image reaches a little further */
} SpnPatch;

SpnScreen *spn_screen_new(void);
void spn_screen_free(SpnScreen *screen);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpnScreen, spn_screen_free)

/* What must be laid over the earlier patches to show this figure. */
SpnPatch spn_screen_draw(SpnScreen *screen, const SpnFigure *figure, const SpnScreenPage *page);

bool spn_screen_shows_page(const SpnScreen *screen, const SpnScreenPage *page);

/* The next patch is the whole page. */
void spn_screen_forget(SpnScreen *screen);

/* Where the axes were last drawn. */
const SpnFrame *spn_screen_frame(const SpnScreen *screen);
const SpnLayout *spn_screen_layout(const SpnScreen *screen);
