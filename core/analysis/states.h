/* Which state of a theory a student is in. */
#pragma once

#include "core/theory/solution.h"

/* The states at `alpha` in which a student can rest. Returns their number. */
int spn_read_minima(const SpnSolution *solution, double alpha, SpnState minima[SPN_MAX_STATES]);

/* The minimum nearest to a student with this eps_g; `count` if none is near. */
int spn_nearest_minimum(const SpnState *minima, int count, double eps_g);

/* Whether the state has most of the teacher's rule. */
bool spn_state_is_learned(const SpnState *state);
