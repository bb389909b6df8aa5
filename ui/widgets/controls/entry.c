#include "ui/widgets/controls/entry.h"

#include <stdbool.h>

typedef struct {
    GtkEditable *entry;
    SpnEntryFunc submit;
    void *owner;
    char *shown;
} Typing;

static const char TYPING[] = "spn-typing";

static void free_typing(void *data)
{
    Typing *typing = data;
    g_free(typing->shown);
    g_free(typing);
}

static bool is_edited(const Typing *typing)
{
    return !g_str_equal(gtk_editable_get_text(typing->entry), typing->shown);
}

static void on_finished(Typing *typing)
{
    if (!is_edited(typing) || !gtk_widget_get_mapped(GTK_WIDGET(typing->entry)))
        return;
    g_autofree char *text = g_strdup(gtk_editable_get_text(typing->entry));
    /* If the owner accepts the new value, it shows it. */
    gtk_editable_set_text(typing->entry, typing->shown);
    typing->submit(typing->owner, text);
}

static gboolean on_key(Typing *typing, guint key)
{
    if (key != GDK_KEY_Escape || !is_edited(typing))
        return false;
    gtk_editable_set_text(typing->entry, typing->shown);
    return true;
}

GtkWidget *spn_entry_new(SpnEntryFunc submit, void *owner)
{
    /* The entry's own undo is off, so that Ctrl+Z in it undoes the setting. */
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "enable-undo", false, NULL);
    Typing *typing = g_new(Typing, 1);
    *typing = (Typing){GTK_EDITABLE(entry), submit, owner, g_strdup("")};
    g_object_set_data_full(G_OBJECT(entry), TYPING, typing, free_typing);
    g_signal_connect_swapped(entry, "activate", G_CALLBACK(on_finished), typing);

    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_finished), typing);
    gtk_widget_add_controller(entry, focus);
    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), typing);
    gtk_widget_add_controller(entry, keys);
    return entry;
}

void spn_entry_show(GtkWidget *entry, const char *text)
{
    Typing *typing = g_object_get_data(G_OBJECT(entry), TYPING);
    const bool being_typed = is_edited(typing) && gtk_widget_get_focus_child(entry);
    g_free(typing->shown);
    typing->shown = g_strdup(text);
    if (!being_typed && is_edited(typing)) {
        gtk_editable_set_text(typing->entry, text);
        gtk_editable_set_position(typing->entry, -1);
    }
}
