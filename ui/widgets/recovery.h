/* What outlasts a window, in the user's state folder: its size and, after a crash, its unsaved
 * curves and lesson. */
#pragma once

#include "ui/widgets/window.h"

/* Presents the window at its last size, and offers back what an earlier one lost. */
void spn_recovery_install(SpnWindow *window);
