/* Trains the hands-on student off the main thread, in batches short enough to follow a slider. */
#pragma once

#include "core/experiment/run/hands_on_student.h"

typedef struct SpnHandsOn SpnHandsOn;

/* Called on the main thread after each batch, with the arguments for spn_trail_extend. */
typedef void SpnStudentMoved(const SpnTrailPoint *point, float **details, void *owner);

SpnHandsOn *spn_hands_on_new(const SpnExperiment *experiment, SpnStudentMoved *moved, void *owner);
void spn_hands_on_free(SpnHandsOn *hands_on);

/* Starts a batch of at most `sweeps`, unless one is under way or has only just begun. */
bool spn_hands_on_advance(SpnHandsOn *hands_on, double alpha, double temperature, double sweeps);

/* Takes effect with the next batch. */
void spn_hands_on_place(SpnHandsOn *hands_on, SpnStart start);

enum { SPN_BATCHES_PER_SECOND = 30 };
