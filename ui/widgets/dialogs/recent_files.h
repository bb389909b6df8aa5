/* The sessions and lessons that were last opened or saved. */
#pragma once

#include <glib.h>

void spn_recent_files_add(const char *path);

/* Absolute paths, the latest first. */
GStrv spn_recent_files(void);
