/* The two families of annealed stationary points of one fully connected machine, as functions of
 * the reduced alpha A. They do not depend on T. Immutable, and shared between threads. */
#pragma once

#include "core/theory/full/annealed/free_energy_grid.h"
#include "core/theory/solver/solver.h"

#include <gsl/gsl_spline.h>

enum { SPN_SPLINE_LOG_A, SPN_SPLINE_LOG_EPS, SPN_SPLINE_LOG_ODDS, SPN_SPLINE_ENTROPY, SPN_COLUMNS };

/* Splines through the solved points, against t = ln A or ln delta_hat. The odds are R/(1 - R),
 * which keeps its digits at both ends. */
typedef struct {
    gsl_spline *columns[SPN_COLUMNS];
    double from, to;
} SpnSaddleSplines;

typedef struct {
    SpnWeights weights;
    int units;
    SpnSaddleSplines symmetric;   /* Delta = 0, from A = 0 */
    SpnSaddleSplines specialised; /* from the barrier at the smallest Delta towards the teacher */
    double unstable_from;   /* the t at which the symmetric state stops being a minimum, or NAN */
    SpnFreeEnergyGrid grid; /* for the landscape */
} SpnAnnealedBranches;

/* SpnAnnealedBranches, for odd K from 3. It fails if no first point converges. */
extern const SpnCacheable spn_annealed_branches;

double spn_saddle_splines_value(const SpnSaddleSplines *splines, int column, double t);
