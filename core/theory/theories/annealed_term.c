#include "core/theory/theories/annealed_term.h"

#include <math.h>

/* Keeps eps/T finite. */
static const double LEAST_TEMPERATURE = 1e-100;

/* Below these temperatures, against the tree's replica theory, eps_g is off by over 0.01 or
 * alpha_c by 5%. Label noise p lowers alpha_c by a further share p (1 - p)/((1 - 2p) T). */
const char *spn_bath_doubt(const SpnBath *bath)
{
    if (bath->high_t && bath->temperature < 5)
        return "The high-temperature limit is only a rough guide below T = 5.";
    if (!bath->high_t && bath->temperature < 1)
        return "The annealed approximation is only a rough guide below T = 1.";
    const double p = bath->noise, noisy = 20 * p * (1 - p) / (1 - 2 * p);
    if (bath->high_t && bath->temperature < 5 + noisy)
        return "With label noise p, the high-temperature limit is only a rough guide below "
               "T = 5 + 20p(1 − p)/(1 − 2p).";
    if (!bath->high_t && bath->temperature < noisy)
        return "With label noise p, the annealed approximation is only a rough guide below "
               "T = 20p(1 − p)/(1 − 2p).";
    return NULL;
}

SpnTheoryPoint spn_bath_point(const SpnBath *bath, double t, double load, double eps_g,
                              double overlap, double entropy)
{
    double temperature = fmax(bath->temperature, LEAST_TEMPERATURE);
    SpnTheoryPoint point = {.t = t, .eps_g = eps_g, .overlap = overlap, .weight_term = entropy};
    const double signal = 1 - 2 * bath->noise, mismatch = bath->noise + signal * eps_g;
    if (bath->high_t) {
        point.alpha = load * temperature / signal;
        point.eps_t = mismatch;
        point.example_term = -mismatch / temperature;
    } else {
        double penalty = -expm1(-1 / temperature); /* the weight that a wrong answer loses */
        point.alpha = load * (1 / penalty - mismatch) / signal;
        point.eps_t = mismatch * exp(-1 / temperature) / (1 - penalty * mismatch);
        point.example_term = log1p(-penalty * mismatch);
    }
    return point;
}
