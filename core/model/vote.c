#include "core/model/vote.h"

#include <gsl/gsl_integration.h>
#include <math.h>

static double density(double x)
{
    return exp(-x * x / 2) * (1 / sqrt(2 * G_PI));
}

/* The Gaussian tail beyond x >= 0, over the density there. This is number 5666 of Hart et al.,
 * Computer Approximations (1968). Beside erfc it saves two exponentials. */
static double mills_ratio(double x)
{
    static const double above[] = {3.52624965998911e-2, 0.700383064443688, 6.37396220353165,
                                   33.912866078383,     112.079291497871,  221.213596169931,
                                   220.206867912376};
    static const double below[] = {1.75566716318264, 16.064177579207,  86.7807322029461,
                                   296.564248779674, 637.333633378831, 793.826512519948,
                                   440.413735824752};
    double numerator = 0, denominator = 8.83883476483184e-2;
#pragma GCC unroll 7
    for (size_t i = 0; i < G_N_ELEMENTS(above); i++) {
        numerator = numerator * x + above[i];
        denominator = denominator * x + below[i];
    }
    return sqrt(2 * G_PI) * numerator / denominator;
}

/* The probability that an even number of units says -1, if unit k says +1 with probability yes_k.
 * Its derivative by yes_k is the product of yes_j - no_j over the other units. */
static double parity_chance(int units, const double *yes, const double *no, double *slopes)
{
    double even = 1, odd = 0, before = 1, after = 1;
    for (int k = 0; k < units; k++) {
        const double stays_even = even * yes[k] + odd * no[k];
        odd = odd * yes[k] + even * no[k];
        even = stays_even;
        slopes[k] *= before;
        before *= yes[k] - no[k];
    }
    for (int k = units - 1; k >= 0; k--) {
        slopes[k] *= after;
        after *= yes[k] - no[k];
    }
    return even;
}

/* From the chances that j units have voted against, to those after one more unit. */
static void add_voter(const double *counts, int most, double yes, double no, double *next)
{
    for (int j = most; j > 0; j--)
        next[j] = counts[j] * yes + counts[j - 1] * no;
    next[0] = counts[0] * yes;
}

/* The probability that a majority says +1. Its derivative by yes_k is the probability that the
 * other units, those before k and those after, are tied. */
static double majority_chance(int units, const double *yes, const double *no, double *slopes)
{
    enum { ROW = SPN_MAX_SIMULATED_K / 2 + 1 };
    const int half = units / 2;
    const size_t width = half + 1;
    double before[(SPN_MAX_SIMULATED_K + 1) * ROW], after[ROW], chance = 0;
    for (int j = 0; j <= half; j++)
        before[j] = after[j] = j == 0;
    for (int k = 0; k < units; k++)
        add_voter(before + k * width, half, yes[k], no[k], before + (k + 1) * width);
    for (int k = units - 1; k >= 0; k--) {
        double tie = 0;
        for (int j = 0; j <= half; j++)
            tie += before[k * width + j] * after[half - j];
        slopes[k] *= tie;
        add_voter(after, half, yes[k], no[k], after);
    }
    for (int j = 0; j <= half; j++)
        chance += after[j];
    return chance;
}

double spn_vote_chance(const SpnMachine *machine, const double *fields, double *slopes)
{
    double yes[SPN_MAX_SIMULATED_K], no[SPN_MAX_SIMULATED_K];
    yes[0] = 0.5;
    const int units = machine->hidden_units;
    for (int k = 0; k < units; k++)
        slopes[k] = density(fields[k]);
    for (int k = 0; k < units; k++) {
        /* Indexed, since a branch on the sign would be mispredicted. */
        const double tail = slopes[k] * mills_ratio(fabs(fields[k])), sides[] = {tail, 1 - tail};
        yes[k] = sides[fields[k] > 0];
        no[k] = sides[fields[k] <= 0];
    }
    if (units <= 1)
        return yes[0];
    return (spn_machine_multiplies_votes(machine) ? parity_chance : majority_chance)(units, yes, no,
                                                                                     slopes);
}

/* The chance is that of independent fields, plus the integral of its derivative up to the
 * correlation r. With t = r (1 - y^2) the integrand stays smooth as r nears -1/2. */
SpnTrio spn_trio_make(double correlation)
{
    SpnTrio trio = {.correlation = correlation};
    gsl_integration_glfixed_table *rule = gsl_integration_glfixed_table_alloc(SPN_TRIO_NODES);
    for (int i = 0; i < SPN_TRIO_NODES; i++) {
        double y, weight;
        gsl_integration_glfixed_point(0, 1, i, &y, &weight, rule);
        trio.nodes[i] = correlation * (1 - y * y);
        trio.weights[i] = 2 * correlation * y * weight;
    }
    gsl_integration_glfixed_table_free(rule);
    return trio;
}

/* Plackett's identity (Biometrika 41, 351, 1954): the derivative by the correlation t is minus the
 * sum over the three pairs of (their density at zero) x (the mean vote of the third unit, given
 * that). Adds `weight` times its gradient to `slopes`. */
static double derivative_at(double t, const double *u, double weight, double *slopes)
{
    const double share = t / (1 + t), spread = sqrt(1 - 2 * t * share), free = 1 - t * t;
    double sum = 0;
    for (int k = 0; k < 3; k++) {
        const int i = (k + 1) % 3, j = (k + 2) % 3;
        const double exponent = (u[i] * u[i] - 2 * t * u[i] * u[j] + u[j] * u[j]) / (2 * free);
        if (exponent > 25)
            continue;
        const double pair = exp(-exponent) / (2 * G_PI * sqrt(free));
        const double third = (u[k] - share * (u[i] + u[j])) / spread;
        const double term = -pair * erf(third / G_SQRT2);
        const double by_third = -2 * pair * density(third) / spread;
        sum += term;
        slopes[k] += weight * by_third;
        slopes[i] -= weight * (share * by_third + term * (u[i] - t * u[j]) / free);
        slopes[j] -= weight * (share * by_third + term * (u[j] - t * u[i]) / free);
    }
    return sum;
}

double spn_trio_chance(const SpnTrio *trio, const double fields[3], double slopes[3])
{
    double chance = spn_vote_chance(&(SpnMachine){.hidden_units = 3}, fields, slopes);
    for (int i = 0; i < SPN_TRIO_NODES; i++)
        chance +=
            trio->weights[i] * derivative_at(trio->nodes[i], fields, trio->weights[i], slopes);
    return chance;
}

double spn_trio_by_correlation(const SpnTrio *trio, const double fields[3])
{
    return derivative_at(trio->correlation, fields, 0, (double[3]){0});
}
