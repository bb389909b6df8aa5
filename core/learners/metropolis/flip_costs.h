/* The cost of every flip of a binary student, kept up to date as it moves.
 *
 * The examples on a unit's edge pull on its weights: g_i is the sum, over them, of input i times
 * the sign that the unit should have. With B the right ones less the wrong ones, flipping w_i costs
 * (B + w_i g_i)/2. A move in one large unit changes few examples on the edges of the others, so
 * their pulls are corrected, and not counted afresh. */
#pragma once

#include "core/sim/student.h"

typedef struct SpnFlipCosts SpnFlipCosts;

double spn_flip_costs_memory(const SpnMachine *machine, int capacity);

/* Roughly the time to find the costs of all units after a move, in sweeps: 1 at most. */
double spn_flip_costs_effort(const SpnMachine *machine);

/* Borrows the student. */
SpnFlipCosts *spn_flip_costs_new(SpnStudent *student, int capacity);
void spn_flip_costs_free(SpnFlipCosts *finder);

/* The rise in energy if weight i of unit k were flipped, at costs[i]. False if cancelled. */
bool spn_flip_costs_find(SpnFlipCosts *finder, int k, int32_t *costs, const SpnCancel *cancel);
