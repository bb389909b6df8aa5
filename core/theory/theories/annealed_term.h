/* The energetic term of the annealed and of the high-temperature theory. In both, a state is
 * stationary where dG_S = A d eps_g, for a number A that we call the reduced alpha. It is alpha/T
 * at high T. So the states can be solved once as functions of A, and T only says which alpha has
 * that A. */
#pragma once

#include "core/theory/solver/curve.h"

typedef struct {
    bool high_t;
    double temperature;
    double noise; /* of the labels */
} SpnAnnealedTerm;

/* A sentence if the approximation is known to fail at this temperature, else NULL. */
const char *spn_annealed_doubt(const SpnAnnealedTerm *term);

/* The point at `t` of students with this eps_g, overlap and entropy G_S, which are stationary at
 * A = `reduced_alpha`. */
SpnTheoryPoint spn_annealed_point(const SpnAnnealedTerm *term, double t, double reduced_alpha,
                                  double eps_g, double overlap, double entropy);
