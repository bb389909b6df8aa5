/* An entry whose text counts on Enter or on leaving it, and that Escape puts back. */
#pragma once

#include <gtk/gtk.h>

typedef void (*SpnEntryFunc)(void *owner, const char *text);

GtkWidget *spn_entry_new(SpnEntryFunc submit, void *owner);

/* Shows the value in force, without disturbing what is being typed. */
void spn_entry_show(GtkWidget *entry, const char *text);
