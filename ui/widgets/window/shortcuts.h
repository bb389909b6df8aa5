/* One table of keys, which both binds them and fills the shortcuts window. */
#pragma once

#include "ui/widgets/window/window.h"

void spn_shortcuts_install(GtkWidget *window);
void spn_shortcuts_present(SpnWindow *window);

/* Lets Escape close a secondary window. */
void spn_shortcuts_close_on_escape(GtkWidget *window);
