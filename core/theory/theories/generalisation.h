/* The generalisation error at infinite N, for hidden units that all have one overlap with the
 * teacher. That of a simulated student, whose units differ, is in core/model/generalisation.h. */
#pragma once

#include "core/model/machine.h"

#include <math.h>

/* An overlap and its distance from 1, which subtraction would lose near the teacher. */
typedef struct {
    double value;
    double deficit;
} SpnOverlap;

typedef struct {
    double eps;
    double slope; /* -d eps / d overlap */
} SpnGeneralisation;

/* The standard Gaussian density. */
static inline double spn_gaussian(double x)
{
    return exp(-x * x / 2) / sqrt(2 * M_PI);
}

/* The angle between two vectors of this overlap. */
static inline double spn_overlap_angle(SpnOverlap overlap)
{
    return 2 * asin(sqrt(overlap.deficit / 2));
}

/* The sine of that angle, squared. */
static inline double spn_overlap_sine2(SpnOverlap overlap)
{
    return overlap.deficit * (2 - overlap.deficit);
}

static inline SpnOverlap spn_overlap_of_angle(double angle)
{
    return (SpnOverlap){cos(angle), 2 * sin(angle / 2) * sin(angle / 2)};
}

/* Tree and parity at any K. Fully connected only at K = inf, where the overlap is Delta and the
 * other order parameters take their annealed values. */
SpnGeneralisation spn_generalisation(const SpnMachine *machine, SpnOverlap overlap);

/* The error of the majority vote of the posterior's students, if each has the error `eps_g`. A
 * committee acts as the perceptron that errs as often. */
double spn_bayes_error(const SpnMachine *machine, SpnOverlap overlap, double eps_g);

/* An overlap cos(pi eps) of the effective perceptron, and its derivative by the committee's own. */
typedef struct {
    SpnOverlap value;
    double slope;
} SpnEffective;

/* The fully connected committee at K = inf in the replica theory. */
typedef struct {
    SpnEffective r, q;
    double residual; /* G_E is stationary in y where this is ln((dG_E/dR)/(-2 dG_E/dQ)) */
} SpnInfiniteCommittee;

/* From the overlaps `delta` and `q` of the units' deviations. `y` fixes the overlap of their sums,
 * and is 0 at the Nishimori temperature. */
SpnInfiniteCommittee spn_infinite_committee(SpnOverlap delta, SpnOverlap q, double y);
