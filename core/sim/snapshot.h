/* Teacher and student as they are drawn: some of their weights in coarse steps, and one new input
 * going through both. It is a list of whole numbers: a code for each weight that is shown, then the
 * teacher's K votes, and then the student's. */
#pragma once

#include "core/model/machine.h"
#include "core/model/random.h"

enum { SPN_SNAPSHOT_LEVELS = 4, SPN_SNAPSHOT_MOST = 4096 };

/* Weights from -SPN_SNAPSHOT_LEVELS to SPN_SNAPSHOT_LEVELS, and never 0. */
typedef struct {
    int input, teacher, student;
} SpnSnapshotWeight;

/* The weights of each unit that are shown, if so many snapshots are to be kept. */
int spn_snapshot_shown(const SpnMachine *machine, int snapshots);

static inline int spn_snapshot_length(const SpnMachine *machine, int shown)
{
    return machine->hidden_units * (shown + 2);
}

SpnSnapshotWeight spn_snapshot_weight(float code);

/* The student's units are reordered and negated to match the teacher's, as far as that changes no
 * output. */
void spn_snapshot_take(const SpnMachine *machine, const int32_t *teacher, const int32_t *student,
                       SpnStream inputs, int shown, float *snapshot);
