#include "ui/widgets/explain/screen_reader.h"

static const char DESCRIPTION[] = "spn-description";

static void publish(GtkWidget *widget, const char *description)
{
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   description ? description : "", -1);
}

void spn_describe(GtkWidget *widget, const char *description)
{
    if (g_strcmp0(description, g_object_get_data(G_OBJECT(widget), DESCRIPTION)) == 0)
        return;
    g_object_set_data_full(G_OBJECT(widget), DESCRIPTION, g_strdup(description), g_free);
    publish(widget, description);
}

#if GTK_CHECK_VERSION(4, 14, 0)

void spn_announce(GtkWidget *widget, const char *sentence)
{
    GtkRoot *window = gtk_widget_get_root(widget);
    g_autoptr(GtkATContext) context =
        window ? gtk_accessible_get_at_context(GTK_ACCESSIBLE(window)) : NULL;
    /* Without an accessibility bus GTK uses its test context, whose announcements crash in 4.22. */
    if (context && !g_str_equal(G_OBJECT_TYPE_NAME(context), "GtkTestATContext"))
        gtk_accessible_announce(GTK_ACCESSIBLE(window), sentence,
                                GTK_ACCESSIBLE_ANNOUNCEMENT_PRIORITY_MEDIUM);
}

#else

static void restore_description(GtkWidget *widget, G_GNUC_UNUSED GParamSpec *focus, GtkRoot *window)
{
    g_signal_handlers_disconnect_by_func(window, restore_description, widget);
    const char *description = g_object_get_data(G_OBJECT(widget), DESCRIPTION);
    publish(widget, description ? description : gtk_widget_get_tooltip_text(widget));
}

/* This GTK has no announcements, but screen readers speak a new description of whatever has the
 * focus. The sentence stands there until the focus moves on. */
void spn_announce(GtkWidget *widget, const char *sentence)
{
    GtkRoot *window = gtk_widget_get_root(widget);
    if (!window)
        return;
    GtkWidget *speaker = gtk_root_get_focus(window);
    if (speaker && GTK_IS_TEXT(speaker))
        speaker = gtk_widget_get_parent(speaker);
    if (!speaker)
        speaker = GTK_WIDGET(window);
    publish(speaker, sentence);
    g_signal_handlers_disconnect_by_func(window, restore_description, speaker);
    g_signal_connect_object(window, "notify::focus-widget", G_CALLBACK(restore_description),
                            speaker, G_CONNECT_SWAPPED);
}

#endif
