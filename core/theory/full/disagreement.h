/* The generalisation error of a fully connected committee at finite K.
 *
 * A majority of signs is the sign of the median, so an error is a pair of medians of unlike sign.
 * Their joint moments depend on one angle only; they are tabulated once for each K, and a
 * Gram-Charlier series about the Gaussian turns them into the probability. */
#pragma once

#include "core/base/cancel.h"

/* The student's shape under R_lk = R + Delta delta_lk and C_lk = C + (1 - C) delta_lk. The K fields
 * of a committee split into their mean and the deviations from it, which are independent. */
enum {
    SPN_UNIT_ANGLE, /* between student's and teacher's deviations: cos = Delta/sqrt(1 - C) */
    SPN_MEAN_ANGLE, /* between their means: cos = (Delta + K R)/sqrt(c), c = 1 + (K - 1) C */
    SPN_LOG_SPREAD, /* of the student's deviations against its mean: ln sqrt((1 - C)/c) */
    SPN_SHAPE_SIZE
};

typedef struct SpnMedianTable SpnMedianTable;

/* For odd K from 3. NULL if cancelled; free it with g_free. */
SpnMedianTable *spn_median_table_new(int units, const SpnCancel *cancel);

/* The unit angle must lie in (0, pi/2]. */
double spn_full_error(const SpnMedianTable *table, const double shape[SPN_SHAPE_SIZE]);

void spn_full_error_gradient(const SpnMedianTable *table, const double shape[SPN_SHAPE_SIZE],
                             double gradient[SPN_SHAPE_SIZE]);
