/* Where the two legs of a loop part. The curve's theory should be solved. */
#pragma once

#include "core/analysis/states.h"
#include "core/analysis/statistics.h"
#include "core/session/solution_cache.h"

/* The points at which the mean eps_g of the legs are clearly apart. */
int spn_count_open_points(const SpnSolvedCurve *curve);

/* For each step of the first leg, whether it lies in a hysteresis loop: both legs are settled
 * there, or are in the short jump that closes such a stretch. Free the array with g_free. */
bool *spn_find_loop(const SpnSolvedCurve *curve, bool first_only);

/* The step that says most: where the first leg is trapped beside a better state, or else in the
 * middle of the jump or of the fall. */
SpnStep spn_most_informative_step(const SpnSolvedCurve *curve);

/* Where the runs found the rule on the first leg, or lost it on the second: the mean over those
 * that did, of the middle between the steps before and after. `count` is 0 if there is no jump. */
SpnSummary spn_find_jump(const SpnSolvedCurve *curve, int leg, int steps);
