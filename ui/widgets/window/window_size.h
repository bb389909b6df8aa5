/* Remembers the size of the window between starts. */
#pragma once

#include <gtk/gtk.h>

/* Restores the stored size, and stores the new one when the window closes. */
void spn_window_size_install(GtkWindow *window);
