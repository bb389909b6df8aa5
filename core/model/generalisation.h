/* eps_g of a tree or parity machine, whose hidden units err independently of each other. */
#pragma once

#include "core/model/machine.h"

/* The exact probability that two binary units disagree on an input of random +-1, if d of their
 * weights differ: at [2 d + 1] if the first is among them, else at [2 d]. Free it with g_free. */
double *spn_binary_unit_errors(int fan_in);

/* The probability that two units disagree, given their cosine: exact for Gaussian inputs, and for
 * +-1 inputs up to a relative error of order 1/fan-in. */
double spn_spherical_unit_error(double overlap);

/* eps_g, given the probability that each student unit disagrees with its teacher unit. */
double spn_generalisation_error(const SpnMachine *machine, const double *unit_errors);
