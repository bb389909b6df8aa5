/* The sidebar: the settings of the current curve, and the kept curves. */
#pragma once

#include "ui/widgets/controls/slider.h"

#include "ui/widgets/follow.h"

GtkWidget *spn_controls_new(SpnLab *lab);

/* A slider that sets one parameter of the experiment. */
GtkWidget *spn_controls_slider_new(SpnLab *lab, SpnHandle handle, GtkOrientation orientation);
