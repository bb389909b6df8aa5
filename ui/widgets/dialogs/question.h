/* A small modal window with a heading, a message in plain text, and a row of answers. The stock
 * ones are either deprecated or newer than the GTK that we support. */
#pragma once

#include <gtk/gtk.h>

typedef struct {
    const char *name;
    const char *label;
    const char *style; /* a CSS class, or NULL */
} SpnAnswer;

typedef void (*SpnAnswerFunc)(void *data, const char *answer);

/* `answers` ends with a NULL name. The first is also given by Escape, or by closing the window, and
 * the last has the focus. `answered` is called exactly once, and may be NULL. */
void spn_question_ask(GtkWindow *parent, const char *heading, const char *message,
                      const SpnAnswer *answers, SpnAnswerFunc answered, void *data);
