/* The dialogs. Newer GTK deprecates the stock ones, so they are kept in this one place. */
#pragma once

#include "ui/widgets/dialogs/question.h"
#include "ui/widgets/window/window.h"

typedef void (*SpnPathFunc)(GtkWindow *parent, const char *path);

/* `chosen` is not called if the user cancels. */
void spn_dialog_open(GtkWindow *parent, SpnPathFunc chosen);

/* A name that is typed without the ending of `suggestion`, or another known one, receives it. */
void spn_dialog_save(GtkWindow *parent, const char *title, const char *suggestion,
                     SpnPathFunc chosen);

/* The answer is "cancel", "discard" or "save", and comes with `parent`. */
void spn_dialog_unsaved(GtkWindow *parent, const char *heading, SpnAnswerFunc answered);

void spn_dialog_error(GtkWindow *parent, const char *heading, const char *message);
void spn_dialog_about(SpnWindow *window);
