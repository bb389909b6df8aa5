/* The replica-symmetric theory of the fully connected spherical committee at T = 0. */
#pragma once

#include "core/theory/full/zero_temperature/energetic_term.h"
#include "core/theory/solver/solver.h"

/* For odd K from 3 to SPN_MAX_GIBBS_K. It takes a second or two, once for each K and cache. */
bool spn_solve_full_gibbs(const SpnProblem *problem, SpnSolution *solution);

/* cache.c. The place for this K's solved points: an array of SpnTheoryPoint, or NULL as yet. */
GArray **spn_theory_cache_gibbs(SpnTheoryCache *cache, int units, bool specialised);
