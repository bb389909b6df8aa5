/* Lessons as JSON. */
#pragma once

#include "core/session/lesson.h"

enum { SPN_LESSON_VERSION = 1 };

/* Each simulation's finished runs are written once, in the first step that has it. */
char *spn_lesson_to_json(const SpnLesson *lesson);

/* Whether the text claims to be a lesson, however damaged. */
bool spn_json_is_lesson(GBytes *text);

/* The lesson has at least one step. */
SpnLesson *spn_lesson_from_json(GBytes *text, GError **error);
