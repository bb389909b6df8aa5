/* The machines as the papers define them, one input at a time: the oracle of the tests. */
#pragma once

#include "core/model/machine.h"

#include <glib.h>

/* The output, +-1, for N inputs of +-1. */
int plain_output(const SpnMachine *machine, const int32_t *weights, const int8_t *inputs);

/* The fraction of all 2^N inputs on which the two disagree. */
double plain_eps_g(const SpnMachine *machine, const int32_t *student, const int32_t *teacher);

/* From `low` to `high`, both included. */
int plain_random_int(GRand *random, int low, int high);

/* A valid machine of any kind. */
SpnMachine plain_random_machine(GRand *random, int max_units, int max_fan_in);
