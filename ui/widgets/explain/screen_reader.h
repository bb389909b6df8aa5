/* What a screen reader is told. All text here is plain, with no markup. */
#pragma once

#include <gtk/gtk.h>

/* Sets the description that is read after a widget's name. It may be NULL. */
void spn_describe(GtkWidget *widget, const char *description);

/* Has a sentence read out at once, wherever the focus is in the widget's window. */
void spn_announce(GtkWidget *widget, const char *sentence);
