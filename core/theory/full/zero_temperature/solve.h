/* The replica-symmetric theory of the fully connected spherical committee at T = 0, by direct
 * integration. There the teacher is one more student, so two overlaps remain: q_s along the sum of
 * the units, and q_d across it. With z the probability of the label +1 given an example's mean
 * fields,
 *
 *     -beta f = (q_s + ln(1 - q_s) + (K - 1)(q_d + ln(1 - q_d)))/(2K)
 *               + alpha <z ln z + (1 - z) ln(1 - z)>,
 *     eps_g = <2 z (1 - z)>.
 *
 * The conjugates are q_hat = q/(1 - q), and the code calls them `along` and `across`. */
#pragma once

#include "core/theory/full/zero_temperature/energetic_term.h"
#include "core/theory/solver/solver.h"

/* For odd K from 3 to SPN_MAX_INTEGRATED_K. It takes a second or two, once for each K and cache. */
bool spn_solve_full_zero_temperature(const SpnProblem *problem, SpnSolution *solution);
