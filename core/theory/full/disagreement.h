/* The generalisation error of a fully connected committee at finite K.
 *
 * A majority of signs is the sign of the median, so an error is a pair of medians of unlike sign.
 * Their joint moments depend on one angle only; they are tabulated once for each K, and a
 * Gram-Charlier series about the Gaussian turns them into the probability. */
#pragma once

#include "core/theory/solver/solver.h"

/* The order parameters of a student, in a form that we call its shape. Its unit l has the overlap
 * R + Delta delta_lk with teacher unit k, and C + (1 - C) delta_lk with its own unit k (Schwarze
 * and Hertz 1993, section 3). The K local fields split into their mean and the deviations from it,
 * which are independent. */
enum {
    SPN_UNIT_ANGLE, /* between student's and teacher's deviations: cos = Delta/sqrt(1 - C) */
    SPN_MEAN_ANGLE, /* between their means: cos = (Delta + K R)/sqrt(c), c = 1 + (K - 1) C */
    SPN_LOG_SPREAD, /* of the student's deviations against its mean: ln sqrt((1 - C)/c) */
    SPN_SHAPE_SIZE
};

typedef struct SpnMedianTable SpnMedianTable;

/* SpnMedianTable, for odd K from 3. */
extern const SpnCacheable spn_median_table;

/* Whom a student is compared with. For another student, the angles are those between the two, and
 * both have the spread. */
typedef enum { SPN_WITH_TEACHER, SPN_WITH_STUDENT } SpnPair;

/* eps_g = Prob[(z_1 + X)(z_2 + lambda Y) < 0]. z_1 and z_2 are standard Gaussians at the mean
 * angle. X and Y are sqrt(K) (median - mean) of two sets of K standard Gaussians, paired at the
 * unit angle, which must lie in (0, pi/2]. lambda = exp(log spread). */
double spn_full_error(const SpnMedianTable *table, SpnPair pair,
                      const double shape[SPN_SHAPE_SIZE]);

void spn_full_error_gradient(const SpnMedianTable *table, SpnPair pair,
                             const double shape[SPN_SHAPE_SIZE], double gradient[SPN_SHAPE_SIZE]);
