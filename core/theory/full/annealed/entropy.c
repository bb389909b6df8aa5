/* Notation: rho = Delta + K R, c = 1 + (K - 1) C and d = 1 - C. */
#include "core/theory/full/annealed/entropy.h"

#include "core/theory/full/annealed/flip_counts.h"
#include "core/theory/theories/entropic_term.h"

#include <glib.h>

struct SpnFullEntropy {
    SpnWeights weights;
    int units;
    double delta_hat;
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

/* G_S = ((K - 1) ln(d - Delta^2) + ln(c - rho^2))/(2K). delta_hat is the cotangent of the unit
 * angle, and the coordinates are scaled to that angle. */
static SpnFullStudents spherical(int units, double delta_hat, const double coordinates[2])
{
    double unit_angle = atan2(1, delta_hat);
    double mean_angle = atan2(1, delta_hat + sinh(coordinates[0]) / sin(unit_angle));
    double log_spread = coordinates[1] * sin(unit_angle);
    double spread2 = exp(2 * log_spread);
    double c = units / (1 + (units - 1) * spread2), d = c * spread2;
    double others = (units - 1.0) / units;
    return (SpnFullStudents){
        .shape = {unit_angle, mean_angle, log_spread},
        .entropy = others * log(sqrt(d) * sin(unit_angle)) + log(sqrt(c) * sin(mean_angle)) / units,
        .gradient = {others * delta_hat, 1 / (units * tan(mean_angle)), others * (1 - d)},
        .overlap = others * sqrt(d) * cos(unit_angle) + sqrt(c) * cos(mean_angle) / units,
    };
}

/* The averages of spn_flip_counts_average at large K, where the student's sum, given the teacher's,
 * is Gaussian with mean Delta s_V and variance K (1 - Delta^2) at rho_hat = c_hat = 0. */
static SpnFlipAverages gaussian_averages(int units, double delta_hat, double rho_hat, double c_hat)
{
    SpnOverlap free = spn_entropic_term(SPN_BINARY, delta_hat, 0).r;
    double free_variance = spn_overlap_sine2(free);
    double variance = free_variance / (1 - 2 * c_hat * free_variance);
    double force = rho_hat + 2 * c_hat * free.value;
    double rho_deficit = free.deficit - variance * force;
    /* The shift of s_W is shared equally by its K terms, and comes mostly from those with W != V.
     */
    double shift = variance * force;
    double tilt = variance - free_variance + shift * shift;
    double flips = (units * free.deficit + free.value * tilt / free_variance - shift) / 2;
    double log_z = units * log1p(exp(-2 * delta_hat)) + log(variance / free_variance) / 2 +
                   variance * force * force / 2 - rho_hat * free.deficit - c_hat * free_variance;
    return (SpnFlipAverages){log_z, flips, rho_deficit, variance + rho_deficit * rho_deficit};
}

/* W and V are the K weights that leave one input, in student and teacher, and s_W, s_V their sums:
 *
 *     K G_S = < ln sum_W exp(delta_hat W.V + (rho_hat s_W s_V + c_hat s_W^2)/K) >_V
 *             - delta_hat ((K - 1) Delta + rho) - rho_hat rho - c_hat c,
 *
 * stationary in the three conjugates. */
static SpnFullStudents binary(const SpnFullEntropy *entropy, const double coordinates[2])
{
    int units = entropy->units;
    double delta_hat = entropy->delta_hat,
           scale = entropy->counts ? 1 : cosh(delta_hat) * cosh(delta_hat);
    double rho_hat = scale * sinh(coordinates[0]), c_hat = -scale * sinh(coordinates[1]) / 2;
    SpnFlipAverages mean = entropy->counts
                               ? spn_flip_counts_average(entropy->counts, rho_hat, c_hat)
                               : gaussian_averages(units, delta_hat, rho_hat, c_hat);

    double rho = 1 - mean.rho_deficit, excess = mean.distance2 - 2 * mean.rho_deficit; /* c - 1 */
    double deficit = delta_hat > 0 ? (2 * mean.flips - mean.rho_deficit) / (units - 1) : 1;
    double delta = 1 - deficit, c = 1 + excess, d = 1 - excess / (units - 1);
    double unit_rest = sqrt(deficit * (2 - deficit) - excess / (units - 1));
    double mean_rest = sqrt(mean.distance2 - mean.rho_deficit * mean.rho_deficit);

    /* K dS = -(K - 1) delta_hat dDelta - (delta_hat + align) drho - grow dc. */
    double others = (units - 1.0) / units;
    double by_log_c = -((delta_hat + rho_hat) * rho / 2 + c_hat * c) / units;
    double by_log_d = -others * delta_hat * delta / 2;
    return (SpnFullStudents){
        .shape = {atan2(unit_rest, delta), atan2(mean_rest, rho),
                  (log1p(-excess / (units - 1)) - log1p(excess)) / 2},
        .entropy = (mean.log_z + 2 * delta_hat * mean.flips + rho_hat * mean.rho_deficit -
                    c_hat * excess) /
                   units,
        .gradient = {others * delta_hat * unit_rest, (delta_hat + rho_hat) * mean_rest / units,
                     2 * (by_log_d * c / units - by_log_c * others * d)},
        .overlap = others * delta + rho / units,
    };
}

SpnFullStudents spn_full_entropy_students(SpnFullEntropy *entropy, double delta_hat,
                                          const double coordinates[2])
{
    if (entropy->counts && delta_hat != entropy->delta_hat)
        spn_flip_counts_set_delta_hat(entropy->counts, delta_hat);
    entropy->delta_hat = delta_hat;
    return entropy->weights == SPN_BINARY ? binary(entropy, coordinates)
                                          : spherical(entropy->units, delta_hat, coordinates);
}
