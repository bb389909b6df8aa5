/* Inputs laid out example by example. */
#pragma once

#include "core/sim/examples.h"

/* A row of words for each example of each field: the inputs that one hidden unit sees. */
typedef struct {
    uint64_t *words;
    int fields, fan_in, capacity;
    size_t stride;
} SpnExampleRows;

double spn_example_rows_memory(const SpnMachine *machine, int capacity);

/* Free its words with free. */
SpnExampleRows spn_example_rows_make(const SpnMachine *machine, int capacity);

/* The row that hidden unit k sees. */
static inline uint64_t *spn_example_row(const SpnExampleRows *sheet, int k, int example)
{
    return sheet->words + ((size_t)(k % sheet->fields) * sheet->capacity + example) * sheet->stride;
}

/* Copies the examples first <= i < end. Returns false if cancelled. */
bool spn_example_rows_copy(const SpnExampleRows *sheet, const SpnExamples *examples, int first,
                           int end, const SpnCancel *cancel);

/* Fills it with random inputs. */
void spn_example_rows_draw(const SpnExampleRows *sheet, SpnStream *stream);

/* Gives an example the inputs of one of the sheet's. It is then to be labelled again. */
void spn_example_rows_impose(const SpnExampleRows *sheet, int row, SpnExamples *examples,
                             int example);
