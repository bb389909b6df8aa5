/* One student, its teacher and their examples. A chain has no threads and no schedule.
 *
 * Teacher, examples, start and moves each draw on their own stream of (seed, run, purpose), so a
 * new temperature or capacity keeps the teacher and the data. A function that returns false was
 * cancelled; the chain can then only be freed. */
#pragma once

#include "core/base/cancel.h"
#include "core/model/overlaps.h"

#include <glib.h>

typedef enum { SPN_METROPOLIS, SPN_LEAST_ACTION } SpnAlgorithm;
typedef enum { SPN_START_RANDOM, SPN_START_TEACHER } SpnStart;

typedef struct {
    SpnMachine machine;
    SpnAlgorithm algorithm;
    uint64_t seed;
    int run;
    int capacity; /* the most examples that the chain will be given */
} SpnChainSetup;

/* A stay at one alpha. Metropolis discards the first half of the sweeps and averages the rest.
 * Least Action stops at the first pass without an error, and is measured there. */
typedef struct {
    int examples; /* the first P of the run's stream; may be 0 */
    int sweeps;
    double temperature;
    /* The discarded half cools from here, if that is above `temperature`. NAN leaves it
     * to cooling.c. */
    double cool_from;
    atomic_int *sweeps_done; /* if not NULL, Metropolis adds its sweeps as it does them */
} SpnTraining;

#define SPN_FROZEN_OVERLAP 0.9

/* NAN marks what does not apply. */
typedef struct {
    double eps_g;
    double eps_t;          /* NAN without examples */
    double overlap;        /* R: absolute per unit for parity, best matched when fully connected */
    double signed_overlap; /* R without the absolute value */
    double acceptance;     /* Metropolis: accepted moves per proposal */
    double passes;         /* Least Action: passes used; the sample is unsolved if eps_t > 0 */
    double drift; /* Metropolis: the change of R from the start of the measured half to its end */
    double locked_units; /* binary weights: hidden units that ended at R > 0.9 */
    bool frozen;         /* the student ended at R > 0.9 */
    bool placed; /* in a run, this leg began at the teacher; on a trail, the student was just put */
} SpnMeasurement;

typedef struct SpnChain SpnChain;

/* The peak memory of a chain, in bytes. */
double spn_chain_memory(const SpnChainSetup *setup);

/* Returns NULL if cancelled. Place the student with spn_chain_start before training. */
SpnChain *spn_chain_new(const SpnChainSetup *setup, const SpnCancel *cancel);
void spn_chain_free(SpnChain *chain);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpnChain, spn_chain_free)

/* Places the student. Each `draw` gives another random student. */
void spn_chain_start(SpnChain *chain, SpnStart start, int draw);

/* Trains on from where the student is. */
bool spn_chain_train(SpnChain *chain, const SpnTraining *training, const SpnCancel *cancel,
                     SpnMeasurement *measurement);

/* The student's present spn_overlaps_count cosines, laid out as by spn_overlaps_compute. */
void spn_chain_get_overlaps(SpnChain *chain, float *overlaps);
