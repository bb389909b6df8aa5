/* Reads and writes for a window in another thread, and shows it the result or the failure. */
#pragma once

#include "ui/widgets/window/window.h"

/* Notes the state of the file that the window starts with. */
void spn_transfer_install(SpnWindow *window);
/* Gives a lesson that was read from `path` before the window was made. */
void spn_transfer_start_with_lesson(SpnWindow *window, const SpnLesson *lesson, const char *path);

/* Whether a lesson was the last thing that the window read from this file or saved to it. */
bool spn_transfer_holds_lesson(SpnWindow *window, const char *path);

/* A session, a lesson or outside data. */
void spn_transfer_open(SpnWindow *window, const char *path);

/* These two take the session. A write that would drop results asks first. */
void spn_transfer_save(SpnWindow *window, SpnSession *session, const char *path, bool then_close);
void spn_transfer_copy(SpnWindow *window, SpnSession *session);

void spn_transfer_save_lesson(SpnWindow *window, const SpnLesson *lesson, const char *path,
                              bool then_close);
