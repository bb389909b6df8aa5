/* What the desktop decides: how a widget that paints itself must look, and where state is kept. */
#pragma once

#include "ui/plot/style.h"

#include <gtk/gtk.h>
#include <stdbool.h>

/* By the colour of its text, so that a theme that is forced from outside counts too. */
bool spn_widget_is_dark(GtkWidget *widget);

/* The style of plots on this widget's screen: light or dark, and with high contrast if it is set.
 */
SpnStyle spn_widget_style(GtkWidget *widget);

/* 1.5 with Large Text at 144 dpi. */
double spn_widget_text_scale(GtkWidget *widget);

/* Pixels to the unit: fractional from GTK 4.12 on. */
double spn_widget_density(GtkWidget *widget);

/* A file in the program's state folder, or with NULL that folder. */
char *spn_user_state_path(const char *name);

/* Restores the size of the last start, and stores the new one when the window closes. */
void spn_window_size_install(GtkWindow *window);
