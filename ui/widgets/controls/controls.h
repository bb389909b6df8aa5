/* The sidebar: the settings of the current curve, and the kept curves. */
#pragma once

#include "ui/lab/lab.h"
#include "ui/widgets/controls/slider.h"

#include <gtk/gtk.h>

#define SPN_TYPE_CONTROLS (spn_controls_get_type())
G_DECLARE_FINAL_TYPE(SpnControls, spn_controls, SPN, CONTROLS, GtkBox)

GtkWidget *spn_controls_new(SpnLab *lab);

/* A slider that sets one parameter of the experiment. */
GtkWidget *spn_controls_slider_new(SpnLab *lab, const char *name, const char *symbol,
                                   GtkOrientation orientation);
