/* The shape that student and teacher share. */
#pragma once

#include "core/base/parameter.h"
#include <stdint.h>

typedef enum { SPN_TREE, SPN_FULL, SPN_PARITY } SpnArchitecture;
typedef enum { SPN_BINARY, SPN_SPHERICAL } SpnWeights;

enum {
    SPN_K_INFINITE = INT_MAX, /* theory only */
    SPN_MAX_K = 1001,
    SPN_MAX_SIMULATED_K = 255,
    SPN_MAX_N = 1000000,
    SPN_MAX_EXAMPLES = 100000000,
};
#define SPN_MAX_ALPHA 1e6
#define SPN_MAX_TEMPERATURE 1e6

typedef struct {
    SpnArchitecture architecture;
    SpnWeights weights;
    int hidden_units; /* K */
    int inputs;       /* N, over all hidden units */
} SpnMachine;

extern const SpnChoice spn_architectures[], spn_weight_types[];

/* With one hidden unit, every architecture is the perceptron. */
bool spn_machine_is_perceptron(const SpnMachine *machine);

/* A tree of several units, which can lock onto the teacher one at a time. */
static inline bool spn_machine_is_tree_committee(const SpnMachine *machine)
{
    return machine->architecture == SPN_TREE && machine->hidden_units > 1;
}

/* Whether the units' vote can be a draw, which a committee cannot have. */
bool spn_machine_lacks_majority(const SpnMachine *machine);

/* The units among which the inputs are divided, so that N must be a multiple of it. */
int spn_machine_receptive_fields(const SpnMachine *machine);

/* The N nearest to `inputs` that gives whole units, and odd ones for binary weights. */
int spn_machine_nearest_inputs(const SpnMachine *machine, double inputs);

/* Inputs that one hidden unit sees: N/K, or N when fully connected. */
int spn_machine_fan_in(const SpnMachine *machine);

/* Adjustable weights: N, or KN when fully connected. */
int spn_machine_weight_count(const SpnMachine *machine);

/* P = lround(alpha x weights). */
int64_t spn_machine_example_count(const SpnMachine *machine, double alpha);

/* Whether a unit's field could be zero: binary weights on an even number of inputs. Its first input
 * then has the casting vote, which is to count it twice. */
bool spn_machine_has_ties(const SpnMachine *machine);

bool spn_machine_equal(const SpnMachine *a, const SpnMachine *b);
