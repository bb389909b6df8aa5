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

/* The session as the window shows it, for a figure: a view of one alpha is drawn at the cursor. */
SpnSession *spn_files_figure_session(SpnWindow *window);

/* Takes the session. A file may be of any kind that spn_document_bytes knows. In a lesson, a
 * handout has all of its steps. */
void spn_files_export(SpnWindow *window, SpnSession *session, const char *path);

void spn_files_copy_figure(SpnWindow *window);
void spn_files_copy_command(SpnWindow *window);

/* A name for a new file, with `ending`. */
char *spn_files_suggest_name(SpnWindow *window, const char *ending);
