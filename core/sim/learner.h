/* A training rule, as the chain drives it. The rules themselves are in core/learners/. */
#pragma once

#include "core/model/task.h"
#include "core/sim/examples.h"
#include "core/sim/probe.h"

typedef enum { SPN_START_RANDOM, SPN_START_TEACHER } SpnStart;

/* The moves that one sweep accepted, and the wrong examples at its end. */
typedef struct {
    int accepted, errors;
} SpnSweep;

typedef struct {
    SpnChoice choice;
    const char *effort; /* what --sweeps counts; NULL if it learns in one step, from scratch */
    SpnLearning learning;
    bool thermal;       /* it has a temperature, and samples the Gibbs distribution there */
    bool solves;        /* it stops when no example is wrong, and counts its passes */
    bool deterministic; /* the examples alone decide its student, so replicas would be equal */
    unsigned covers;    /* SpnCoverage flags */

    /* NULL if it takes the machine, else the words that follow "it needs". The hook is optional. */
    const char *(*lacks)(const SpnMachine *machine);
    double (*memory)(const SpnMachine *machine, int capacity);
    /* Borrows the examples and the student's weights. */
    void *(*make)(SpnExamples *examples, int32_t *weights, int capacity);
    /* Optional: called after the weights were changed from outside. False means cancelled. */
    bool (*place)(void *self, SpnStart start, const SpnCancel *cancel);
    /* Samples the probe at least once, last on the final weights, and fills in eps_t or whatever
     * else it alone knows. */
    bool (*train)(void *self, const SpnTraining *training, SpnProbe *probe);
    /* A thermal learner's next sweep of the probe's training, as a step of physical time. */
    bool (*sweep)(void *self, SpnProbe *probe, SpnSweep *done);
    /* Optional: whether `train` would thermalise by Langevin dynamics, with such a training. */
    bool (*uses_langevin)(const SpnTask *task, double temperature, double cool_from);
    void (*free)(void *self);
} SpnLearner;

/* Whether its students come to rest in the minima of the free energy. */
static inline bool spn_learner_reaches_minima(const SpnLearner *learner)
{
    return learner->thermal || learner->learning == SPN_POSTERIOR;
}

/* A student that stops as soon as it fits would never move on fewer examples, and would keep what
 * the others taught it. It must start afresh there. */
static inline bool spn_learner_has_no_way_down(const SpnLearner *learner)
{
    return learner->solves;
}
