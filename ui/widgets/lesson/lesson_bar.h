/* What a lesson's step adds under the plot: its slider, its question and answer, and the buttons
 * that turn the page. Hidden outside a lesson. */
#pragma once

#include "ui/widgets/follow.h"

GtkWidget *spn_lesson_bar_new(SpnLab *lab);
