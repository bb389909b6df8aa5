/* alpha_c of a finite machine, measured, and its limit for large N. */
#pragma once

#include "core/analysis/statistics.h"
#include "core/session/solution_cache.h"

#include <math.h>

typedef enum {
    SPN_CRITICAL_SOUND,
    SPN_CRITICAL_UNCONVERGED, /* too few passages, or too few steps in equilibrium */
    SPN_CRITICAL_LOW_BARRIER, /* at most T, so that there are not two wells */
    SPN_CRITICAL_FAR_OFF,     /* from the alpha of the landscape */
} SpnCriticalStatus;

typedef struct {
    double alpha, error; /* NAN if there are not two wells to compare */
    double barrier,
        barrier_error;      /* of the whole machine in units of T, at `landscape_alpha`; or NAN */
    double landscape_alpha; /* the alpha of the landscape; NAN for the integral over a way up */
    int runs;
    SpnCriticalStatus status;
} SpnCritical;

/* A landscape at one T, or a way up from alpha = 0 with binary weights. */
bool spn_measures_critical(const SpnExperiment *experiment);

SpnCritical spn_measure_critical(const SpnSolvedCurve *curve);

/* Whether there is a value with an error, and both can be trusted. */
static inline bool spn_critical_is_sound(const SpnCritical *critical)
{
    return critical->status == SPN_CRITICAL_SOUND && isfinite(critical->alpha + critical->error);
}

/* A few words on why it is not sound, for a legend. */
const char *spn_critical_flaw(const SpnCritical *critical);

/* Whether the curves measure one machine at one T, whatever their N. */
bool spn_critical_family_has(const SpnExperiment *head, const SpnExperiment *other);

typedef struct {
    bool has_alpha, has_barrier;
    SpnCritical critical; /* at N = inf, from all the runs; it has no barrier */
    SpnLine alpha;        /* against 1/N */
    SpnLine barrier;      /* against the number of weights */
} SpnCriticalLimit;

/* Fits those of the curves that are in the family of `head` and are sound. */
SpnCriticalLimit spn_extrapolate_critical(const SpnSolvedCurve *curves, int count,
                                          const SpnExperiment *head);
