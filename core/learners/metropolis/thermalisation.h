/* Thermalisation: the first part of a training, which brings the student towards equilibrium and
 * is not measured. It is one of these:
 *
 *     Metropolis sweeps    half of the training, cooling from SpnTraining.cool_from if that is set
 *     Langevin dynamics    three quarters of it, and then Metropolis sweeps for an eighth */
#pragma once

#include "core/learners/metropolis/metropolis.h"

/* As in SpnLearner. */
bool spn_thermalisation_uses_langevin(const SpnTask *task, double temperature, double cool_from);

/* Puts the training's examples in use, and thermalises. Returns the sweeps that are left for the
 * measurement, or 0 if cancelled. */
int spn_thermalise(SpnMetropolis *metropolis, const SpnTraining *training, SpnProbe *probe);
