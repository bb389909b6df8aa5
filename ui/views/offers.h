/* Which views and layers the window's menus offer: those that apply to some curve, and those that
 * are in use. */
#pragma once

#include "ui/views/view.h"

/* A bit for each SpnView. */
unsigned spn_offered_views(const SpnViewContext *context);

/* SpnLayer flags, for the large view. */
unsigned spn_offered_layers(const SpnViewContext *context);
