/* Small pictures of a lesson's steps, which are drawn in another thread. */
#pragma once

#include "core/session/session.h"

#include <gtk/gtk.h>

enum { SPN_THUMBNAIL_WIDTH = 96, SPN_THUMBNAIL_HEIGHT = 54 };

typedef struct SpnThumbnails SpnThumbnails;

/* `drawn` is called each time that one more is ready. */
SpnThumbnails *spn_thumbnails_new(void (*drawn)(void *owner), void *owner);
void spn_thumbnails_free(SpnThumbnails *thumbnails);

/* Borrowed; NULL if it is not ready. It is then begun, unless another is being drawn. */
GdkPaintable *spn_thumbnails_get(SpnThumbnails *thumbnails, const SpnSession *session);
