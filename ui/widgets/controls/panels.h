/* Choosing the views of a figure with check buttons. */
#pragma once

#include "core/session/session.h"

/* A bit for each view that is shown. */
unsigned spn_panels_shown(const SpnPanels *panels);

/* Removes the view, or adds it last if there is room. The others keep their order. */
void spn_panels_toggle(SpnPanels *panels, SpnView view);
