/* The training examples of a run: random inputs of +-1, labelled by the teacher. They are drawn as
 * they are first needed, and each bit depends only on the key, the input and the example. */
#pragma once

#include "core/model/task.h"
#include "core/sim/network.h"

typedef struct {
    SpnKey key;
    SpnTask task;
    SpnRows inputs; /* a row for each of the N inputs */
    SpnNetwork teacher;
    SpnBlock *labels; /* the teacher's outputs, and the noise */
    int drawn;        /* blocks */
    bool borrowed;    /* by a replica, whose key this is: it draws and chooses none of them */
} SpnExamples;

double spn_examples_memory(const SpnMachine *machine, int capacity);

/* Borrows the teacher's weights. */
SpnExamples spn_examples_make(const SpnTask *task, const SpnKernel *kernel, SpnKey key,
                              int32_t *teacher, int capacity);
void spn_examples_clear(SpnExamples *examples);

/* Makes sure that the first `count` are there. Returns false if cancelled. */
bool spn_examples_require(SpnExamples *examples, int count, const SpnCancel *cancel);

/* Labels the examples first <= i < end again, after their inputs were chosen anew. */
bool spn_examples_relabel(SpnExamples *examples, int first, int end, const SpnCancel *cancel);

/* How many of the first `count` labels the noise has flipped. */
int spn_examples_count_flipped(const SpnExamples *examples, int count);

/* How many of the first `count` these weights get wrong; -1 if cancelled. */
int spn_examples_count_errors(const SpnExamples *examples, int32_t *weights, int count,
                              const SpnCancel *cancel);
