/* The keys of a presenter's clicker: the arrows turn the steps of a lesson, and B blanks the
 * screen. */
#pragma once

#include "ui/widgets/window/window.h"

/* Call it after spn_shortcuts_install, since the controller that is added last sees a key first. */
void spn_clicker_install(SpnWindow *window);
