/* The measured landscape: the quenched average, over the runs, of F(d), where d counts wrong
 * weights. */
#pragma once

#include "core/session/solution_cache.h"

typedef struct {
    double overlap;
    double raw, eps_t;    /* means of F and of the training error */
    double smooth;        /* F without its zigzag between even and odd d */
    double height, error; /* per weight, on the scale of the theory */
} SpnLandscapeBin;

typedef struct {
    int samples, unconverged;
    int top, floor; /* the bins of the barrier and of the poor minimum; equal if there is none */
    double barrier, barrier_error; /* of the whole machine, in units of T; NAN if there is none */
    int count;
    SpnLandscapeBin bins[];
} SpnMeasuredLandscape;

/* NULL if no walk has finished the step. Free it with g_free. */
SpnMeasuredLandscape *spn_measure_landscape(const SpnSolvedCurve *curve, int step);
