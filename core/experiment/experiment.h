/* Everything that decides the numbers of one curve. A plain value. */
#pragma once

#include "core/base/values.h"
#include "core/protocols/protocol.h"
#include "core/sim/chain.h"
#include "core/theory/theory.h"

typedef enum { SPN_SPACING_LINEAR, SPN_SPACING_LOG } SpnSpacing;

enum { SPN_AUTOMATIC_SWEEPS = 0 };
enum { SPN_MAX_RUNS = 100000, SPN_MAX_MEASUREMENTS = 1000000 /* runs x steps, over all curves */ };

typedef struct {
    SpnMachine machine;          /* architecture, weights, hidden-units, inputs */
    SpnRange temperature, alpha; /* one of them at most has several points */
    SpnSpacing spacing;
    SpnStart start;
    int sweeps;       /* or SPN_AUTOMATIC_SWEEPS, until spn_experiment_resolve */
    int runs;         /* 0 means theory only */
    unsigned compare; /* a bit for each row of spn_comparisons */
    const SpnProtocol *protocol;
    const SpnLearner *learner; /* algorithm */
    uint64_t seed;
    double cool_from;        /* NAN is "auto", 0 is "off" */
    const SpnTheory *theory; /* approximation */
    double noise;
    SpnExampleChoice examples;
    int replicas; /* the students of each run */
} SpnExperiment;

/* What a parameter decides. */
typedef enum {
    SPN_SHAPE = 1 << 0, /* the task, whatever its N */
    SPN_SIZE = 1 << 1,
    SPN_HEAT = 1 << 2, /* the temperature */
    SPN_LEARNER = 1 << 3,
    SPN_TRAINING = 1 << 4, /* the start, and the training at each step */
    SPN_ROUTE = 1 << 5,    /* the steps and their order */
    SPN_SEED = 1 << 6,
    SPN_COUNT = 1 << 7, /* of the runs */
    SPN_THEORIES = 1 << 8,
    SPN_LISTED = 1 << 9, /* beside its role: a list of values gives a family */

    SPN_PHYSICS = SPN_SHAPE | SPN_HEAT | SPN_LEARNER,
    SPN_STUDENT = SPN_SHAPE | SPN_SIZE | SPN_LEARNER | SPN_SEED, /* the chain of a run */
    SPN_ONE_RUN = SPN_STUDENT | SPN_HEAT | SPN_TRAINING | SPN_ROUTE,
    SPN_SIMULATION = SPN_ONE_RUN | SPN_COUNT,
    SPN_EVERYTHING = SPN_SIMULATION | SPN_THEORIES,
} SpnRole;

extern const SpnParameter spn_experiment_parameters[];

SpnExperiment spn_experiment_default(void);

/* One machine's own defaults, with automatic range and sweeps, and the protocol `branches`. The
 * seed and the comparisons are those of `from`. */
SpnExperiment spn_machine_defaults(SpnArchitecture architecture, SpnWeights weights,
                                   const SpnExperiment *from);

/* The first parameter with one of these roles whose value differs, or NULL. */
const SpnParameter *spn_experiment_difference(const SpnExperiment *a, const SpnExperiment *b,
                                              SpnRole roles);

static inline bool spn_experiment_same(const SpnExperiment *a, const SpnExperiment *b,
                                       SpnRole roles)
{
    return !spn_experiment_difference(a, b, roles);
}

SpnTask spn_experiment_task(const SpnExperiment *experiment);

/* Whether its runs are thermalised by Langevin dynamics at that temperature. */
bool spn_experiment_uses_langevin(const SpnExperiment *experiment, double temperature);

/* At the highest T. A learner without one has T = 0 or, if it infers, the Nishimori temperature. */
SpnTheoryQuery spn_experiment_theory_query(const SpnExperiment *experiment);

/* The experiment without runs that asks this. */
SpnExperiment spn_experiment_of_query(const SpnTheoryQuery *query);

/* The chain of one run, with room for the largest alpha. */
SpnChainSetup spn_experiment_chain_setup(const SpnExperiment *experiment, int run);

/* The peak memory of one run with its replicas, in bytes. */
double spn_experiment_run_memory(const SpnExperiment *experiment);
