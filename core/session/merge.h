/* Joining the shards of one session. */
#pragma once

#include "core/session/session.h"

/* Adds the runs of `shard` to `session`. Refuses other experiments and runs that both have, and
 * then leaves `session` as it was. */
bool spn_session_merge(SpnSession *session, const SpnSession *shard, GError **error);

/* Whether any curve that has this run has not finished it. */
bool spn_session_lacks_run(const SpnSession *session, int run);

/* The most runs that one of the curves asks for. */
int spn_session_runs(const SpnSession *session);
