/* The discarded half of a Metropolis stay, and the heat that frees a spherical student in it. */
#pragma once

#include "core/learners/metropolis/metropolis.h"

typedef struct {
    int sweeps;
    double temperature;
    double cool_from;    /* NAN is automatic */
    int examples_before; /* of the student's last stay; -1 if it has just been placed */
} SpnWarmUp;

/* Whether automatic cooling may ever heat such a student after its first stay. */
bool spn_cooling_may_reheat(const SpnMachine *machine, double temperature);

/* Returns false if cancelled. */
bool spn_warm_up(SpnMetropolis *metropolis, const SpnWarmUp *plan, SpnTally *tally,
                 const SpnCancel *cancel);
