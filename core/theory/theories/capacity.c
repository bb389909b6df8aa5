/* The Gardner capacities of spherical weights. That of the parity machine has one step of replica
 * symmetry breaking (Barkai, Hansel and Kanter 1990):
 *
 *     alpha = minimum over w of ln(1 + w)/(-2 ln((1 + I)/2)),    I = <exp(-w t^2/2)>,
 *
 * where t is the smallest in size of K standard Gaussians. */
#include "core/theory/theories/gardner.h"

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

/* As q -> 1, the students at an angle theta from a teacher of noise p can fit up to
 *
 *     alpha = sin^2 theta/(p + (1 - 2p) (theta - sin theta cos theta)/pi)
 *
 * examples per weight (Györgyi and Tishby 1990). */
static double minus_capacity_at(double log_angle, void *data)
{
    const double noise = *(const double *)data, angle = exp(log_angle);
    /* The series avoids a cancellation. */
    const double sliver = angle < 1e-3 ? 2 * pow(angle, 3) / 3 : angle - sin(2 * angle) / 2;
    return -pow(sin(angle), 2) / (noise + (1 - 2 * noise) * sliver / M_PI);
}

double spn_perceptron_capacity(double noise)
{
    const double near = log(fmin(cbrt(3 * M_PI * noise), 1.5));
    const double best = spn_find_minimum(minus_capacity_at, &noise, near - 2, near, log(3));
    /* Random labels have their best angle at pi/2 exactly. */
    return -fmin(minus_capacity_at(best, &noise), minus_capacity_at(log(M_PI_2), &noise));
}
