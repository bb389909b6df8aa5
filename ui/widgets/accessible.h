/* Names of widgets, and of groups of them. */
#pragma once

#include <gtk/gtk.h>

/* For screen readers. `description` may be NULL; it is also the tooltip. */
static inline void spn_name_widget(GtkWidget *widget, const char *name, const char *description)
{
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    if (GTK_IS_DROP_DOWN(widget)) /* its inner button takes the focus */
        gtk_accessible_update_property(GTK_ACCESSIBLE(gtk_widget_get_first_child(widget)),
                                       GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    if (description)
        gtk_widget_set_tooltip_text(widget, description);
}

static inline GtkWidget *spn_heading_new(const char *text)
{
    return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "css-classes",
                        (const char *[]){"heading", NULL}, NULL);
}
