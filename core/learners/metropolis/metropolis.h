/* Metropolis sweeps. A sweep visits the hidden units in turn. A visit has fan-in + 1 slots, each of
 * which proposes a move of a random weight or, one time in fan-in + 1, is idle. That makes one
 * proposal per weight on average, and keeps a hot chain from flipping in step with the sweeps. */
#pragma once

#include "core/learners/metropolis/rejection_free.h"
#include "core/sim/learner.h"

typedef struct {
    SpnStudent student;
    SpnGenerator generator;
    SpnStream stream;
    int trained_on; /* the examples of the last stay; -1 if the student has just been placed */

    /* Spherical weights. */
    double level;                       /* the mean of SpnVisit.shift */
    int64_t slack[SPN_MAX_SIMULATED_K]; /* of each unit, as in SpnVisit; -1 if not yet known */

    /* Binary weights. */
    SpnFlipCosts *costs;              /* NULL costs each proposal on all examples */
    double acceptance;                /* a running mean over the plain sweeps */
    SpnRejectionFree *rejection_free; /* NULL never skips a proposal */
    double effort;                    /* to follow one move while skipping, in sweeps */
    double activity; /* a running mean of the moves accepted in a sweep, times that */
} SpnMetropolis;

/* As in SpnLearner. */
double spn_metropolis_memory(const SpnMachine *machine, int capacity);
void *spn_metropolis_new(SpnExamples *examples, int32_t *weights, int capacity);
bool spn_metropolis_restart(void *self, SpnStart start, const SpnCancel *cancel);
void spn_metropolis_free(void *self);

/* Sweeps that are not measured: they tune the spherical step, and cool from `cool_from` if that is
 * above the temperature. These functions carry `tally` on, and return false if cancelled. */
bool spn_metropolis_settle(SpnMetropolis *metropolis, int sweeps, double temperature,
                           double cool_from, SpnTally *tally, const SpnCancel *cancel);

/* Sweeps that obey detailed balance. */
bool spn_metropolis_run(SpnMetropolis *metropolis, int sweeps, double temperature, SpnTally *tally,
                        const SpnCancel *cancel);
