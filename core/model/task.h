/* What is to be learnt: the machine, how its teacher errs, and who chooses the examples. */
#pragma once

#include "core/model/machine.h"

typedef enum { SPN_RANDOM_EXAMPLES, SPN_CHOSEN_EXAMPLES } SpnExampleChoice;

typedef struct {
    SpnMachine machine;
    double noise; /* the chance that a training label is flipped */
    SpnExampleChoice examples;
} SpnTask;

/* What a task may have beyond a perfect teacher and random examples. A theory or a learner lists
 * what it covers, so a new feature is refused until someone has seen to it. */
typedef enum { SPN_COVERS_NOISE = 1 << 0, SPN_COVERS_QUERIES = 1 << 1 } SpnCoverage;

/* NULL if those flags cover the task; else what is needed, to follow "it needs". */
static inline const char *spn_task_uncovered(const SpnTask *task, unsigned covers)
{
    if (task->noise > 0 && !(covers & SPN_COVERS_NOISE))
        return "a teacher without noise";
    return task->examples != SPN_RANDOM_EXAMPLES && !(covers & SPN_COVERS_QUERIES)
               ? "random examples"
               : NULL;
}
