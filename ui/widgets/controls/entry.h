/* An entry that submits its text on Enter or on losing the focus. Escape restores the value. */
#pragma once

#include <gtk/gtk.h>

typedef void (*SpnEntryFunc)(void *owner, const char *text);

GtkWidget *spn_entry_new(SpnEntryFunc submit, void *owner);

/* Shows the value in force, without disturbing what is being typed. */
void spn_entry_show(GtkWidget *entry, const char *text);
