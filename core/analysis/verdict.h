/* Whether a student has settled: into equilibrium, or into a metastable state. */
#pragma once

#include "core/experiment/session/shelf.h"

typedef enum {
    SPN_SETTLED,
    SPN_DRIFTING,   /* R moved further during the measured half than chance allows */
    SPN_OFF_BRANCH, /* its training error is that of no valid state */
    SPN_LAGGING,    /* the runs of its state have yet to reach that state's eps_g */
    SPN_VERDICT_COUNT
} SpnVerdict;

typedef struct {
    int judged; /* 0 if the runs sample no equilibrium */
    int unsettled;
    SpnVerdict cause; /* the commonest among those */
} SpnSettling;

/* One student of the curve's machine at the curve's T. The curve's theory should be solved: without
 * it, only a gross excess of errors is seen. */
SpnVerdict spn_judge_student(const SpnSolvedCurve *curve, double alpha,
                             const SpnMeasurement *student);

/* The verdict on each run, or SPN_SETTLED if it has not finished the step. `verdicts` may be NULL.
 */
SpnSettling spn_judge_step(const SpnSolvedCurve *curve, int step, SpnVerdict *verdicts);

/* Whether enough runs are unsettled to bias the mean. */
bool spn_settling_is_marked(SpnSettling settling);

/* The marked steps among the first `steps`. */
int spn_count_marked_steps(const SpnSolvedCurve *curve, int steps);
