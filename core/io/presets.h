/* The sessions of data/presets/, built into the program. */
#pragma once

#include "core/experiment/session/session.h"

/* In the order of data/presets/index.txt: the lecture first, then the papers. */
GStrv spn_preset_names(void);

SpnSession *spn_preset_load(const char *name, GError **error);
