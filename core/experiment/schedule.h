/* The order in which a run visits the points of its axis. A loop has two steps for each. */
#pragma once

#include "core/experiment/axes.h"

typedef struct {
    SpnDirection direction;
    double x;
    SpnCondition at;
} SpnStep;

/* One escape, in which time is all that passes: its playback goes through the time_series's
 * moments. */
static inline bool spn_schedule_is_one_wait(const SpnExperiment *experiment)
{
    return experiment->protocol->method->measures_lifetime &&
           spn_schedule_range(experiment)->points == 1;
}

int spn_schedule_length(const SpnExperiment *experiment);
SpnStep spn_schedule_step(const SpnExperiment *experiment, int step);

/* Among the first `steps`, the one nearest to `x`, in `direction` if any is; -1 if none. */
int spn_schedule_nearest(const SpnExperiment *experiment, int steps, SpnDirection direction,
                         double x);

/* The step for `x` on the leg `direction`, or on the other if only that has come so far within
 * the first `steps`; -1 if neither has. */
int spn_schedule_reached(const SpnExperiment *experiment, int steps, SpnDirection direction,
                         double x);

const char *spn_direction_name(SpnDirection direction);

/* The points of the range in rising order, from 0. */
double spn_schedule_point(const SpnExperiment *experiment, int point);
