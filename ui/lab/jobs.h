/* The simulations behind a session: a job for each curve that lacks runs and is not outdated. */
#pragma once

#include "core/experiment/session/session.h"

typedef struct SpnJobs SpnJobs;

SpnJobs *spn_jobs_new(int threads);
void spn_jobs_free(SpnJobs *jobs);

/* Keeps exactly the first `count` curves running: starts what they lack, and ends all else. */
void spn_jobs_serve(SpnJobs *jobs, const SpnSession *session, int count);

void spn_jobs_set_paused(SpnJobs *jobs, bool paused);
bool spn_jobs_are_running(const SpnJobs *jobs);

/* The finished fraction of the running jobs; 1 if there are none. */
double spn_jobs_progress(const SpnJobs *jobs);
