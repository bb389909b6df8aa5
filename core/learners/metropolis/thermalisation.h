/* Thermalisation: the first half of a training, which brings the student towards equilibrium and
 * is not measured. */
#pragma once

#include "core/learners/metropolis/metropolis.h"
#include "core/sim/learner.h"

/* Returns false if cancelled. */
bool spn_thermalise(SpnMetropolis *metropolis, const SpnTraining *plan, int sweeps,
                    SpnSweepTotals *totals, const SpnCancel *cancel);
