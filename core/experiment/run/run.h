/* One run: a chain that is driven along an experiment's schedule, a step at a time. */
#pragma once

#include "core/experiment/axes.h"
#include "core/experiment/run/results.h"

typedef struct SpnRun {
    int index;
    int steps_done;
    atomic_int sweeps_done; /* of the step under way; any thread may read it */
    double cost;            /* of that step, noted by the runner */
    SpnChain *chain;
    SpnMeasurement measurement;       /* of the last step */
    float *details[SPN_DETAIL_COUNT]; /* likewise; NULL if they are not kept */
    struct SpnRun *next;              /* for the queue that holds the run */
} SpnRun;

/* Cheap: the first step makes the chain. */
SpnRun *spn_run_new(int index);
void spn_run_free(SpnRun *run);

/* Trains and measures at any alpha up to the experiment's largest, and fills in the details that
 * are not NULL. The student first goes to `start`, unless that is NULL. False if cancelled. */
bool spn_run_train(SpnRun *run, const SpnExperiment *experiment, SpnCondition at,
                   const SpnStart *start, const SpnCancel *cancel);

/* Takes the next step. Returns false if cancelled; the run can then only be freed. */
bool spn_run_advance(SpnRun *run, const SpnExperiment *experiment, const SpnCancel *cancel);

/* The relative cost of a step, for progress and time estimates. */
double spn_run_step_cost(const SpnExperiment *experiment, int step);

/* That of a whole run, in units that compare between experiments. */
double spn_run_work(const SpnExperiment *experiment);
