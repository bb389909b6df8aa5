/* The joint moments of two medians, each of K standard Gaussians, paired at correlation cos(angle).
 */
#pragma once

#include "core/base/cancel.h"

enum { SPN_HALF_ORDER = 4 }; /* moments go to order 8 */

/* of[i][j] = <S^2i D^2j> for i + j <= SPN_HALF_ORDER, where S and D are sqrt(K)/2 times the sum
 * and the difference of the medians. The odd moments vanish. */
typedef struct {
    double of[SPN_HALF_ORDER + 1][SPN_HALF_ORDER + 1];
} SpnMedianMoments;

/* The moments at `count` rising angles in (0, pi/2], which must be close enough to integrate from
 * each to the next. False if cancelled. */
bool spn_median_moments(int units, const double *angles, int count, SpnMedianMoments *moments,
                        const SpnCancel *cancel);
