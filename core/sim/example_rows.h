/* Example rows: a second copy of the inputs, in which the bits of each example lie side by side.
 * SpnExamples has those of each input side by side. */
#pragma once

#include "core/sim/examples.h"

/* A row of `stride` words for each example of each receptive field (the inputs that one hidden
 * unit sees). A set bit means -1, and the bits past the fan-in are clear in a copy. */
typedef struct {
    uint64_t *words;
    int receptive_fields, fan_in, capacity;
    size_t stride;
    int copied; /* the examples that it holds */
} SpnExampleRows;

double spn_example_rows_memory(const SpnMachine *machine, int capacity);

/* Free its words with free. */
SpnExampleRows spn_example_rows_make(const SpnMachine *machine, int capacity);

/* The row that hidden unit k sees. */
static inline uint64_t *spn_example_row(const SpnExampleRows *rows, int k, int example)
{
    return rows->words +
           ((size_t)(k % rows->receptive_fields) * rows->capacity + example) * rows->stride;
}

/* Copies examples until it holds the first `end`. Returns false if cancelled. */
bool spn_example_rows_extend(SpnExampleRows *rows, const SpnExamples *examples, int end,
                             const SpnCancel *cancel);

/* Fills it with random inputs. */
void spn_example_rows_draw(const SpnExampleRows *rows, SpnStream *stream);

/* Gives an example the inputs of one row. It must then be labelled again. */
void spn_example_rows_impose(const SpnExampleRows *rows, int row, SpnExamples *examples,
                             int example);
