/* A figure as render nodes, one for each patch that later patches have not covered. */
#pragma once

#include "ui/plot/paint/screen.h"

#include <gtk/gtk.h>

typedef struct {
    SpnScreen *screen;
    GArray *layers; /* the lowest first */
} SpnPicture;

void spn_picture_init(SpnPicture *picture);
void spn_picture_clear(SpnPicture *picture);

void spn_picture_update(SpnPicture *picture, const SpnFigure *figure, const SpnScreenPage *page);
void spn_picture_snapshot(const SpnPicture *picture, GtkSnapshot *snapshot);
