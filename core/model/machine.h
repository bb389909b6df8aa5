/* The shape that student and teacher share. Hidden unit k has the field h_k = w_k.x on the inputs x
 * that it sees, and votes sign(h_k). The output is sign(sum_k sign h_k) for a committee (tree or
 * fully connected), and prod_k sign h_k for a parity machine. */
#pragma once

#include "core/base/parameter.h"
#include <stdint.h>

typedef enum { SPN_TREE, SPN_FULL, SPN_PARITY, SPN_ARCHITECTURE_COUNT } SpnArchitecture;
typedef enum { SPN_BINARY, SPN_SPHERICAL, SPN_WEIGHT_TYPE_COUNT } SpnWeights;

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

typedef struct {
    SpnChoice choice;
    const char *words, *title; /* within a sentence, and at its start */
    bool shares_inputs;        /* every hidden unit sees all N inputs */
    bool takes_majority;       /* the output is the units' majority, and else their product */
    /* For each type of weights, settings that show the machine's own effect within seconds. */
    struct SpnMachineDefaults {
        int hidden_units, inputs;
        double temperature;
        int runs;
    } defaults[SPN_WEIGHT_TYPE_COUNT];
} SpnArchitectureRow;

extern const SpnArchitectureRow spn_architectures[SPN_ARCHITECTURE_COUNT];
extern const SpnChoice spn_weight_types[];

static inline bool spn_machine_shares_inputs(const SpnMachine *machine)
{
    return spn_architectures[machine->architecture].shares_inputs;
}

static inline bool spn_machine_multiplies_votes(const SpnMachine *machine)
{
    return !spn_architectures[machine->architecture].takes_majority;
}

/* Whether other weights give the same rule: units that share inputs can change places, and units
 * whose votes are multiplied can change sign in pairs. */
static inline bool spn_machine_has_symmetry(const SpnMachine *machine)
{
    return machine->hidden_units > 1 &&
           (spn_machine_shares_inputs(machine) || spn_machine_multiplies_votes(machine));
}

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
