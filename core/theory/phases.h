/* The phase diagram: every transition of one theory against temperature, or against K. Immutable.
 */
#pragma once

#include "core/theory/theory.h"

typedef struct {
    double temperature;
    int hidden_units;
    bool valid;                               /* as in SpnSolutionInfo */
    double transitions[SPN_TRANSITION_COUNT]; /* NAN where there is none */
    bool transition_valid[SPN_TRANSITION_COUNT];
} SpnPhaseRow;

typedef struct {
    SpnTheoryQuery query; /* as by spn_phases_query */
    const char *title;
    SpnPhaseRow *rows; /* by rising T; a line that ends on another has a row at its end */
    int row_count;     /* 0 if the machine has no transition */
} SpnPhases;

/* The query that identifies a diagram: its theory, the task without N, and the highest T drawn.
 * That T moves in coarse steps, so one diagram serves a wide range of the slider. */
SpnTheoryQuery spn_phases_query(const SpnTheoryQuery *query);

/* The diagram from T = 0 to that top. */
SpnPhases *spn_phases_solve(const SpnTheoryQuery *query, SpnTheoryCache *cache,
                            const SpnCancel *cancel, GError **error);

/* In place of that, rows by rising K at the query's T. A committee's last has K = inf. */
SpnPhases *spn_phases_solve_units(const SpnTheoryQuery *query, SpnTheoryCache *cache,
                                  const SpnCancel *cancel, GError **error);

void spn_phases_free(SpnPhases *phases);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpnPhases, spn_phases_free)
