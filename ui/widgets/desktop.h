/* What the desktop asks of a widget that paints itself. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

/* By the colour of its text, so that a theme that is forced from outside counts too. */
bool spn_widget_is_dark(GtkWidget *widget);

/* 1.5 with Large Text at 144 dpi. */
double spn_widget_text_scale(GtkWidget *widget);

/* Pixels to the unit: fractional from GTK 4.12 on. */
double spn_widget_density(GtkWidget *widget);
