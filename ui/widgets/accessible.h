/* Names for screen readers. */
#pragma once

#include <gtk/gtk.h>

/* `description` may be NULL; it is also the tooltip. */
static inline void spn_name_widget(GtkWidget *widget, const char *name, const char *description)
{
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    if (description)
        gtk_widget_set_tooltip_text(widget, description);
}
