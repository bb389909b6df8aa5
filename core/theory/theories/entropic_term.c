#include "core/theory/theories/entropic_term.h"

static const double REACH = 7.5; /* standard deviations of the noise that matter */
static const double STRONG_FIELD = 100;
static const double WIDE_NOISE = 9; /* the variance above which add_wide_noise is the cheaper */

static SpnWeightTerm spherical(double field, double noise)
{
    double power = noise + field * field;
    double variance = 2 / (1 + sqrt(1 + 4 * power)); /* of one weight: 1 - q */
    double overlap = field * variance;
    return (SpnWeightTerm){
        .teacher = {overlap, variance * (1 + noise * variance) / (1 + overlap)},
        .mutual = {power * variance * variance, variance},
        .value = (log(variance) + noise * variance) / 2,
        .squared_variance = variance * variance,
    };
}

/* Adds, with `share`, a spin in the field h: tanh h, its square, and ln(2 cosh h) - h. */
static void add_spin(SpnWeightTerm *sum, double h, double share)
{
    double odds = exp(-2 * fabs(h));
    double minority = odds / (1 + odds);
    double mean = copysign(1 - 2 * minority, h);
    sum->teacher.value += share * mean;
    sum->teacher.deficit += share * 2 * (h > 0 ? minority : 1 - minority);
    sum->mutual.value += share * mean * mean;
    double variance = 4 * minority * (1 - minority);
    sum->mutual.deficit += share * variance;
    sum->squared_variance += share * variance * variance;
    sum->value += share * (log1p(odds) + fabs(h) - h);
}

/* Adds the same for a spin that follows the sign of h plus Gaussian noise of this `variance`: it is
 * reversed with probability Phi(-h/sqrt(variance)). The means over h of these are closed forms. */
static void add_gaussian_spin(SpnWeightTerm *sum, double h, double variance, double share)
{
    double reversed = erfc(h / sqrt(2 * variance)) / 2;
    sum->teacher.value += share * (1 - 2 * reversed);
    sum->teacher.deficit += share * 2 * reversed;
    sum->mutual.value += share;
    sum->value +=
        share * 2 * (sqrt(variance / (2 * M_PI)) * exp(-h * h / (2 * variance)) - h * reversed);
}

/* Under wide noise, only the difference between the two kinds of spin is summed. It is smooth and
 * vanishes away from h = 0, so the cost does not grow with the width. */
static void add_wide_noise(SpnWeightTerm *sum, double field, double noise)
{
    const double step = 0.5, lowest = -12, highest = 20;
    for (int i = (int)(lowest / step); i * step <= highest; i++) {
        double h = i * step;
        double share = step * exp(-pow(h - field, 2) / (2 * noise)) / sqrt(2 * M_PI * noise);
        add_spin(sum, h, share);
        add_gaussian_spin(sum, h, 1, -share);
    }
    add_gaussian_spin(sum, field, 1 + noise, 1);
}

static SpnWeightTerm binary(double field, double noise)
{
    SpnWeightTerm sum = {0};
    /* Under a noise weaker than the field, the reversed spins lie far from h = 0, but in a strong
     * field there are too few to matter. */
    if (noise > fmax(fmin(field, STRONG_FIELD), WIDE_NOISE)) {
        add_wide_noise(&sum, field, noise);
    } else if (noise > 0) {
        /* The trapezoidal rule, with a step that resolves both the Gaussian and tanh. The deficits
         * come from rare noise against the field, so the range reaches out to it. */
        double width = sqrt(noise);
        double step = 0.5 / sqrt(1 + noise);
        double lowest = -REACH - fmin(2 * width, field / width);
        for (int i = (int)(lowest / step); i * step < REACH; i++) {
            double z = i * step;
            add_spin(&sum, field + width * z, step * exp(-z * z / 2) / sqrt(2 * M_PI));
        }
    } else {
        add_spin(&sum, field, 1);
    }
    if (sum.teacher.deficit < 0.5)
        sum.teacher.value = 1 - sum.teacher.deficit;
    sum.value += field * sum.teacher.deficit - noise * sum.mutual.deficit / 2;
    return sum;
}

SpnWeightTerm spn_weight_term(SpnWeights weights, double field, double noise)
{
    return weights == SPN_BINARY ? binary(field, noise) : spherical(field, noise);
}
