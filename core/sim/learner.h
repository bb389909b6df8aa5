/* A training rule, as the chain drives it. The rules themselves are in core/learners/. */
#pragma once

#include "core/model/task.h"
#include "core/sim/examples.h"
#include "core/sim/probe.h"

typedef struct {
    SpnChoice choice;
    const char *effort; /* what --sweeps counts */
    bool thermal; /* it has a temperature, samples the equilibrium there, and can await an escape */
    bool solves;  /* it stops when no example is wrong, and counts its passes */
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
