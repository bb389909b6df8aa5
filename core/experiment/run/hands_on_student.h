/* The hands-on student: one chain that follows alpha and T wherever they go, with no restart. It
 * has the teacher and the examples of the experiment's first run. For one thread at a time. */
#pragma once

#include "core/experiment/experiment.h"

enum { SPN_MAX_TRAIL = 20000 };

/* One moment in its life. */
typedef struct {
    double alpha;
    double temperature;
    double sweeps; /* since the trail began */
    SpnMeasurement measurement;
} SpnTrailPoint;

/* Its first members, as the keys of a session. */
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
void spn_hands_on_student_free(SpnHandsOnStudent *living);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpnHandsOnStudent, spn_hands_on_student_free)

/* The numbers that show a living student: its overlaps, and then its snapshot. */
int spn_hands_on_student_snapshot_length(const SpnMachine *machine);

/* `snapshot` receives them. After a cancellation, which returns false,
 * the student can only be freed. */
bool spn_hands_on_student_advance(SpnHandsOnStudent *living, const SpnHandsOnStep *nudge,
                                  const SpnCancel *cancel, SpnTrailPoint *point, float *snapshot);

/* Appends to a trail, which stays short while the student rests and forgets its start when full. */
void spn_trail_extend(GArray *trail, const SpnTrailPoint *point);

/* The sweeps since the student of a trail, which must not be empty, was placed or last moved. */
double spn_trail_dwell_time(const GArray *trail);
