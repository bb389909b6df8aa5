/* The phase diagram: every transition of one theory against temperature. Immutable. */
#pragma once

#include "core/theory/theory.h"

typedef struct {
    double temperature;
    bool valid;                               /* as in SpnSolutionInfo */
    double transitions[SPN_TRANSITION_COUNT]; /* NAN where there is none */
} SpnPhaseRow;

typedef struct {
    SpnMachine machine;
    SpnApproximation approximation; /* never SPN_AUTO */
    const char *title;
    SpnPhaseRow *rows; /* by rising T; a line that ends on another has a row at its end */
    int row_count;     /* 0 if the machine has no transition */
} SpnPhases;

/* The top temperature of the diagram for a present one. It moves in a few coarse steps, so that
 * one diagram serves a long stretch of the slider. */
double spn_phases_top_temperature(double temperature);

/* The diagram from T = 0 to the top temperature for the query's. */
SpnPhases *spn_phases_solve(const SpnTheoryQuery *query, SpnTheoryCache *cache,
                            const SpnCancel *cancel, GError **error);

/* Whether solving `query` would give this diagram again. */
bool spn_phases_answer(const SpnPhases *phases, const SpnTheoryQuery *query);

SpnPhases *spn_phases_ref(SpnPhases *phases);
void spn_phases_unref(SpnPhases *phases);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpnPhases, spn_phases_unref)
