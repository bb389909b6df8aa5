/* A student that keeps its fields and its energy up to date as single weights move. The energy E is
 * the number of wrong examples among those in use. */
#pragma once

#include "core/sim/examples.h"

typedef struct {
    SpnVisit visit;
    SpnNetwork network;
    const SpnExamples *examples;
    uint64_t revision;   /* rises whenever the weights change */
    int count;           /* P, the examples in use */
    int known;           /* blocks whose fields are up to date */
    int energy;          /* wrong examples */
    int extra_steps;     /* half flips of a casting weight, which the kernel counts as moves */
    int batch;           /* proposals that fit between two polls for cancellation */
    int64_t first_field; /* of the open unit on the first example, under queries on one unit */
} SpnStudent;

double spn_student_memory(const SpnMachine *machine, int capacity);

/* Borrows the examples and the weights. */
SpnStudent spn_student_make(const SpnExamples *examples, int32_t *weights, int capacity);
void spn_student_clear(SpnStudent *student);

/* To be called after the weights were changed from outside. */
void spn_student_forget(SpnStudent *student);

/* Puts the first `count` examples in use, computing only the fields that are not known. Returns
 * false if cancelled. */
bool spn_student_use_examples(SpnStudent *student, int count, const SpnCancel *cancel);

/* Begin and end a visit (see kernels/kernel.h) to hidden unit k, in which weights move by
 * 2^(shift + 1). Closing returns the number of moves that were accepted. */
void spn_student_open(SpnStudent *student, int k, int shift);
int spn_student_close(SpnStudent *student);

/* Applies the Metropolis acceptance test to the proposals first <= j < end, on the open unit. Under
 * queries on one unit, a move that would change the output on the first example is rejected. */
void spn_student_try(SpnStudent *student, const SpnMoves *moves, int first, int end);

/* The rise in energy if the first weight of the open unit, which has the casting vote, flipped. */
int spn_student_casting_cost(SpnStudent *student);
