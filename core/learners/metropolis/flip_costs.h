/* The cost of every flip of a binary student, kept up to date as it moves.
 *
 * The examples on a unit's edge pull on its weights: g_i is the sum, over them, of input i times
 * the sign that the unit should have. With B the right ones less the wrong ones, flipping w_i costs
 * (B + w_i g_i)/2. Few examples lie on a large unit's edge, so their rows are added
 * up from a second copy of the inputs. A move changes the edges of the other units little, so
 * their pulls are only corrected. */
#pragma once

#include "core/sim/student.h"

typedef struct SpnFlipCosts SpnFlipCosts;

double spn_flip_costs_memory(const SpnMachine *machine, int capacity);

/* A bound on the time to find the costs of all units after a move, in sweeps: 1 at most. It decides
 * when rejections are skipped, so another formula would give a seed other numbers. */
double spn_flip_costs_effort(const SpnMachine *machine);

/* Borrows the student. */
SpnFlipCosts *spn_flip_costs_new(SpnStudent *student, int capacity);
void spn_flip_costs_free(SpnFlipCosts *finder);

/* The rise in energy if weight i of unit k were flipped, at costs[i]. False if cancelled. */
bool spn_flip_costs_find(SpnFlipCosts *finder, int k, int32_t *costs, const SpnCancel *cancel);

/* To be asked once a sweep: whether a student who accepts this share of moves gains by the next. */
bool spn_flip_costs_pay(SpnFlipCosts *finder, double acceptance, int sweeps_left);

/* Does just what spn_student_try does on unit k, but looks the costs up. `opened` tells that these
 * are the first proposals of the visit. False if cancelled. */
bool spn_flip_costs_try(SpnFlipCosts *finder, int k, const SpnMoves *moves, int first, int end,
                        bool opened, const SpnCancel *cancel);
