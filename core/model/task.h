/* What is to be learnt: the machine, how its teacher errs, and who chooses the examples. */
#pragma once

#include "core/model/machine.h"

typedef enum {
    SPN_RANDOM_EXAMPLES,
    SPN_COMMITTEE_EXAMPLES, /* those on which two plausible students disagree */
    SPN_UNCERTAIN_EXAMPLES, /* the least certain of SPN_CANDIDATES */
    SPN_ONE_UNIT_EXAMPLES,  /* the first, with the inputs of one hidden unit drawn again */
} SpnExampleChoice;

enum { SPN_CANDIDATES = 10 };
#define SPN_MAX_NOISE 0.5

typedef struct {
    SpnMachine machine;
    double noise; /* the chance that a training label is flipped */
    SpnExampleChoice examples;
} SpnTask;

/* What a learner's student is, and so which theories describe it. */
typedef enum {
    SPN_EQUILIBRIUM, /* a sample of the Gibbs distribution, at best */
    SPN_POSTERIOR,   /* the first fixed point that local inference meets */
    SPN_CORRELATION, /* the sum of the labelled inputs */
} SpnLearning;

/* What a task may have beyond a perfect teacher and random examples. A theory or a learner lists
 * what it covers, so a new feature is refused until someone has seen to it. */
typedef enum {
    SPN_COVERS_NOISE = 1 << 0,
    SPN_COVERS_FILTERS = 1 << 1,
    SPN_COVERS_ONE_UNIT = 1 << 2,
    SPN_COVERS_RANDOM_LABELS = 1 << 3,
} SpnCoverage;

extern const SpnChoice spn_example_choices[];

/* At the largest noise each label is a coin toss, and there is no rule to learn. */
static inline bool spn_labels_are_random(double noise)
{
    return noise == SPN_MAX_NOISE;
}

/* Whether the examples are queries that the student filters from random inputs. */
bool spn_task_filters(const SpnTask *task);

/* NULL if those flags cover the task; else what is needed, to follow "it needs". */
const char *spn_task_uncovered(const SpnTask *task, unsigned covers);

/* The Nishimori temperature 1/ln((1 - p)/p) for label noise p, at which the Gibbs distribution is
 * the posterior. It is 0 without noise, and infinite for random labels. */
double spn_nishimori_temperature(double noise);
