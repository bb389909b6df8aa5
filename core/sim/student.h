/* A student that keeps its fields and its energy on the examples in use as its weights move. */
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
    int extra_steps;     /* that the kernel counts as moves of the open visit */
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

/* Between these two, the kernel may work on student->visit: hidden unit k, in steps of
 * 2^(shift + 1). Closing returns the number of moves that were accepted. */
void spn_student_open(SpnStudent *student, int k, int shift);
int spn_student_close(SpnStudent *student);

/* Tries the proposals first <= j < end on the open visit. Under queries on one unit, none passes
 * that would change the answer to the first example. */
void spn_student_try(SpnStudent *student, const SpnMoves *moves, int first, int end);

/* The rise in energy if the first weight of the open unit, which has the casting vote, flipped. */
int spn_student_casting_cost(SpnStudent *student);
