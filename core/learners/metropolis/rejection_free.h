/* The Metropolis process of a binary student, without the proposals that would be rejected.
 *
 * While nothing moves, the chance that a proposal passes is known, so the time to the next move can
 * be drawn at once. That time counts the same slots as plain sweeps do: each sweep has fan-in + 1
 * of them for each hidden unit in turn. */
#pragma once

#include "core/learners/metropolis/flip_costs.h"
#include "core/learners/metropolis/sweep_totals.h"
#include "core/sim/student.h"

typedef struct SpnRejectionFree SpnRejectionFree;

double spn_rejection_free_memory(const SpnMachine *machine);

/* Borrows all three. */ SpnRejectionFree *
spn_rejection_free_new(SpnStudent *student, SpnStream *stream, SpnFlipCosts *finder);
void spn_rejection_free_free(SpnRejectionFree *sampler);

/* Runs from tally->slot to the slot `end`, or stops short, even within a sweep, where the student
 * moves so much that plain proposals are cheaper. Returns false if cancelled. */
bool spn_rejection_free_run(SpnRejectionFree *sampler, double temperature, int64_t end,
                            SpnTally *tally, const SpnCancel *cancel);
