/* The cost dE of every flip of a binary student, kept up to date as it moves.
 *
 * Only a unit's pivotal examples (see core/sim/kernels/moves.c) can change with one flip:
 *
 *     dE_i = (B + w_i g_i)/2,    g_i = sum over the pivotal examples of s x_i,
 *
 * where s is the sign that the unit should have, x_i is the input, and B is the number of right
 * pivotal examples less that of wrong ones. The g_i are called correlations here. In a large unit
 * only a few examples in a hundred are pivotal, so their example rows are added up. A move changes
 * the pivotal examples of the other units little, so their correlations are only corrected. */
#pragma once

#include "core/sim/student.h"

typedef struct SpnFlipCosts SpnFlipCosts;

double spn_flip_costs_memory(const SpnMachine *machine, int capacity);

/* A bound on the time to find the costs of all units after a move, in sweeps: 1 at most. It decides
 * when rejections are skipped, so another formula would give a seed other numbers. */
double spn_flip_costs_effort(const SpnMachine *machine);

/* Borrows the student. */
SpnFlipCosts *spn_flip_costs_new(SpnStudent *student, int capacity);
void spn_flip_costs_free(SpnFlipCosts *lookup);

/* The rise in energy if weight i of unit k were flipped, at costs[i]. False if cancelled. */
bool spn_flip_costs_find(SpnFlipCosts *lookup, int k, int32_t *costs, const SpnCancel *cancel);

/* To be asked once a sweep: whether spn_flip_costs_try is faster than counting dE for each
 * proposal, which it is below an acceptance of about 1%. The choice changes no number. */
bool spn_flip_costs_pay(SpnFlipCosts *lookup, double acceptance, int sweeps_left);

/* Does just what spn_student_try does on unit k, but looks the costs up. `opened` tells that these
 * are the first proposals of the visit. False if cancelled. */
bool spn_flip_costs_try(SpnFlipCosts *lookup, int k, const SpnMoves *moves, int first, int end,
                        bool opened, const SpnCancel *cancel);
