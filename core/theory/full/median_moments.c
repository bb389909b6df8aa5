/* At angle 0 the medians are equal. From there, by Gaussian integration by parts,
 *
 *     d<f>/d angle = -sin(angle) K <(d2 f / da db) [one pair (a, b) is the median of both]>,
 *
 * which is an integral over a and b alone. */
#include "core/theory/full/median_moments.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_integration.h>
#include <gsl/gsl_sf_gamma.h>
#include <math.h>

enum { ANGLE_NODES = 4, ORTHANT_NODES = 16, SUM_NODES = 16, DIFFERENCE_NODES = 24 };

/* A term this far below the largest, in its logarithm, is dropped. */
static const double NEGLIGIBLE = -36;

static void set_equal_medians(int units, SpnMedianMoments *moments)
{
    double total = 0;
    *moments = (SpnMedianMoments){0};
    for (int n = -40; n <= 40; n++) {
        double scaled = 0.3 * n, x = scaled / sqrt(units);
        double balance = 4 * gsl_cdf_ugaussian_P(x) * gsl_cdf_ugaussian_Q(x);
        double weight = exp(-x * x / 2) * pow(balance, (units - 1) / 2.0);
        total += weight;
        for (int i = 0; i <= SPN_HALF_ORDER; i++)
            moments->of[i][0] += weight * pow(scaled, 2 * i);
    }
    for (int i = 0; i <= SPN_HALF_ORDER; i++)
        moments->of[i][0] /= total;
}

/* Quadrature of Plackett's formula for the bivariate normal distribution, over ln of the angle. */
typedef struct {
    double cosine[ORTHANT_NODES], sharpness[ORTHANT_NODES], weight[ORTHANT_NODES];
} Orthant;

static Orthant orthant_rule(double angle)
{
    Orthant rule;
    gsl_integration_glfixed_table *nodes = gsl_integration_glfixed_table_alloc(ORTHANT_NODES);
    for (int i = 0; i < ORTHANT_NODES; i++) {
        double log_between, weight;
        gsl_integration_glfixed_point(log(angle), log(M_PI_2), i, &log_between, &weight, nodes);
        double between = exp(log_between);
        rule.cosine[i] = cos(between);
        rule.sharpness[i] = 0.5 / (sin(between) * sin(between));
        rule.weight[i] = weight * between / (2 * M_PI);
    }
    gsl_integration_glfixed_table_free(nodes);
    return rule;
}

/* The sum over j of binomial(half, j)^2 ratio^j. It stays under 1e300 up to SPN_MAX_K. */
static double sum_crossings(int half, double ratio)
{
    double sum = 1, term = 1;
    for (int j = 0; j < half && term > 1e-14 * sum; j++) {
        double factor = (half - j) / (j + 1.0);
        term *= factor * factor * ratio;
        sum += term;
    }
    return sum;
}

/* The probability that `half` of the other 2 x half pairs lie below a, and `half` below b.
 * `log_choices` is ln binomial(2 half, half). */
static double tie_probability(const Orthant *rule, int half, double log_choices, double a, double b)
{
    double below_a = erfc(-a * M_SQRT1_2) / 2, below_b = erfc(-b * M_SQRT1_2) / 2;
    double both = below_a * below_b;
    for (int i = 0; i < ORTHANT_NODES; i++)
        both += rule->weight[i] *
                exp(-(a * a + b * b - 2 * a * b * rule->cosine[i]) * rule->sharpness[i]);
    double aligned = both * (1 - below_a - below_b + both);
    double crossed = fmax((below_a - both) * (below_b - both), 0);
    if (!(aligned > 0) || 2 * half * log(2 * (sqrt(aligned) + sqrt(crossed))) < NEGLIGIBLE)
        return 0;
    double larger = fmax(aligned, crossed);
    return exp(log_choices + half * log(larger) +
               log(sum_crossings(half, fmin(aligned, crossed) / larger)));
}

/* Adds `weight` times (d2/dD2 - d2/dS2) of each monomial. */
static void add_curvatures(SpnMedianMoments *moments, double weight, double sum2, double diff2)
{
    double s[SPN_HALF_ORDER + 1] = {1}, d[SPN_HALF_ORDER + 1] = {1};
    for (int i = 1; i <= SPN_HALF_ORDER; i++) {
        s[i] = s[i - 1] * sum2;
        d[i] = d[i - 1] * diff2;
    }
    for (int i = 0; i <= SPN_HALF_ORDER; i++)
        for (int j = 0; i + j <= SPN_HALF_ORDER; j++)
            moments->of[i][j] += weight * ((j ? 2 * j * (2 * j - 1) * s[i] * d[j - 1] : 0) -
                                           (i ? 2 * i * (2 * i - 1) * s[i - 1] * d[j] : 0));
}

/* Adds `width` times the derivative by the angle. x and y are independent standard Gaussians along
 * the pair's sum and difference; by symmetry one quadrant does. */
static void add_derivative(int units, double angle, double width, SpnMedianMoments *moments)
{
    int half = (units - 1) / 2;
    Orthant rule = orthant_rule(angle);
    double log_choices = gsl_sf_lnchoose(2 * half, half);
    double cosine = cos(angle / 2), sine = sin(angle / 2);
    double x_step = 0.7 / sqrt(units), y_step = 0.6 / sqrt(1 + units * sine);
    double scale = width * sin(angle) * units * units / 4 * x_step * y_step / (2 * M_PI);
    for (int i = 0; i < SUM_NODES; i++) {
        for (int j = 0; j < DIFFERENCE_NODES; j++) {
            double x = i * x_step, y = j * y_step, sum = x * cosine, diff = y * sine;
            double weight = (i ? 2 : 1) * (j ? 2 : 1) * exp(-(x * x + y * y) / 2) *
                            tie_probability(&rule, half, log_choices, sum + diff, sum - diff);
            if (weight < exp(NEGLIGIBLE))
                break;
            add_curvatures(moments, scale * weight, units * sum * sum, units * diff * diff);
        }
    }
}

bool spn_median_moments(int units, const double *angles, int count, SpnMedianMoments *moments,
                        const SpnCancel *cancel)
{
    gsl_integration_glfixed_table *nodes = gsl_integration_glfixed_table_alloc(ANGLE_NODES);
    SpnMedianMoments running;
    set_equal_medians(units, &running);
    for (int n = 0; n < count && !spn_cancelled(cancel); n++) {
        for (int i = 0; i < ANGLE_NODES; i++) {
            double angle, width;
            gsl_integration_glfixed_point(n ? angles[n - 1] : 0, angles[n], i, &angle, &width,
                                          nodes);
            add_derivative(units, angle, width, &running);
        }
        moments[n] = running;
    }
    gsl_integration_glfixed_table_free(nodes);
    return !spn_cancelled(cancel);
}
