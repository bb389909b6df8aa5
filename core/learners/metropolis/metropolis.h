/* The Metropolis algorithm, which samples the Gibbs distribution
 *
 *     P(w) = exp(-E(w)/T)/Z,
 *
 * where E is the number of wrong examples and Z is the partition function. A move flips a binary
 * weight, or adds +-step to a spherical one. The Metropolis acceptance probability is
 * min(1, exp(-dE/T)); core/sim/kernels/draw.c and moves.c apply it.
 *
 * A sweep visits the hidden units in turn. A visit has fan-in + 1 time slots, each of which
 * proposes a move of a random weight or, one time in fan-in + 1, is idle. That makes one proposal
 * per weight on average. Without idle slots a hot binary unit would flip exactly fan-in weights in
 * each visit, and would be seen in only half of its states. */
#pragma once

#include "core/learners/metropolis/langevin.h"
#include "core/learners/metropolis/rejection_free.h"
#include "core/sim/learner.h"

typedef struct {
    SpnStudent student;
    SpnGenerator generator;
    SpnStream stream;
    bool untrained; /* it has just been placed */
    SpnStart start;

    /* Spherical weights. */
    SpnLangevin *langevin;              /* NULL for a machine that it does not take */
    double last_spread;                 /* spn_langevin_spread of the last training */
    double log_step;                    /* log2 of half a step: the mean of SpnVisit.shift */
    int64_t slack[SPN_MAX_SIMULATED_K]; /* of each unit, as in SpnVisit; -1 if not yet known */

    /* Binary weights. */
    SpnFlipCosts *costs;              /* if NULL, dE is counted over all examples */
    double acceptance;                /* a running mean over the plain sweeps */
    SpnRejectionFree *rejection_free; /* kinetic Monte Carlo; may be NULL */
    double effort;                    /* the cost of a rejection-free move, in sweeps */
    double activity;                  /* a running mean of effort x the moves accepted in a sweep */
} SpnMetropolis;

/* As in SpnLearner. */
double spn_metropolis_memory(const SpnMachine *machine, int capacity);
void *spn_metropolis_new(SpnExamples *examples, int32_t *weights, int capacity);
bool spn_metropolis_restart(void *self, SpnStart start, const SpnCancel *cancel);
void spn_metropolis_free(void *self);

/* To be called after spherical weights were changed from outside. They are to move by about `step`
 * of a typical weight. */
void spn_metropolis_resume(SpnMetropolis *metropolis, double step);

/* Sweeps for thermalisation. They tune the step of spherical weights, and cool linearly from
 * `cool_from` if that is above the temperature. This function and the next add to `totals`, and
 * return false if cancelled. */
bool spn_metropolis_thermalise(SpnMetropolis *metropolis, int sweeps, double temperature,
                               double cool_from, SpnSweepTotals *totals, const SpnCancel *cancel);

/* Sweeps that obey detailed balance. */
bool spn_metropolis_run(SpnMetropolis *metropolis, int sweeps, double temperature,
                        SpnSweepTotals *totals, const SpnCancel *cancel);
