/* The manual in a window of its own. Its pages are built in, so Help works before installing. */
#pragma once

#include "ui/widgets/window/window.h"

void spn_manual_present(SpnWindow *window);
