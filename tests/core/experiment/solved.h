/* One solution cache for all the tests of a program. */
#pragma once

#include "core/analysis/statistics.h"
#include "core/io/csv/csv.h"

/* With the curves and the phase diagrams that the session's views need. */
SpnSolutionCache *solutions_for(const SpnSession *session);

/* The curve beside its theory. */
SpnSolvedCurve solved(const SpnCurve *curve);
#define SOLVED(curve) ((SpnSolvedCurve[]){solved(curve)})

/* Puts its phase diagram on the solution cache too. */
void solve_phases(const SpnCurve *curve);

int count_comparisons(SpnSolvedCurve curve);

/* The CSV, with the theory solved. */
char *csv_of(const SpnSession *session, SpnTable table);

/* The theory's first state of this stability, which must exist. */
SpnState state_of(const SpnCurve *curve, SpnStability stability, double alpha);

/* Over all runs. */
SpnSummary summary_of(const SpnCurve *curve, int step, SpnQuantity quantity);
