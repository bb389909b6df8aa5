/* Shrinks the words of a slide that would otherwise crowd out its picture, or leave the window. */
#pragma once

#include <gtk/gtk.h>

/* Acts on the pane's labels named heading, caption, asked and answer. */
void spn_slide_type_install(GtkWidget *pane);
