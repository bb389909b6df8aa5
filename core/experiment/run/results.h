/* The [run][step] measurements of one experiment. Each run has one writer, who publishes its
 * count atomically, so any thread may read while the runs go on. */
#pragma once

#include "core/experiment/run/details.h"
#include "core/experiment/run/memo.h"

#define SPN_ALL_SHARDS ((SpnShard){1, 1})

typedef struct SpnResults SpnResults;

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
