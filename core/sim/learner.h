/* A training rule, as the chain drives it. The rules themselves are in core/learners/. */
#pragma once

#include "core/model/task.h"
#include "core/sim/examples.h"
#include "core/sim/probe.h"

/* A stay at one alpha and T. */
typedef struct {
    int examples; /* the first P of the run's stream; may be 0 */
    int sweeps;
    double temperature;
    double cool_from;        /* where the discarded sweeps start, if above T; NAN is automatic */
    atomic_int *sweeps_done; /* if not NULL, the learner may count its sweeps there as it goes */
} SpnTraining;

typedef struct {
    SpnChoice choice;
    const char *effort; /* what --sweeps counts */
    bool thermal;       /* it has a temperature, and samples the equilibrium there */
    bool solves;        /* it stops when no example is wrong, and counts its passes */
    bool needs_spherical;
    unsigned covers; /* SpnCoverage flags */

    double (*memory)(const SpnMachine *machine, int capacity);
    /* Borrows the examples and the student's weights. */
    void *(*make)(const SpnExamples *examples, int32_t *weights, int capacity);
    /* After the weights were changed from outside. These two return false if cancelled. */
    bool (*place)(void *self, const SpnCancel *cancel);
    /* Samples the probe at least once, last on the final weights, and fills in eps_t and whatever
     * else it alone knows. */
    bool (*train)(void *self, const SpnTraining *training, SpnProbe *probe);
    void (*free)(void *self);
} SpnLearner;
