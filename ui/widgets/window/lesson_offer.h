/* Offers the first lesson at the foot of the sidebar, at every start until the user has begun a
 * lesson or declined. */
#pragma once

#include "ui/widgets/window/window.h"

/* Without `shown` it only notes when a lesson begins. */
void spn_lesson_offer_install(SpnWindow *window, bool shown);
