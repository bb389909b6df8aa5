/* Progress on standard error: a bar on a terminal; elsewhere one estimate, if the run is long. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    gint64 started;
    bool terminal;
    bool shown;
} SpnProgress;

SpnProgress spn_progress_begin(void);
void spn_progress_show(SpnProgress *progress, double fraction);

/* Clears the bar away. */
void spn_progress_end(const SpnProgress *progress);
