/* Escape closes every window but the main one. */
#pragma once

#include <gtk/gtk.h>

void spn_close_on_escape(GtkWidget *window);
