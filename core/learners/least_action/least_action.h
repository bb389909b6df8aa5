/* The Least Action Algorithm of Mitchison and Durbin, for spherical weights. On a wrong example,
 * the hidden unit that is nearest to changing its mind takes a perceptron step towards doing so. */
#pragma once

#include "core/sim/examples.h"

typedef struct SpnLeastAction SpnLeastAction;

double spn_least_action_memory(const SpnMachine *machine, int capacity);

/* Borrows the examples. */
SpnLeastAction *spn_least_action_new(const SpnExamples *examples, int capacity);
void spn_least_action_free(SpnLeastAction *learner);

/* Starts from weights of about unit size along `weights`. These functions return false if
 * cancelled. */
bool spn_least_action_place(SpnLeastAction *learner, const int32_t *weights,
                            const SpnCancel *cancel);

/* Passes over the first `count` examples, shuffled each time, until one pass has no error or
 * `limit` are done. Gives the number of passes, and the weights in the form of the model. */
bool spn_least_action_train(SpnLeastAction *learner, int count, int limit, int *passes,
                            int32_t *weights, const SpnCancel *cancel);
