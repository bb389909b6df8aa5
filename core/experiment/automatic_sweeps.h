/* The sweeps at each step that let a machine thermalise and show its loop, and no more. */
#pragma once

#include "core/experiment/experiment.h"

/* For an experiment whose range is known. It depends on neither the seed nor the number of runs. */
int spn_automatic_sweeps(const SpnExperiment *experiment);

/* The variance s^2 of dE/T for the flip of one binary weight in the poor state, divided by alpha.
 * A share 2 H(s/2) of the flips is accepted. */
double spn_flip_variance(const SpnMachine *machine, double temperature);
