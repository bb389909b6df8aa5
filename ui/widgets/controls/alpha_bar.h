/* The row under the large view. It holds the cursor's slider and direction or, in hands-on mode,
 * the student's alpha and T and the buttons that place it. */
#pragma once

#include "ui/widgets/follow.h"

GtkWidget *spn_alpha_bar_new(SpnLab *lab);
