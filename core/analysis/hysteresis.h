/* Where the two legs of a loop part. The curve's theory should be solved. */
#pragma once

#include "core/experiment/session/shelf.h"

/* Whether the machine has a first-order transition, without which a gap is mere lag. */
bool spn_curve_has_jump(const SpnSolvedCurve *curve);

/* The values of alpha at which the mean eps_g of the legs are clearly apart. */
int spn_count_open_points(const SpnSolvedCurve *curve);

/* The step that says most: where the way up is trapped beside a better state, or else in the middle
 * of the jump or of the fall. */
SpnStep spn_telling_step(const SpnSolvedCurve *curve);
