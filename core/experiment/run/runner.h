/* Worker threads that fill in results. A task advances one run by one step and requeues itself. The
 * numbers do not depend on threads, shards or pauses. */
#pragma once

#include "core/experiment/run/results.h"

typedef struct SpnRunner SpnRunner;
typedef struct SpnJob SpnJob;

/* 0 threads means one per processor. Idle workers sleep. Those of a window give way to it and to
 * its theory, and take all runs along together. Others finish one run after another, so that
 * whatever ends them, the runs that are whole are kept. */
SpnRunner *spn_runner_new(int threads, bool for_window);

/* Those that the system has granted. With none, no job may be started. */
int spn_runner_threads(const SpnRunner *runner);

/* Cancels all jobs and waits for the workers. */
void spn_runner_free(SpnRunner *runner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpnRunner, spn_runner_free)

/* Starts the runs of a valid experiment that `results` still lacks; an unfinished run is repeated
 * up to where it stopped.  Returns at
 * once. Of several jobs, the one furthest behind goes first. */
SpnJob *spn_runner_start(SpnRunner *runner, const SpnExperiment *experiment, SpnResults *results,
                         SpnShard shard);

/* A paused job begins no further step. */
void spn_job_set_paused(SpnJob *job, bool paused);

/* Waits for up to `seconds`, which may be 0, and tells whether the job is finished. */
bool spn_job_wait(SpnJob *job, double seconds);

/* The finished fraction of the job's work, with the sweeps of the steps under way. */
double spn_job_progress(const SpnJob *job);

/* The job's whole work, in units that compare between jobs. */
double spn_job_work(const SpnJob *job);

/* Cancels the job and lets go of it without waiting. A step that is cut short leaves no point.
 * Call it before freeing the runner. */
void spn_job_free(SpnJob *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpnJob, spn_job_free)
