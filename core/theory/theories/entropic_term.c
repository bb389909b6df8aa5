#include "core/theory/theories/entropic_term.h"

static const double REACH = 7.5; /* the range of the Gaussian average, in standard deviations */
static const double LARGE_R_HAT = 100;
static const double WIDE_Q_HAT = 9; /* above it, add_wide_gaussian is the cheaper */

/* G_S = (ln(1 - q) + (q - R^2)/(1 - q))/2 (Györgyi and Tishby 1990). With V = 1 - q, its
 * saddle-point equations R_hat = R/V and q_hat = (q - R^2)/V^2 have the solution
 *
 *     V = 2/(1 + sqrt(1 + 4 (q_hat + R_hat^2))),    G_S = (ln V + q_hat V)/2,    chi = V^2. */
static SpnEntropicTerm spherical(double r_hat, double q_hat)
{
    double mean_square = q_hat + r_hat * r_hat;
    double variance = 2 / (1 + sqrt(1 + 4 * mean_square)); /* of one weight: 1 - q */
    double overlap = r_hat * variance;
    return (SpnEntropicTerm){
        .r = {overlap, variance * (1 + q_hat * variance) / (1 + overlap)},
        .q = {mean_square * variance * variance, variance},
        .value = (log(variance) + q_hat * variance) / 2,
        .squared_variance = variance * variance,
    };
}

/* Adds, with `share`, a spin in the field h: tanh h, its square, and ln(2 cosh h) - h. */
static void add_spin(SpnEntropicTerm *sum, double h, double share)
{
    double odds = exp(-2 * fabs(h));
    double minority = odds / (1 + odds);
    double mean = copysign(1 - 2 * minority, h);
    sum->r.value += share * mean;
    sum->r.deficit += share * 2 * (h > 0 ? minority : 1 - minority);
    sum->q.value += share * mean * mean;
    double variance = 4 * minority * (1 - minority);
    sum->q.deficit += share * variance;
    sum->squared_variance += share * variance * variance;
    sum->value += share * (log1p(odds) + fabs(h) - h);
}

/* Adds the same for a spin that takes the sign of h plus a Gaussian of this `variance`. Unlike
 * those of tanh h, its Gaussian averages over h have closed forms. */
static void add_gaussian_spin(SpnEntropicTerm *sum, double h, double variance, double share)
{
    double reversed = erfc(h / sqrt(2 * variance)) / 2;
    sum->r.value += share * (1 - 2 * reversed);
    sum->r.deficit += share * 2 * reversed;
    sum->q.value += share;
    sum->value +=
        share * 2 * (sqrt(variance / (2 * M_PI)) * exp(-h * h / (2 * variance)) - h * reversed);
}

/* For large q_hat, only the difference between add_spin and add_gaussian_spin is integrated. It is
 * smooth and vanishes away from h = 0, so the cost does not grow with q_hat. */
static void add_wide_gaussian(SpnEntropicTerm *sum, double r_hat, double q_hat)
{
    const double step = 0.5, lowest = -12, highest = 20;
    for (int i = (int)(lowest / step); i * step <= highest; i++) {
        double h = i * step;
        double share = step * exp(-pow(h - r_hat, 2) / (2 * q_hat)) / sqrt(2 * M_PI * q_hat);
        add_spin(sum, h, share);
        add_gaussian_spin(sum, h, 1, -share);
    }
    add_gaussian_spin(sum, r_hat, 1 + q_hat, 1);
}

/* With h = R_hat + z sqrt(q_hat), and <.> the average over z (Seung, Sompolinsky and Tishby 1992):
 *
 *     G_S = <ln 2 cosh h> - R_hat R - q_hat (1 - q)/2,
 *     R = <tanh h>,    q = <tanh^2 h>,    chi = <(1 - tanh^2 h)^2>. */
static SpnEntropicTerm binary(double r_hat, double q_hat)
{
    SpnEntropicTerm sum = {0};
    /* If q_hat < R_hat the reversed spins lie far from h = 0, where add_wide_gaussian misses them.
     * At large R_hat they are too few to matter. */
    if (q_hat > fmax(fmin(r_hat, LARGE_R_HAT), WIDE_Q_HAT)) {
        add_wide_gaussian(&sum, r_hat, q_hat);
    } else if (q_hat > 0) {
        /* The trapezoidal rule, with a step that resolves both the Gaussian and tanh. 1 - R and
         * 1 - q come from the rare z at which h is near 0, so the range reaches out to those. */
        double width = sqrt(q_hat);
        double step = 0.5 / sqrt(1 + q_hat);
        double lowest = -REACH - fmin(2 * width, r_hat / width);
        for (int i = (int)(lowest / step); i * step < REACH; i++) {
            double z = i * step;
            add_spin(&sum, r_hat + width * z, step * exp(-z * z / 2) / sqrt(2 * M_PI));
        }
    } else {
        add_spin(&sum, r_hat, 1);
    }
    if (sum.r.deficit < 0.5)
        sum.r.value = 1 - sum.r.deficit;
    sum.value += r_hat * sum.r.deficit - q_hat * sum.q.deficit / 2;
    return sum;
}

SpnEntropicTerm spn_entropic_term(SpnWeights weights, double r_hat, double q_hat)
{
    return weights == SPN_BINARY ? binary(r_hat, q_hat) : spherical(r_hat, q_hat);
}
