/* Where the command line refuses an experiment, the window moves to the nearest valid one. */
#pragma once

#include "core/experiment/experiment.h"

/* The N nearest to `inputs` that suits the machine: whole units, odd ones for binary weights. */
int spn_snap_inputs(const SpnMachine *machine, double inputs);

/* The experiment that comes closest to the settings that the user wishes for. */
SpnExperiment spn_snap(const SpnExperiment *wish);
