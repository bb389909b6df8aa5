/* Where the two legs of a loop part. The curve's theory should be solved. */
#pragma once

#include "core/analysis/statistics.h"
#include "core/experiment/session/shelf.h"

/* Whether the machine has a first-order transition, without which a gap is mere lag. */
bool spn_curve_has_jump(const SpnSolvedCurve *curve);

/* The points at which the mean eps_g of the legs are clearly apart. */
int spn_count_open_points(const SpnSolvedCurve *curve);

/* The step that says most: where the first leg is trapped beside a better state, or else in the
 * middle of the jump or of the fall. */
SpnStep spn_telling_step(const SpnSolvedCurve *curve);

/* Where the runs found the rule on the first leg, or lost it on the second: the mean over those
 * that did, of the middle between the steps before and after. `count` is 0 if there is no jump. */
SpnSummary spn_find_jump(const SpnSolvedCurve *curve, int leg, int steps);
