/* The branches of the machines that one overlap R describes: the tree, the parity machine, and the
 * fully connected committee at K = inf. */
#pragma once

#include "core/theory/solver/solver.h"

/* `curve` has t = ln R_hat. `origin` is its limit at R = 0, with the alpha at
 * which a parity machine of two units leaves it, and `teacher` that at R = 1, with alpha = 0. Adds
 * the branches and the landscape, and finds the transitions. False if cancelled. */
bool spn_solve_one_overlap(const SpnProblem *problem, const SpnTheoryCurve *curve,
                           SpnTheoryPoint origin, SpnTheoryPoint teacher, SpnSolution *solution);

/* G_S at R = q = 0: ln 2 for binary weights, and by convention 0 for spherical ones. */
double spn_prior_entropy(SpnWeights weights);
