/* The range of alpha that shows what a machine does. */
#pragma once

#include "core/experiment/experiment.h"

/* Round values that frame the transitions of a theory or, if it has no jump, the fall of eps_g. */
SpnRange spn_frame_range(const SpnSolution *solution);

/* Solves for an automatic range, and leaves any other alone. Runs are framed by the best theory, so
 * that drawing another changes no number. */
bool spn_experiment_frame(SpnExperiment *experiment, GError **error);
