/* The two menus above the large view. Each is filled as it opens, with what applies. */
#pragma once

#include "ui/lab/lab.h"

#include <gtk/gtk.h>

/* The buttons borrow the lab. */
void spn_plot_menus_attach(GtkMenuButton *views, GtkMenuButton *layers, SpnLab *lab);
