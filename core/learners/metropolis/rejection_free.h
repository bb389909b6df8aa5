/* Kinetic Monte Carlo (rejection-free, or the n-fold way of Bortz, Kalos and Lebowitz, J. Comput.
 * Phys. 17, 10, 1975): the Metropolis process of a binary student without its rejected proposals.
 *
 * While the student does not move, a time slot of hidden unit k accepts a flip with probability
 *
 *     p_k = sum over its weights i of min(1, exp(-dE_i/T)) / (fan-in + 1).
 *
 * So the waiting time is geometric and can be drawn at once, and the weight is then chosen in
 * proportion to its term. Time counts the same slots as plain sweeps do, so lifetimes keep their
 * meaning. */
#pragma once

#include "core/learners/metropolis/flip_costs.h"
#include "core/learners/metropolis/sweep_totals.h"
#include "core/sim/student.h"

typedef struct SpnRejectionFree SpnRejectionFree;

double spn_rejection_free_memory(const SpnMachine *machine);

/* Borrows all three. */
SpnRejectionFree *spn_rejection_free_new(SpnStudent *student, SpnStream *stream,
                                         SpnFlipCosts *lookup);
void spn_rejection_free_free(SpnRejectionFree *sampler);

/* Runs from totals->slot to the slot `end`, or stops short, even within a sweep, where the student
 * moves so much that plain proposals are cheaper. Returns false if cancelled. */
bool spn_rejection_free_run(SpnRejectionFree *sampler, double temperature, int64_t end,
                            SpnSweepTotals *totals, const SpnCancel *cancel);
