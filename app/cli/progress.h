/* Progress on standard error: a bar on a terminal; elsewhere ever rarer estimates of a long run. */
#pragma once

#include "core/experiment/run/forecast.h"

#include <glib.h>
#include <stdbool.h>

typedef struct {
    gint64 started;
    SpnForecast forecast;
    bool terminal;
    bool shown;       /* the bar */
    double next_line; /* seconds from the start; the earliest time for a line in a log */
} SpnProgress;

SpnProgress spn_progress_begin(void);
void spn_progress_show(SpnProgress *progress, double fraction);

/* Clears the bar away. */
void spn_progress_end(const SpnProgress *progress);
