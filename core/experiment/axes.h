/* What a run can sweep. A place along the swept axis is called x. */
#pragma once

#include "core/experiment/experiment.h"

/* Where a student stays. */
typedef struct {
    double alpha, temperature;
} SpnCondition;

typedef struct {
    const char *parameter;      /* whose range it sweeps */
    const char *key;            /* in CSV and messages */
    const char *words, *symbol; /* markup */
    size_t range;               /* the offset of the SpnRange in an SpnExperiment */
    size_t value;               /* the offset of x in an SpnCondition */
} SpnSweptAxis;

/* Ends with a NULL parameter. The last whose range has several points is swept, or else the first.
 */
extern const SpnSweptAxis spn_swept_axes[];

const SpnSweptAxis *spn_schedule_axis(const SpnExperiment *experiment);
const SpnRange *spn_schedule_range(const SpnExperiment *experiment);
SpnCondition spn_schedule_condition(const SpnExperiment *experiment, double x);
