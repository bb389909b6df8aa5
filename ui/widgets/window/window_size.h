/* The size of a window outlasts it. */
#pragma once

#include <gtk/gtk.h>

/* Gives it the size of the last, and stores its own when it closes. */
void spn_window_size_install(GtkWindow *window);
