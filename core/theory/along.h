/* A theory along T, at one alpha. Wherever a solution speaks of alpha, this one means T: in its
 * states, its segments and its transitions. */
#pragma once

#include "core/theory/theory.h"

/* From T = 0 to a little past the query's T, exactly at the `count` temperatures `wanted` and
 * interpolated in between. The transitions are sought at any T. */
SpnSolution *spn_theory_along_temperature(const SpnTheoryQuery *query, double alpha,
                                          const double *wanted, int count, SpnTheoryCache *cache,
                                          const SpnCancel *cancel, GError **error);
