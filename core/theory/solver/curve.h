/* A family of stationary points of the free energy, with one parameter t. alpha is an output, so
 * following a curve never needs an iteration at fixed alpha, and passes through its spinodals. */
#pragma once

#include "core/base/cancel.h"

#include <glib.h>

/* Every theory gives the free energy per weight, f, from the partition function
 * Z = sum over students of exp(-beta x training errors), in the form
 *
 *     -beta f = (ln Z)/weights = G_S + alpha G_E,
 *
 * where the entropic term G_S counts students and the energetic term G_E is the cost of one
 * example. */
typedef struct {
    double t; /* NAN for a point that is not on the curve, such as its limit */
    double alpha;
    double eps_g;
    double eps_t;
    double overlap;
    double entropic_term;
    double energetic_term;
    double
        eps_bayes; /* the error of the vote of the posterior; read only if the solution has_bayes */
    double replicon; /* chi W: replica symmetry is unstable where alpha chi W > 1; 0 if unknown */
    double q;        /* read only if the theory has_q */
} SpnTheoryPoint;

typedef struct {
    SpnTheoryPoint (*at)(const void *model, double t); /* pure, so that threads may share it */
    const void *model;
} SpnTheoryCurve;

/* Follow t from `from` until it passes `to`, eps_g falls under `least_eps` or the overlap passes
 * `top_overlap`. */
typedef struct {
    double from;
    double to;
    double step;
    double least_eps;
    double top_overlap;
    bool dense; /* subdivide the steps until straight lines between the points draw well */
} SpnTrace;

/* -beta f of the point's order parameters at any alpha. */
static inline double spn_point_log_z(const SpnTheoryPoint *point, double alpha)
{
    return point->entropic_term + alpha * point->energetic_term;
}

/* The entropy per weight, s = -beta f + beta alpha eps_t. At T = 0 the second term is 0. */
static inline double spn_point_entropy(const SpnTheoryPoint *point, double temperature)
{
    const double beta_energy = point->eps_t > 0 ? point->alpha * point->eps_t / temperature : 0;
    return spn_point_log_z(point, point->alpha) + beta_energy;
}

/* The point a `share` of the way along the straight line from `a` to `b`. */
SpnTheoryPoint spn_point_mix(const SpnTheoryPoint *a, const SpnTheoryPoint *b, double share);

/* An array of SpnTheoryPoint by rising t, with one at each turn of alpha. NULL if cancelled. */
GArray *spn_theory_curve_trace(const SpnTheoryCurve *curve, const SpnTrace *trace,
                               const SpnCancel *cancel);

static inline SpnTheoryPoint *spn_points_at(const GArray *points, guint index)
{
    return &g_array_index(points, SpnTheoryPoint, index);
}

static inline SpnTheoryPoint *spn_points_last(const GArray *points)
{
    return spn_points_at(points, points->len - 1);
}
