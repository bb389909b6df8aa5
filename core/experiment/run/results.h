/* The [run][step] measurements of one experiment. Each run has one writer, who publishes its
 * count atomically, so any thread may read while the runs go on. */
#pragma once

#include "core/experiment/run/details.h"
#include "core/experiment/run/memo.h"

#define SPN_ALL_SHARDS ((SpnShard){1, 1})

typedef struct SpnResults SpnResults;

enum { SPN_MAX_TRAIL = 20000 };

/* One time point of the hands-on student. */
typedef struct {
    double alpha;
    double temperature;
    double sweeps; /* since the trail began */
    SpnMeasurement measurement;
} SpnTrailPoint;

/* The first members of an SpnTrailPoint, as the keys of a session. */
enum { SPN_TRAIL_COLUMNS = 3 };
extern const SpnQuantityRow spn_trail_columns[SPN_TRAIL_COLUMNS];

/* An atomic GLib box. */
SpnResults *spn_results_new(const SpnExperiment *experiment);
void spn_results_unref(SpnResults *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpnResults, spn_results_unref)

int spn_results_runs(const SpnResults *results);

/* The runs that have finished at least one step. */
int spn_results_begun(const SpnResults *results);

/* The runs that have finished this step. */
int spn_results_finished(const SpnResults *results, int step);

/* Caches the statistics of each step, which the window asks for in every frame. */
SpnMemo *spn_results_memo(const SpnResults *results);

/* The steps that one run has finished. */
int spn_results_count(const SpnResults *results, int run);

/* The steps that every run which has begun has finished. */
int spn_results_front(const SpnResults *results);

/* The finished steps of all runs together. */
int spn_results_total(const SpnResults *results);

/* The finished fraction of all steps of all runs; 1 if there are no runs. */
double spn_results_progress(const SpnResults *results);

/* NULL if the step is not finished. */
const SpnMeasurement *spn_results_get(const SpnResults *results, int run, int step);

/* NULL if the step is not finished, or the run does not keep this detail. */
const float *spn_results_detail(const SpnResults *results, SpnDetail detail, int run, int step);

/* Publishes the run's next step. `details`, or any of them, may be NULL. */
void spn_results_append(SpnResults *results, int run, const SpnMeasurement *measurement,
                        const float *const *details);

/* Appends the steps of `run` that `source`, from the same simulation, has and `results` lacks. */
void spn_results_copy_run(SpnResults *results, const SpnResults *source, int run);

/* A trail is the results of the hands-on student: one run, whose steps are its time points. Only
 * the last step has details. It grows, so it is for one thread at a time. The new one has the
 * measurements of `source`, which may be NULL. */
SpnResults *spn_trail_new(const SpnResults *source);

/* Its steps, as SpnTrailPoint. */
GArray *spn_trail_points(const SpnResults *trail);

/* Appends a step, and takes its `details`, which may be NULL. A trail stays short while the student
 * rests, and forgets its start when full. */
void spn_trail_extend(SpnResults *trail, const SpnTrailPoint *point, float **details);

/* The step at which the student was last placed or moved. The trail must not be empty. */
int spn_trail_arrival(const SpnResults *trail);
