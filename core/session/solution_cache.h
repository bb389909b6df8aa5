/* The solution cache: solved theories, kept apart from the sessions and looked up by experiment.
 * The least recently used are dropped. For one thread at a time. */
#pragma once

#include "core/session/session.h"
#include "core/theory/phases.h"

/* What a view needs solved: the learning curves, or the transitions against T or against K. */
typedef enum { SPN_NEED_CURVES, SPN_NEED_PHASES, SPN_NEED_UNITS, SPN_NEED_COUNT } SpnNeed;

bool spn_display_needs(const SpnDisplay *display, SpnNeed need);

/* A curve beside what the theories say of it. All is borrowed, and valid until the cache next
 * grows. */
typedef struct {
    const char *label;
    SpnExperiment experiment;
    const SpnResults *results;
    const SpnCorrection *outdated;
    const SpnSolution *solution;     /* NULL until solved, or if `gap` is set */
    const SpnSolution *reference;    /* the best theory, which judges the runs; or NULL */
    SpnSolution *const *comparisons; /* ends with NULL */
    const char *gap;                 /* a sentence on why there is no theory, or NULL */
    const SpnPhases *phases, *units; /* against T and against K; NULL until solved */
    const SpnSolution *guide;        /* sets the automatic range; or NULL */
} SpnSolvedCurve;

/* One sentence on why its theory is absent, or doubtful within its range; or NULL. */
const char *spn_solved_curve_caveat(const SpnSolvedCurve *curve);

/* An entry of the cache: one kind of theory (SpnNeed) for one experiment. It is looked up by the
 * experiment's physics and choice of theories, whatever its N and its runs. */
typedef struct SpnPrediction SpnPrediction;

/* Cheap, and to be solved in any thread. Solving returns false if cancelled. */
SpnPrediction *spn_prediction_new(const SpnExperiment *experiment, SpnNeed need);
bool spn_prediction_solve(SpnPrediction *prediction, SpnTheoryCache *cache,
                          const SpnCancel *cancel);
bool spn_prediction_answers(const SpnPrediction *prediction, const SpnExperiment *experiment);
void spn_prediction_unref(void *prediction);

typedef struct SpnSolutionCache SpnSolutionCache;

SpnSolutionCache *spn_solution_cache_new(void);
void spn_solution_cache_free(SpnSolutionCache *solutions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpnSolutionCache, spn_solution_cache_free)

void spn_solution_cache_add(SpnSolutionCache *solutions, SpnPrediction *solved);

/* NULL if it is not there. */
SpnPrediction *spn_solution_cache_find(SpnSolutionCache *solutions, const SpnExperiment *experiment,
                                       SpnNeed need);

/* Solves what the session's curves and panels need and the solution cache lacks. False if
 * cancelled. */
bool spn_solution_cache_solve(SpnSolutionCache *solutions, const SpnSession *session,
                              const SpnCancel *cancel);

/* `stand_ins`, if not NULL, has an entry for each need. One that is not NULL is drawn in place of
 * the curve's own theory, while that is being solved. */
SpnSolvedCurve spn_solved_curve(SpnSolutionCache *solutions, const SpnCurve *curve,
                                SpnPrediction *const *stand_ins);

/* The curves that are not hidden. Returns their number. */
int spn_solved_curves_shown(SpnSolutionCache *solutions, const SpnSession *session,
                            SpnSolvedCurve curves[SPN_MAX_CURVES]);
