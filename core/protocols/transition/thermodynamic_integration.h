/* alpha_c by thermodynamic integration over the examples, from runs that go up from alpha = 0. */
#pragma once

#include "core/protocols/transition/critical.h"

/* What one more example adds to F = -ln Z of a state with these two errors. */
double spn_example_free_energy(double temperature, double noise, double eps_g, double eps_t);

SpnCritical spn_integrate_critical(const SpnSolvedCurve *curve);
