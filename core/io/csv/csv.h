/* The numbers of a session as CSV, for the curves that are not hidden. */
#pragma once

#include "core/session/solution_cache.h"

typedef enum {
    SPN_TABLE_MEANS,
    SPN_TABLE_RUNS,
    SPN_TABLE_THEORY,
    SPN_TABLE_TRANSITIONS,
    SPN_TABLE_TRAIL,
    SPN_TABLE_LANDSCAPE,
    SPN_TABLE_MEASURED, /* transitions */
} SpnTable;

/* The trail if there is one; else the means over the runs, or their landscapes; or the theory, if
 * there are no runs. */
SpnTable spn_session_main_table(const SpnSession *session);

/* The solution cache must hold the theory, since that also judges the runs. */
char *spn_session_to_csv(const SpnSession *session, SpnSolutionCache *solutions, SpnTable table);
