/* The Gardner capacity of the spherical parity machine, at one step of replica symmetry breaking
 * (Barkai, Hansel and Kanter 1990):
 *
 *     alpha = minimum over w of ln(1 + w)/(-2 ln((1 + I)/2)),    I = <exp(-w t^2/2)>,
 *
 * where t is the smallest in size of K standard Gaussians. */
#include "core/theory/theories/replica.h"

#include "core/base/numerics.h"

#include <gsl/gsl_integration.h>
#include <math.h>

/* The best ln w is near 2 ln K + 3. */
enum { NODES = 64, TOP_LOG_W = 30 };

typedef struct {
    int units;
    gsl_integration_glfixed_table *rule;
    double w;
} Bound;

/* The integrand of I: the density of the smallest |t| of K, times exp(-w t^2/2). */
static double cheapest_flip(double t, void *data)
{
    const Bound *bound = data;
    return bound->units * sqrt(M_2_PI) * pow(erfc(t * M_SQRT1_2), bound->units - 1) *
           exp(-(1 + bound->w) * t * t / 2);
}

/* Each w gives an upper bound on the capacity. */
static double bound_at(double log_w, void *data)
{
    Bound *bound = data;
    bound->w = exp(log_w);
    double reach = fmin(10 / sqrt(1 + bound->w), 50.0 / bound->units);
    double flip =
        gsl_integration_glfixed(&(gsl_function){cheapest_flip, bound}, 0, reach, bound->rule);
    return log1p(bound->w) / (-2 * log((1 + flip) / 2));
}

double spn_parity_capacity(int units)
{
    Bound bound = {units, gsl_integration_glfixed_table_alloc(NODES), 0};
    int best = TOP_LOG_W;
    while (best > 1 && bound_at(best - 1, &bound) < bound_at(best, &bound))
        best--;
    double capacity =
        bound_at(spn_find_minimum(bound_at, &bound, best - 1, best, best + 1), &bound);
    gsl_integration_glfixed_table_free(bound.rule);
    return capacity;
}
