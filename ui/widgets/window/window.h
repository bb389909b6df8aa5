/* The main window. All that it does is a named action, shared by buttons, menus and keys. */
#pragma once

#include "ui/lab/lab.h"

#include <adwaita.h>

#define SPN_TYPE_WINDOW (spn_window_get_type())
G_DECLARE_FINAL_TYPE(SpnWindow, spn_window, SPN, WINDOW, AdwApplicationWindow)

SpnWindow *spn_window_new(GtkApplication *application, SpnLab *lab);

/* Full screen, no header bar, large type, thick lines, and no blanking. */
void spn_window_set_presenting(SpnWindow *window, bool presenting);

/* Presents a lesson, and hides the sidebar. */
void spn_window_give_lesson(SpnWindow *window, const SpnLesson *lesson, guint step);

/* Shows plain text in a toast. */
void spn_window_tell(SpnWindow *window, const char *message);

/* An error of the core, with each setting called by its label. */
char *spn_window_spell(const char *message);

SpnLab *spn_window_lab(SpnWindow *window);
