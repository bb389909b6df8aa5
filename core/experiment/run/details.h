/* Lists of numbers that a step has beside its measurement. Most are kept for the first runs only.
 */
#pragma once

#include "core/experiment/experiment.h"

typedef enum {
    SPN_OVERLAPS,    /* as by spn_chain_get_overlaps */
    SPN_TIME_SERIES, /* as in SpnTraining */
    SPN_LANDSCAPE,   /* as by spn_wang_landau */
    SPN_SNAPSHOT,    /* as by spn_snapshot_take */
    SPN_DETAIL_COUNT
} SpnDetail;

enum { SPN_RUNS_WITH_OVERLAPS = 10, SPN_RUNS_WITH_TIME_SERIES = 20, SPN_MAX_DETAILS = 400000 };

typedef struct {
    const char *key;
    int runs;     /* fewer, if they would come to more than SPN_MAX_DETAILS numbers */
    double scale; /* they are rounded to its inverse */
    double min, max;
    int (*length)(const SpnExperiment *experiment); /* 0 if the experiment has none */
} SpnDetailRow;

extern const SpnDetailRow spn_details[SPN_DETAIL_COUNT];

/* The weights of each unit in a snapshot. */
int spn_detail_shown(const SpnExperiment *experiment);

/* The runs, from the first, that keep this detail. */
int spn_detail_runs(SpnDetail detail, const SpnExperiment *experiment);
