/* The parts of a Metropolis chain for tests to reach into, with its examples unpacked for plain.h.
 */
#pragma once

#include "core/learners/metropolis/metropolis.h"
#include "core/sim/chain.h"
#include "tests/core/model/plain.h"

typedef struct {
    SpnMachine machine;
    int32_t *teacher, *student;
    SpnExamples examples;
    SpnMetropolis *metropolis;
    int8_t *inputs; /* [example][input] */
    int *labels;    /* by the oracle */
} Rig;

/* The same teacher, examples and random start as the chain of this setup. All are in use. */
Rig *rig_new(const SpnChainSetup *setup);
void rig_free(Rig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rig, rig_free)

/* Gives the student these weights. */
void rig_place(Rig *rig, const int32_t *weights);

/* The oracle's count of wrong examples, among those in use. */
int rig_energy(const Rig *rig, const int32_t *weights);

/* One training of a new chain, on all its examples. */
SpnMeasurement train_once(const SpnChainSetup *setup, SpnStart start, int sweeps,
                          double temperature);

/* Fails unless the mean of the independent samples is within 4.5 standard errors of `expected`,
 * which has the error `expected_error`, and unless the joint error is under `resolution`. */
void assert_mean(const double *samples, int count, double expected, double expected_error,
                 double resolution);
