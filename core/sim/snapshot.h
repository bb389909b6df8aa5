/* Teacher and student as they are drawn: some of their weights in coarse steps, and one new input
 * going through both. It is a list of whole numbers: a code for each weight that is shown, then the
 * teacher's K votes, and then the student's. */
#pragma once

#include "core/model/machine.h"
#include "core/model/random.h"

enum { SPN_PORTRAIT_LEVELS = 4, SPN_PORTRAIT_MOST = 4096 };

/* Weights from -SPN_PORTRAIT_LEVELS to SPN_PORTRAIT_LEVELS, and never 0. */
typedef struct {
    int input, teacher, student;
} SpnPortraitWeight;

/* The weights of each unit that are shown, if so many portraits are to be kept. */
int spn_portrait_shown(const SpnMachine *machine, int portraits);

static inline int spn_portrait_length(const SpnMachine *machine, int shown)
{
    return machine->hidden_units * (shown + 2);
}

SpnPortraitWeight spn_portrait_weight(float code);

/* The student's units are ordered and turned to face the teacher's, where that changes no answer.
 */
void spn_portrait_take(const SpnMachine *machine, const int32_t *teacher, const int32_t *student,
                       SpnStream inputs, int shown, float *portrait);
