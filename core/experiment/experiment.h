/* Everything that decides the numbers of one curve. A plain value. */
#pragma once

#include "core/base/parameter.h"
#include "core/sim/chain.h"
#include "core/theory/theory.h"

typedef enum {
    SPN_PROTOCOL_LOOP,
    SPN_PROTOCOL_UP,
    SPN_PROTOCOL_DOWN,
    SPN_PROTOCOL_FRESH,
    SPN_PROTOCOL_BRANCHES
} SpnProtocol;

typedef enum { SPN_SPACING_LINEAR, SPN_SPACING_LOG } SpnSpacing;

enum {
    SPN_MAX_POINTS = 10000,
    SPN_AUTOMATIC_POINTS = 20,
    SPN_MAX_RUNS = 100000,
    SPN_MAX_SWEEPS = 1000000000,
    SPN_MAX_MEASUREMENTS = 1000000, /* runs x steps, over all curves of a session */
};
#define SPN_MAX_RUN_MEMORY 8e9 /* bytes */

typedef struct {
    double from, to; /* both included; from <= to */
    int points;
    bool automatic; /* the numbers only stand in until spn_experiment_frame has chosen them */
} SpnAlphaRange;

typedef struct {
    SpnMachine machine;             /* architecture, weights, hidden-units, inputs */
    double temperature;             /* temperature */
    SpnAlphaRange alpha;            /* alpha */
    SpnSpacing spacing;             /* spacing */
    SpnProtocol protocol;           /* protocol */
    SpnStart start;                 /* start */
    SpnAlgorithm algorithm;         /* algorithm */
    int sweeps;                     /* sweeps */
    int runs;                       /* runs; 0 means theory only */
    uint64_t seed;                  /* seed */
    double cool_from;               /* cool-from; NAN is "auto", 0 is "off" */
    SpnApproximation approximation; /* approximation */
    unsigned compare;               /* compare: SpnComparison flags */
} SpnExperiment;

extern const SpnParameter spn_experiment_parameters[];

SpnExperiment spn_experiment_default(void);

/* Checks what no single parameter can: N against K, the theory against the machine, memory. */
bool spn_experiment_validate(const SpnExperiment *experiment, GError **error);

bool spn_experiment_equal(const SpnExperiment *a, const SpnExperiment *b);

/* Whether the runs come out the same, that is, whether only the choice of theories differs. */
bool spn_experiment_same_simulation(const SpnExperiment *a, const SpnExperiment *b);

/* Least Action has no temperature: it is set beside the theory at T = 0. */
SpnTheoryQuery spn_experiment_theory_query(const SpnExperiment *experiment);

/* The first parameter whose value differs, or NULL. */
const SpnParameter *spn_experiment_difference(const SpnExperiment *a, const SpnExperiment *b);

/* The chain of one run, with room for the largest alpha. */
SpnChainSetup spn_experiment_chain_setup(const SpnExperiment *experiment, int run);

/* A stay at `alpha`. */
SpnTraining spn_experiment_training(const SpnExperiment *experiment, double alpha);

/* Whether some N would let this architecture be simulated with this K. */
bool spn_units_can_be_simulated(const SpnMachine *machine);
