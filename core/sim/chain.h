/* One run: a student, its teacher and their examples. Teacher and examples are the quenched
 * disorder, so a mean over chains is the quenched average. A chain has no threads and no schedule.
 *
 * A run may have replicas: further students on the same examples, each with its own start and
 * moves. They give q, q_self and eps_g_spread. Everything else is that of the first student, and is
 * the same without them.
 *
 * Teacher, examples, start and moves each draw on their own stream of (seed, run, purpose), so a
 * new temperature or capacity keeps the teacher and the data. A function that returns false was
 * cancelled; the chain can then only be freed. */
#pragma once

#include "core/model/overlaps.h"
#include "core/sim/learner.h"

typedef struct {
    SpnTask task;
    const SpnLearner *learner;
    uint64_t seed;
    int run;
    int capacity; /* the most examples that the chain will be given */
} SpnChainSetup;

enum { SPN_MAX_REPLICAS = 64 };

typedef struct SpnChain SpnChain;

/* The peak memory of a chain, in bytes, and what its replicas add if it has so many students. */
double spn_chain_memory(const SpnChainSetup *setup);
double spn_chain_replica_memory(const SpnChainSetup *setup, int students);

/* Returns NULL if cancelled. Place the student with spn_chain_start before training. */
SpnChain *spn_chain_new(const SpnChainSetup *setup, const SpnCancel *cancel);
void spn_chain_free(SpnChain *chain);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpnChain, spn_chain_free)

/* Gives a new chain so many students in all. */
void spn_chain_replicate(SpnChain *chain, int students);

/* Places the students. Each `draw` gives other random ones. */
void spn_chain_start(SpnChain *chain, SpnStart start, int draw);

/* Places at the teacher each student that its last training did not leave on the teacher's branch.
 * Returns whether the first was among them. */
bool spn_chain_start_good_branch(SpnChain *chain, int draw);

/* One training: the work at one alpha and T, starting from the present student. */
bool spn_chain_train(SpnChain *chain, const SpnTraining *training, const SpnCancel *cancel,
                     SpnMeasurement *measurement);

/* The same, with `driver` in place of the learner's `train`, whose contract it must keep. */
typedef bool SpnDriver(const SpnLearner *learner, void *student, const SpnExamples *examples,
                       SpnProbe *probe);
bool spn_chain_drive(SpnChain *chain, SpnDriver *driver, const SpnTraining *training,
                     const SpnCancel *cancel, SpnMeasurement *measurement);

/* The run's examples, of which at least `count` have been drawn; NULL if cancelled. */
const SpnExamples *spn_chain_examples(SpnChain *chain, int count, const SpnCancel *cancel);

/* The student's present spn_overlaps_count cosines, laid out as by spn_overlaps_compute. */
void spn_chain_get_overlaps(SpnChain *chain, float *overlaps);

/* As spn_snapshot_take, after training. Each number of examples has its own new input. */
void spn_chain_get_snapshot(const SpnChain *chain, int examples, int shown, float *snapshot);
