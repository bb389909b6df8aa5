/* Cover's count of the labellings that a spherical perceptron can fit (Cover 1965). */
#pragma once

#include <gsl/gsl_cdf.h>

/* The chance that P random labels on inputs in general position can be fitted:
 *
 *     2^(1 - P) sum over k < N of C(P - 1, k). */
static inline double spn_cover_probability(int inputs, int examples)
{
    return examples <= inputs ? 1 : gsl_cdf_binomial_P(inputs - 1, 0.5, examples - 1);
}
