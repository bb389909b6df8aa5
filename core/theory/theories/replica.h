/* The replica-symmetric states, for the theories that build on them. */
#pragma once

#include "core/theory/solver/solver.h"

/* Adds the branches and the landscape and finds the transitions, with no regard to where the
 * symmetry is broken. False if cancelled. */
bool spn_solve_replica_symmetric(const SpnProblem *problem, SpnSolution *solution);

/* capacity.c. The Gardner capacity of the spherical parity machine: how many random labels it can
 * memorise, per weight. */
double spn_parity_capacity(int units);

/* queries.c. The posterior of a tree that chooses its examples. Adds the branches, and alpha_c and
 * alpha_s for binary weights. There is no free energy. False if cancelled. */
bool spn_solve_queries(const SpnProblem *problem, SpnSolution *solution);
