/* Why a curve cannot show the hysteresis that it was set up for, and settings that can. */
#pragma once

#include "core/session/solution_cache.h"

typedef enum {
    SPN_NO_ADVICE,
    SPN_OUTDATED,          /* the runs are from before a correction */
    SPN_MISSES_TRANSITION, /* the range misses the transition */
    SPN_TOO_SMALL,
    SPN_BINARY_GLASS, /* the advised curve is to be added, and this one kept */
    SPN_TOO_COLD,
    SPN_TOO_SHORT,
    SPN_SMOOTH,        /* the machine has no jump */
    SPN_NOT_FOUND,     /* no run found the rule, so the way down has none to keep */
    SPN_NOT_ESCAPED,   /* too many runs reached the cap to give a lifetime */
    SPN_NOT_CONVERGED, /* walks over the landscape did not cross it */
} SpnAdviceKind;

typedef struct {
    SpnAdviceKind kind;
    SpnExperiment advised; /* its range may be automatic, and its N still to be rounded */
} SpnAdvice;

/* For a curve whose theory is solved. */
SpnAdvice spn_advise(const SpnSolvedCurve *curve);

/* A learner that finds the teacher from the same examples where the students of this experiment are
 * a glass; or NULL. */
const SpnLearner *spn_learner_beyond_glass(const SpnExperiment *experiment);
