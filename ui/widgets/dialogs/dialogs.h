/* The dialogs. Newer GTK deprecates the stock ones, so they are kept in this one place. */
#pragma once

#include "ui/widgets/window/window.h"

typedef struct {
    const char *name;
    const char *label;
    const char *style; /* a CSS class, or NULL */
} SpnAnswer;

typedef void (*SpnAnswerFunc)(void *data, const char *answer);

/* Asks in a small modal window, since the stock dialogs are deprecated or too new for our GTK.
 * `answers` ends with a NULL name. The first is also given by Escape, or by closing the window, and
 * the last has the focus. `answered` is called exactly once, and may be NULL. */
void spn_question_ask(GtkWindow *parent, const char *heading, const char *message,
                      const SpnAnswer *answers, SpnAnswerFunc answered, void *data);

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
