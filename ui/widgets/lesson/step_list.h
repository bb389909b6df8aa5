/* The steps of a lesson as rows with thumbnails. It emits "chosen" (index) when the user picks a
 * row, and "dragged" (from, to) when one is dropped on another. */
#pragma once

#include "core/session/lesson.h"

#include <adwaita.h>

#define SPN_TYPE_STEP_LIST (spn_step_list_get_type())
G_DECLARE_FINAL_TYPE(SpnStepList, spn_step_list, SPN, STEP_LIST, AdwBin)

/* Keeps a reference to the lesson, whose thumbnails follow when they are drawn. */
void spn_step_list_show(SpnStepList *list, SpnLesson *lesson, guint selected);

/* After a change of words alone. */
void spn_step_list_show_headings(SpnStepList *list);

/* After more runs have been computed. */
void spn_step_list_show_pictures(SpnStepList *list);
