/* A session as a GIF, in which its curves form. */
#pragma once

#include "core/experiment/session/shelf.h"
#include "ui/plot/export.h"

enum { SPN_MAX_ANIMATION_SIDE = 4000 }; /* pixels */

/* It is meant for slides: with no size given, it has their style and 960 x 540 pixels or so. */
SpnDisplay spn_animation_display(const SpnDisplay *display);

/* The shelf must hold the theory. */
GBytes *spn_animation_render(const SpnSession *session, SpnShelf *shelf, GError **error);
