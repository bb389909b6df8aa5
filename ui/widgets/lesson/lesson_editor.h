/* The pane beside the plot in which the user writes and orders the steps of a lesson. */
#pragma once

#include "ui/widgets/window/window.h"

#define SPN_TYPE_LESSON_EDITOR (spn_lesson_editor_get_type())
G_DECLARE_FINAL_TYPE(SpnLessonEditor, spn_lesson_editor, SPN, LESSON_EDITOR, AdwBin)

/* A lesson that is being given becomes the draft, unless that has unsaved work. */
void spn_lesson_editor_present(SpnWindow *window);

/* Adds what the window shows to the draft, after its selected step. */
void spn_lesson_editor_add(SpnWindow *window);
