#include "core/theory/theories/annealed_term.h"

#include <math.h>

/* Keeps eps/T finite. */
static const double LEAST_TEMPERATURE = 1e-100;

/* Below these temperatures, against the tree's replica theory, eps_g is off by over 0.01 or
 * alpha_c by 5%. Label noise p lowers alpha_c by a further share p (1 - p)/((1 - 2p) T). */
const char *spn_annealed_doubt(const SpnAnnealedTerm *term)
{
    if (term->high_t && term->temperature < 5)
        return "The high-temperature limit is only a rough guide below T = 5.";
    if (!term->high_t && term->temperature < 1)
        return "The annealed approximation is only a rough guide below T = 1.";
    const double p = term->noise, noisy = 20 * p * (1 - p) / (1 - 2 * p);
    if (term->high_t && term->temperature < 5 + noisy)
        return "With label noise p, the high-temperature limit is only a rough guide below "
               "T = 5 + 20p(1 − p)/(1 − 2p).";
    if (!term->high_t && term->temperature < noisy)
        return "With label noise p, the annealed approximation is only a rough guide below "
               "T = 20p(1 − p)/(1 − 2p).";
    return NULL;
}

/* With label noise p a student misses a label with probability m = p + (1 - 2p) eps_g. With
 * b = 1 - exp(-beta) (Seung, Sompolinsky and Tishby 1992):
 *
 *     annealed    G_E = ln(1 - b m)    eps_t = m (1 - b)/(1 - b m)    alpha = A (1/b - m)/(1 - 2p)
 *     high T      G_E = -m/T           eps_t = m                      alpha = A T/(1 - 2p) */
SpnTheoryPoint spn_annealed_point(const SpnAnnealedTerm *term, double t, double reduced_alpha,
                                  double eps_g, double overlap, double entropy)
{
    double temperature = fmax(term->temperature, LEAST_TEMPERATURE);
    SpnTheoryPoint point = {.t = t, .eps_g = eps_g, .overlap = overlap, .entropic_term = entropy};
    const double signal = 1 - 2 * term->noise, mismatch = term->noise + signal * eps_g;
    if (term->high_t) {
        point.alpha = reduced_alpha * temperature / signal;
        point.eps_t = mismatch;
        point.energetic_term = -mismatch / temperature;
    } else {
        double penalty = -expm1(-1 / temperature); /* b */
        point.alpha = reduced_alpha * (1 / penalty - mismatch) / signal;
        point.eps_t = mismatch * exp(-1 / temperature) / (1 - penalty * mismatch);
        point.energetic_term = log1p(-penalty * mismatch);
    }
    return point;
}
