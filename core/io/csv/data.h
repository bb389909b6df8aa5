/* Outside data from a table of x, y and an optional error, or from one of our own. */
#pragma once

#include "core/experiment/session/points.h"

/* An error names the line and the cause. */
SpnData *spn_data_from_table(GBytes *text, const char *label, GError **error);

/* Labelled with the file's name. */
SpnData *spn_data_open(const char *path, GError **error);
