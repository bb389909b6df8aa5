/* Which file a lesson came from, and to which the editor saves its draft. */
#pragma once

#include "ui/widgets/window/window.h"

/* NULL if the draft has no file yet. */
const char *spn_lesson_file_of_draft(SpnWindow *window);
void spn_lesson_file_set_draft(SpnWindow *window, const char *path);

/* The file now holds something else, so neither the draft nor an opened lesson is saved to it
 * unasked. Returns whether it was the draft's. */
bool spn_lesson_file_forget(SpnWindow *window, const char *path);

/* Gives a lesson that was read from a file. */
void spn_lesson_file_give(SpnWindow *window, const SpnLesson *lesson, const char *path);

/* That file, if `given` is that lesson; else NULL. */
const char *spn_lesson_file_of(SpnWindow *window, const SpnLesson *given);
