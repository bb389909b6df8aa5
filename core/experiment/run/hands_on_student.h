/* The hands-on student: one chain that follows alpha and T wherever they go, with no restart. It
 * has the teacher and the examples of the experiment's first run. For one thread at a time. */
#pragma once

#include "core/experiment/run/results.h"

typedef struct {
    double alpha; /* at most the top of the experiment's range */
    double temperature;
    int sweeps;
    bool place; /* first put the student at `start` */
    SpnStart start;
} SpnHandsOnStep;

typedef struct SpnHandsOnStudent SpnHandsOnStudent;

/* Cheap: the examples are drawn by the first advance. */
SpnHandsOnStudent *spn_hands_on_student_new(const SpnExperiment *experiment);
void spn_hands_on_student_free(SpnHandsOnStudent *student);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpnHandsOnStudent, spn_hands_on_student_free)

/* `details` receives new lists of the overlaps and of the snapshot, which the caller frees. After a
 * cancellation, which returns false, the student can only be freed. */
bool spn_hands_on_student_advance(SpnHandsOnStudent *student, const SpnHandsOnStep *step,
                                  const SpnCancel *cancel, SpnTrailPoint *point, float **details);
