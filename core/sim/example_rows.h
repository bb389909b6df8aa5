/* Inputs laid out example by example. */
#pragma once

#include "core/sim/examples.h"

/* A row of words for each example of each field: the inputs that one hidden unit sees. */
typedef struct {
    uint64_t *words;
    int fields, fan_in, capacity;
    size_t stride;
} SpnSheet;

double spn_sheet_memory(const SpnMachine *machine, int capacity);

/* Free its words with free. */
SpnSheet spn_sheet_make(const SpnMachine *machine, int capacity);

/* The row that hidden unit k sees. */
static inline uint64_t *spn_sheet_row(const SpnSheet *sheet, int k, int example)
{
    return sheet->words + ((size_t)(k % sheet->fields) * sheet->capacity + example) * sheet->stride;
}

/* Copies the examples first <= i < end. Returns false if cancelled. */
bool spn_sheet_copy(const SpnSheet *sheet, const SpnExamples *examples, int first, int end,
                    const SpnCancel *cancel);

/* Fills it with random inputs. */
void spn_sheet_draw(const SpnSheet *sheet, SpnStream *stream);

/* Gives an example the inputs of one of the sheet's. It is then to be labelled again. */
void spn_sheet_impose(const SpnSheet *sheet, int row, SpnExamples *examples, int example);
