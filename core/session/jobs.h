/* Running a session, for both programs: a job for each curve that lacks runs of its shard. */
#pragma once

#include "core/session/session.h"

typedef struct SpnJobs SpnJobs;

/* As for spn_runner_new. */
SpnJobs *spn_jobs_new(int threads, bool for_window);
void spn_jobs_free(SpnJobs *jobs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpnJobs, spn_jobs_free)

/* Whether this computer has the memory for the runs that the session lacks. */
bool spn_jobs_check(const SpnJobs *jobs, const SpnSession *session, GError **error);

/* Keeps exactly the first `count` curves running, but for those that are outdated or too large:
 * starts what they lack, and ends all else. */
void spn_jobs_serve(SpnJobs *jobs, const SpnSession *session, int count);

void spn_jobs_set_paused(SpnJobs *jobs, bool paused);

/* Waits for up to `seconds`, which may be 0, and tells whether all is finished. */
bool spn_jobs_wait(const SpnJobs *jobs, double seconds);

/* The finished fraction of the work; 1 if there is none. */
double spn_jobs_progress(const SpnJobs *jobs);
