/* Notation: rho = Delta + K R, c = 1 + (K - 1) C and d = 1 - C. */
#include "core/theory/full/annealed/entropy.h"

#include "core/theory/full/annealed/flip_counts.h"
#include "core/theory/theories/entropic_term.h"

#include <glib.h>

struct SpnFullEntropy {
    SpnWeights weights;
    int units;
    double pull;
    SpnFlipCounts *counts; /* binary weights up to SPN_MAX_COUNTED_K */
};

SpnFullEntropy *spn_full_entropy_new(SpnWeights weights, int units)
{
    SpnFullEntropy *entropy = g_new(SpnFullEntropy, 1);
    bool counted = weights == SPN_BINARY && units <= SPN_MAX_COUNTED_K;
    *entropy = (SpnFullEntropy){weights, units, NAN, counted ? spn_flip_counts_new(units) : NULL};
    return entropy;
}

void spn_full_entropy_free(SpnFullEntropy *entropy)
{
    g_clear_pointer(&entropy->counts, spn_flip_counts_free);
    g_free(entropy);
}

/* S = ((K - 1) ln(d - Delta^2) + ln(c - rho^2))/(2K). The pull is the cotangent of the unit angle,
 * and the coordinates are scaled to that angle. */
static SpnStudents spherical(int units, double pull, const double coordinates[2])
{
    double unit_angle = atan2(1, pull);
    double mean_angle = atan2(1, pull + sinh(coordinates[0]) / sin(unit_angle));
    double log_spread = coordinates[1] * sin(unit_angle);
    double spread2 = exp(2 * log_spread);
    double c = units / (1 + (units - 1) * spread2), d = c * spread2;
    double others = (units - 1.0) / units;
    return (SpnStudents){
        .shape = {unit_angle, mean_angle, log_spread},
        .entropy = others * log(sqrt(d) * sin(unit_angle)) + log(sqrt(c) * sin(mean_angle)) / units,
        .gradient = {others * pull, 1 / (units * tan(mean_angle)), others * (1 - d)},
        .overlap = others * sqrt(d) * cos(unit_angle) + sqrt(c) * cos(mean_angle) / units,
    };
}

/* The averages of spn_flip_counts_average at large K, where the student's sum, given the teacher's,
 * is Gaussian with mean Delta s_V and variance K (1 - Delta^2) before the fields act on it. */
static SpnFlipAverages gaussian_averages(int units, double pull, double align, double grow)
{
    SpnOverlap free = spn_weight_term(SPN_BINARY, pull, 0).teacher;
    double free_variance = spn_overlap_sine2(free);
    double variance = free_variance / (1 - 2 * grow * free_variance);
    double force = align + 2 * grow * free.value;
    double lag = free.deficit - variance * force;
    /* Each of the K terms of the sum gives way equally, and weights at odds with V do so most. */
    double shift = variance * force;
    double tilt = variance - free_variance + shift * shift;
    double flips = (units * free.deficit + free.value * tilt / free_variance - shift) / 2;
    double log_z = units * log1p(exp(-2 * pull)) + log(variance / free_variance) / 2 +
                   variance * force * force / 2 - align * free.deficit - grow * free_variance;
    return (SpnFlipAverages){log_z, flips, lag, variance + lag * lag};
}

/* The weights W of one input have the Boltzmann factor
 * exp(pull W.V + (align s_W s_V + grow s_W^2)/K), where s is a sum over the units. */
static SpnStudents binary(const SpnFullEntropy *entropy, const double coordinates[2])
{
    int units = entropy->units;
    double pull = entropy->pull, scale = entropy->counts ? 1 : cosh(pull) * cosh(pull);
    double align = scale * sinh(coordinates[0]), grow = -scale * sinh(coordinates[1]) / 2;
    SpnFlipAverages mean = entropy->counts ? spn_flip_counts_average(entropy->counts, align, grow)
                                           : gaussian_averages(units, pull, align, grow);

    double rho = 1 - mean.lag, excess = mean.distance2 - 2 * mean.lag; /* c - 1 */
    double deficit = pull > 0 ? (2 * mean.flips - mean.lag) / (units - 1) : 1;
    double delta = 1 - deficit, c = 1 + excess, d = 1 - excess / (units - 1);
    double unit_rest = sqrt(deficit * (2 - deficit) - excess / (units - 1));
    double mean_rest = sqrt(mean.distance2 - mean.lag * mean.lag);

    /* K dS = -(K - 1) pull dDelta - (pull + align) drho - grow dc. */
    double others = (units - 1.0) / units;
    double by_log_c = -((pull + align) * rho / 2 + grow * c) / units;
    double by_log_d = -others * pull * delta / 2;
    return (SpnStudents){
        .shape = {atan2(unit_rest, delta), atan2(mean_rest, rho),
                  (log1p(-excess / (units - 1)) - log1p(excess)) / 2},
        .entropy = (mean.log_z + 2 * pull * mean.flips + align * mean.lag - grow * excess) / units,
        .gradient = {others * pull * unit_rest, (pull + align) * mean_rest / units,
                     2 * (by_log_d * c / units - by_log_c * others * d)},
        .overlap = others * delta + rho / units,
    };
}

SpnStudents spn_full_entropy_students(SpnFullEntropy *entropy, double pull,
                                      const double coordinates[2])
{
    if (entropy->counts && pull != entropy->pull)
        spn_flip_counts_set_pull(entropy->counts, pull);
    entropy->pull = pull;
    return entropy->weights == SPN_BINARY ? binary(entropy, coordinates)
                                          : spherical(entropy->units, pull, coordinates);
}
