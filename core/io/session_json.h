/* Sessions and lessons as JSON. Equal ones give equal bytes, and reading them gives the same
 * numbers. */
#pragma once

#include "core/session/lesson.h"

enum { SPN_SESSION_VERSION = 1, SPN_LESSON_VERSION = 1 };

typedef enum { SPN_WITH_RUNS, SPN_WITHOUT_RUNS } SpnJsonDetail;

/* The runs may still be going on: it takes the steps that are finished. */
char *spn_session_to_json(const SpnSession *session, SpnJsonDetail detail);

/* Appends the character as \uXXXX, or as a pair of those. */
void spn_json_write_escape(GString *json, gunichar letter);

/* The session has at least one curve. An error names the key and the cause. A `draft` is one
 * that options are still to change: the experiment of a curve without runs need not be valid yet,
 * and such a curve is good only for spn_curve_vary. */
SpnSession *spn_session_from_json(GBytes *text, bool draft, GError **error);

/* Each simulation's finished runs are written once, in the first step that has it. */
char *spn_lesson_to_json(const SpnLesson *lesson);

/* Whether the text claims to be a lesson, however damaged. */
bool spn_json_is_lesson(GBytes *text);

/* The lesson has at least one step. */
SpnLesson *spn_lesson_from_json(GBytes *text, GError **error);
