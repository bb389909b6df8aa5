/* Small experiments and sessions for tests. */
#pragma once

#include "core/experiment/run/runner.h"
#include "tests/core/experiment/solved.h"

/* Applies settings such as "hidden-units=9 alpha=1:5:9" through a parameter table. */
void sample_set(const SpnParameter *table, void *owner, const char *settings);

/* A tiny tree, changed by words such as "runs=4 protocol=up". It need not be valid. */
SpnExperiment sample_experiment(const char *changes);

/* Computes the runs of `shard` that the curve lacks. */
void sample_simulate(SpnCurve *curve, int threads, SpnShard shard);

/* One curve, with no runs yet. */
SpnSession *sample_empty_session(const char *changes);

/* The same, simulated. */
SpnSession *sample_session(const char *changes);

/* A curve with its range framed and its runs computed. */
SpnCurve *sample_curve(SpnExperiment experiment);

/* The same for the tiny tree with these changes. */
SpnCurve *sample_simulated(const char *changes);

/* The same with the changes that a test has in common, and then its own. */
SpnCurve *sample_curve_of(const char *common, const char *own);

/* Asserts that the sessions would be saved as the same bytes. */
void assert_same_session(const SpnSession *a, const SpnSession *b);

/* Saves the session and opens it again, which must give the same. */
SpnSession *sample_reopened(const SpnSession *session);

/* Asserts that `error` is one line of bad input which contains `part`, and clears it. */
void assert_refusal(GError **error, const char *part);

/* Text that is often, but not always, an allowed value of `parameter`. */
char *sample_value(const SpnParameter *parameter, GRand *random);

/* The name of one of its choices. */
const char *sample_choice(const SpnParameter *parameter, GRand *random);
