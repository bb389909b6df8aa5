/* The shape that student and teacher share. */
#pragma once

#include <limits.h>
#include <stdbool.h>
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
