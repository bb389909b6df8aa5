/* The row under the large view. It holds the cursor's slider and direction or, in hands-on mode,
 * the student's alpha and T and the buttons that place it. */
#pragma once

#include "ui/lab/lab.h"

#include <gtk/gtk.h>

#define SPN_TYPE_ALPHA_BAR (spn_alpha_bar_get_type())
G_DECLARE_FINAL_TYPE(SpnAlphaBar, spn_alpha_bar, SPN, ALPHA_BAR, GtkGrid)

GtkWidget *spn_alpha_bar_new(SpnLab *lab);
