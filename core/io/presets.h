/* The sessions of data/presets/ and the lessons of data/lessons/, built into the program. */
#pragma once

#include "core/session/lesson.h"

/* In the order of data/presets/index.txt: the lecture first, then the papers. */
GStrv spn_preset_names(void);

/* The same with the heading of each group before it, which starts with "# ". */
GStrv spn_preset_index(void);

SpnSession *spn_preset_load(const char *name, GError **error);

GStrv spn_lesson_names(void);
SpnLesson *spn_lesson_load(const char *name, GError **error);
