/* The commands that open, save and copy, and the questions that they ask. */
#pragma once

#include "ui/widgets/window/window.h"

/* Accepts dropped files, and asks before closing with unsaved curves. */
void spn_files_install(SpnWindow *window);

void spn_files_open(SpnWindow *window);

/* The session or, while the editor is open, the lesson. */
void spn_files_save(SpnWindow *window);
void spn_files_save_as(SpnWindow *window);

/* The user's own lesson, as a file or as a handout. */
void spn_files_save_lesson(SpnWindow *window);
void spn_files_hand_out(SpnWindow *window);

/* Where that lesson is saved without a question; NULL if it has no file yet. */
void spn_files_set_lesson_path(SpnWindow *window, const char *path);

/* Gives a lesson that was read from a file. While it is being given, the second function names that
 * file; for any other lesson it gives NULL. */
void spn_files_give_lesson(SpnWindow *window, const SpnLesson *lesson, const char *path);
const char *spn_files_path_of(SpnWindow *window, const SpnLesson *given);

/* The session as the window shows it, for a figure: a view of one alpha is drawn at the cursor. */
SpnSession *spn_files_figure_session(SpnWindow *window);

/* Takes the session. A file may be of any kind that spn_document_bytes knows. In a lesson, a
 * handout has all of its steps. */
void spn_files_export(SpnWindow *window, SpnSession *session, const char *path);

void spn_files_copy_figure(SpnWindow *window);
void spn_files_copy_command(SpnWindow *window);

/* A name for a new file, with `ending`. */
char *spn_files_suggest_name(SpnWindow *window, const char *ending);
