/* What a lesson's step adds under the plot: its slider, its question and answer, and the buttons
 * that turn the page. Hidden outside a lesson. */
#pragma once

#include "ui/lab/lab.h"

#include <gtk/gtk.h>

#define SPN_TYPE_LESSON_BAR (spn_lesson_bar_get_type())
G_DECLARE_FINAL_TYPE(SpnLessonBar, spn_lesson_bar, SPN, LESSON_BAR, GtkBox)

GtkWidget *spn_lesson_bar_new(SpnLab *lab);
