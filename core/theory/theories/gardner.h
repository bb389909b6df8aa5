/* Memorising: how well a student can fit labels that no student's rule gives (Gardner 1988). */
#pragma once

#include "core/theory/solver/solver.h"

/* gardner.c. The replica theory of the tree and the parity machine with random labels, at any T.
 * It also gives the spherical perceptron under a noisy teacher at T = 0, up to its capacity. */
void spn_solve_gardner(const SpnProblem *problem, SpnSolution *solution);

/* capacity.c. How many random labels per weight the spherical parity machine can memorise. */
double spn_parity_capacity(int units);

/* capacity.c. The same for the spherical perceptron, whose labels have this noise. */
double spn_perceptron_capacity(double noise);
