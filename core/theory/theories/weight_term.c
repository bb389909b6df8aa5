#include "core/theory/theories/weight_term.h"

static const double REACH = 7.5; /* standard deviations of the noise that matter */

static SpnWeightTerm spherical(double field, double noise)
{
    double power = noise + field * field;
    double variance = 2 / (1 + sqrt(1 + 4 * power)); /* of one weight: 1 - q */
    double overlap = field * variance;
    return (SpnWeightTerm){
        .teacher = {overlap, variance * (1 + noise * variance) / (1 + overlap)},
        .mutual = {power * variance * variance, variance},
        .value = (log(variance) + noise * variance) / 2,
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
    sum->mutual.deficit += share * 4 * minority * (1 - minority);
    sum->value += share * (log1p(odds) + fabs(h) - h);
}

static SpnWeightTerm binary(double field, double noise)
{
    SpnWeightTerm sum = {0};
    if (noise > 0) {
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
