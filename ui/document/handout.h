/* A lesson as one web page that loads nothing. */
#pragma once

#include "core/session/lesson.h"

enum { SPN_MAX_HANDOUT_BYTES = 10000000 };

/* It solves the theory, and draws the runs that are there. To stay within the limit it takes fewer
 * frames, and fails if even one for each step is too many. What a figure leaves out goes to
 * the remarks of its step's session. */
GBytes *spn_handout_render(const SpnLesson *lesson, GError **error);
