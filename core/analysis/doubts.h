/* The reasons not to take a curve's runs at face value. The warnings of the command line, the
 * legends and the advice all count them here, and differ only in their words. */
#pragma once

#include "core/session/solution_cache.h"

typedef enum {
    SPN_DOUBT_OUTDATED,      /* runs from before a correction to the simulation */
    SPN_DOUBT_UNSOLVED,      /* runs whose passes ran out with examples still wrong */
    SPN_DOUBT_NOT_ESCAPED,   /* runs that reached the cap, where that leaves a lifetime unknown */
    SPN_DOUBT_NOT_CONVERGED, /* Wang-Landau walks with too few passages */
    SPN_DOUBT_GLASS,         /* steps with that verdict, if it is the verdict on the whole curve */
    SPN_DOUBT_UNSETTLED,     /* likewise */
    SPN_DOUBT_COUNT
} SpnDoubtKind;

typedef struct {
    int count, total; /* so many of so many; a run counts once at each step */
    int first_step;   /* that is in doubt */
} SpnDoubt;

/* Over the steps from `first` up to `end`. A verdict is always that on the whole curve. */
SpnDoubt spn_doubt_in_steps(const SpnSolvedCurve *curve, SpnDoubtKind kind, int first, int end);

/* Over all steps. */
SpnDoubt spn_doubt(const SpnSolvedCurve *curve, SpnDoubtKind kind);
