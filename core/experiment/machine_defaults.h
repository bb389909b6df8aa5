/* For each of the six machines, settings that show its own effect within a few seconds. */
#pragma once

#include "core/experiment/experiment.h"

/* With an automatic range and the protocol `branches`. The seed and the comparisons are
 * those of `from`. */
SpnExperiment spn_machine_defaults(SpnArchitecture architecture, SpnWeights weights,
                                   const SpnExperiment *from);
