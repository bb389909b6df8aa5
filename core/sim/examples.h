/* The training examples of a run: random inputs of +-1, labelled by the teacher. They are drawn as
 * they are first needed, and each bit depends only on the key, the input and the example. */
#pragma once

#include "core/sim/network.h"

typedef struct {
    SpnKey key;
    SpnRows inputs; /* a row for each of the N inputs */
    SpnNetwork teacher;
    int drawn; /* blocks */
} SpnExamples;

double spn_examples_memory(const SpnMachine *machine, int capacity);

/* Borrows the teacher's weights. */
SpnExamples spn_examples_make(const SpnMachine *machine, const SpnKernel *kernel, SpnKey key,
                              int32_t *teacher, int capacity);
void spn_examples_clear(SpnExamples *examples);

/* Makes sure that the first `count` are there. Returns false if cancelled. */
bool spn_examples_require(SpnExamples *examples, int count, const SpnCancel *cancel);

const SpnBlock *spn_examples_labels(const SpnExamples *examples);

/* How many of the first `count` these weights get wrong; -1 if cancelled. */
int spn_examples_count_errors(const SpnExamples *examples, int32_t *weights, int count,
                              const SpnCancel *cancel);
