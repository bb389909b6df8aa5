/* The values at which each slider stops: round numbers, closest where the physics changes fastest.
 * Any other value can be typed. Each function returns rising doubles, with INFINITY for K = ∞. */
#pragma once

#include "core/experiment/experiment.h"

GArray *spn_stops_hidden_units(const SpnMachine *machine);
GArray *spn_stops_inputs(const SpnMachine *machine);
GArray *spn_stops_temperature(void);
GArray *spn_stops_noise(void);
GArray *spn_stops_single_alpha(void);

/* Fine and even steps over an experiment's range. */
GArray *spn_stops_alpha(const SpnExperiment *experiment);

double spn_stops_nearest(const GArray *stops, double value, int *index);

/* The stop that is so many `steps` from the nearest. Takes the stops. */
double spn_stops_next(GArray *stops, double value, int steps);
