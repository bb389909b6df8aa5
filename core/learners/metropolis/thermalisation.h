/* The discarded half of a Metropolis stay, and the heat that frees a spherical student in it. */
#pragma once

#include "core/learners/metropolis/metropolis.h"
#include "core/sim/learner.h"

/* Returns false if cancelled. */
bool spn_warm_up(SpnMetropolis *metropolis, const SpnTraining *plan, int sweeps, SpnTally *tally,
                 const SpnCancel *cancel);
