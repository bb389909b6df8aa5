/* The replica-symmetric states, for the theories that build on them. */
#pragma once

#include "core/theory/solver/solver.h"

/* Adds the arcs and the landscape and finds the transitions, with no regard to where the symmetry
 * is broken. False if cancelled. */
bool spn_solve_replica_symmetric(const SpnProblem *problem, SpnSolution *solution);
