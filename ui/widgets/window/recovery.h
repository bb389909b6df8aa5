/* Unsaved curves and an unsaved lesson outlast a crash, in the user's state folder. */
#pragma once

#include "ui/widgets/window/window.h"

/* For a window that has been presented. Offers back what an earlier one lost. */
void spn_recovery_install(SpnWindow *window);
