/* The annealed and the high-temperature theory of the fully connected committee at finite K
 * (Schwarze and Hertz 1993, section 3, extended from large K). The states are the stationary points
 * of
 *
 *     A eps_g(shape) - G_S(shape),
 *
 * with eps_g in disagreement.h, G_S in entropy.c, and the reduced alpha A in annealed_term.h. */
#pragma once

#include "core/theory/solver/solver.h"
#include "core/theory/theories/annealed_term.h"

/* Adds the branches and the landscape, and finds the transitions. False if cancelled. */
bool spn_solve_full_annealed(const SpnProblem *problem, const SpnAnnealedTerm *term,
                             SpnSolution *solution);
