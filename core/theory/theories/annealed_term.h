/* How temperature enters the annealed and the high-temperature theory. In both, a state is
 * stationary where d entropy = load x d eps_g, and T only says which alpha gives that load. */
#pragma once

#include "core/theory/solver/curve.h"

typedef struct {
    bool high_t;
    double temperature;
    double noise; /* of the labels */
} SpnBath;

/* A sentence if the approximation is known to fail at this temperature, else NULL. */
const char *spn_bath_doubt(const SpnBath *bath);

/* The point at `t` of a student with these properties. */
SpnTheoryPoint spn_bath_point(const SpnBath *bath, double t, double load, double eps_g,
                              double overlap, double entropy);
