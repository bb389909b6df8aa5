/* One table of keys, which both binds them and fills the shortcuts window. */
#pragma once

#include "ui/widgets/window/window.h"

void spn_shortcuts_install(GtkWidget *window);
void spn_shortcuts_present(SpnWindow *window);
