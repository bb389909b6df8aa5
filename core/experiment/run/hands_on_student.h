/* The hands-on student: one chain that follows alpha and T wherever they go, with no restart. It
 * has the teacher and the examples of the experiment's first run. For one thread at a time. */
#pragma once

#include "core/experiment/experiment.h"

enum { SPN_MAX_TRAIL = 20000 };

/* One time point of its trail. */
typedef struct {
    double alpha;
    double temperature;
    double sweeps; /* since the trail began */
    SpnMeasurement measurement;
} SpnTrailPoint;

/* The first members of an SpnTrailPoint, as the keys of a session. */
enum { SPN_TRAIL_COLUMNS = 3 };
extern const SpnQuantityRow spn_trail_columns[SPN_TRAIL_COLUMNS];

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

/* The length of a list with the overlaps of its units, followed by its snapshot. */
int spn_hands_on_student_snapshot_length(const SpnMachine *machine);

/* `snapshot` receives that list. After a cancellation, which returns false,
 * the student can only be freed. */
bool spn_hands_on_student_advance(SpnHandsOnStudent *student, const SpnHandsOnStep *step,
                                  const SpnCancel *cancel, SpnTrailPoint *point, float *snapshot);

/* Appends to a trail, which stays short while the student rests and forgets its start when full. */
void spn_trail_extend(GArray *trail, const SpnTrailPoint *point);

/* The point at which the student was last placed or moved. The trail must not be empty. */
const SpnTrailPoint *spn_trail_arrival(const GArray *trail);
