/* A session as a GIF, in which its curves form. */
#pragma once

#include "ui/plot/export/export.h"
#include "ui/views/film.h"

enum { SPN_MAX_ANIMATION_SIDE = 4000 }; /* pixels */

/* It is meant for slides: with no size given, it has their style and 960 x 540 pixels or so. */
SpnDisplay spn_animation_display(const SpnDisplay *display);

/* One layout for all the frames of a film. */
typedef struct {
    GPtrArray *finished; /* SpnFigure */
    SpnFixedLayout panels[SPN_MAX_PANELS];
} SpnFilmLayout;

/* The panels share the page or, if `apart`, each has such a page to itself. */
void spn_film_layout_init(SpnFilmLayout *layout, const SpnFilm *film, const SpnPage *page,
                          bool apart);
void spn_film_layout_clear(SpnFilmLayout *layout);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpnFilmLayout, spn_film_layout_clear)

/* The solution cache must hold the theory. What its last frame cannot show goes to the session's
 * remarks. */
GBytes *spn_animation_render(const SpnSession *session, SpnSolutionCache *solutions,
                             GError **error);

/* That last frame alone, on which the animation rests, as an image of Cairo's. */
cairo_surface_t *spn_animation_last_frame(const SpnSession *session, SpnSolutionCache *solutions,
                                          GError **error);
