#include "core/model/generalisation.h"

#include <glib.h>
#include <math.h>

/* z(m), the probability that m random signs sum to zero. */
static double tie_probability(int terms)
{
    if (terms % 2)
        return 0;
    double probability = 1;
    for (int m = 2; m <= terms; m += 2)
        probability *= (m - 1.0) / m;
    return probability;
}

/* The probability that two binary units at Hamming distance d disagree, for an odd fan-in m + 1:
 *
 *     e(d) = sum over even j < d of z(j) z(m - j),    z(j) = C(j, j/2)/2^j.
 *
 * This is the discrete arcsine law. Flipping one more weight changes the error, on balance, only on
 * inputs where the j weights flipped so far cancel and the rest leave the decision to the new one.
 */
static double *errors_by_distance(int fan_in)
{
    const int m = fan_in - 1;
    double *errors = g_new0(double, fan_in + 1);
    double rise = tie_probability(m);
    for (int d = 0; d < fan_in; d += 2) {
        errors[d + 1] = fmin(errors[d] + rise, 1);
        if (d < m) {
            errors[d + 2] = errors[d + 1];
            rise *= (d + 1.0) / (d + 2) * (m - d) / (m - d - 1);
        }
    }
    return errors;
}

/* For an even fan-in n the first weight counts twice. Two ordinary inputs sum to 0 half of the
 * time, and otherwise act as one that counts twice, so with d ordinary weights wrong
 *
 *     e = 2 e_{n+1}(d + 2c) - e_{n-1}(d),
 *
 * where c is 1 if the first weight is wrong too, and otherwise 0. */
double *spn_binary_unit_errors(int fan_in)
{
    const int even = fan_in % 2 == 0;
    g_autofree double *more = errors_by_distance(fan_in + even);
    g_autofree double *fewer = errors_by_distance(fan_in - even);
    double *errors = g_new0(double, 2 * ((size_t)fan_in + 1));
    for (size_t others = 0; others < (size_t)fan_in; others++) {
        errors[2 * others] = even ? 2 * more[others] - fewer[others] : more[others];
        errors[2 * others + 3] = even ? 2 * more[others + 2] - fewer[others] : more[others + 1];
    }
    return errors;
}

/* e = acos(R)/pi, the angle between the two units over pi. */
double spn_spherical_unit_error(double overlap)
{
    return acos(overlap) / G_PI;
}

/* eps_g = (1 - prod_k (1 - 2 e_k))/2, the probability that an odd number of units is wrong, where
 * unit k is wrong with probability e_k. */
static double parity_error(int units, const double *unit_errors)
{
    double odd = 0;
    for (int k = 0; k < units; k++)
        odd += unit_errors[k] * (1 - 2 * odd);
    return odd;
}

/* eps_g = 2 Prob(the student has a majority of -1, and the teacher has not), by symmetry.
 *
 * The joint distribution of their numbers of units that say -1 is built up one unit at a time. With
 * the error e_k, unit k says -1 in both machines with probability (1 - e_k)/2, and likewise in
 * neither; in a given one alone with probability e_k/2. */
static double committee_error(int units, const double *unit_errors)
{
    /* joint[s + 1][t + 1], behind a border of zeros. Row s = majority absorbs. */
    const int majority = (units + 1) / 2;
    const size_t width = majority + 1;
    g_autofree double *joint = g_new0(double, (majority + 2) * width);
    joint[width + 1] = 1;

    for (int k = 0; k < units; k++) {
        const double one = unit_errors[k] / 2;
        const double both = fmax(0.5 - one, 0), neither = both;
        for (int s = MIN(k + 1, majority); s >= 0; s--) {
            double *row = joint + (s + 1) * width;
            const double *fewer = row - width;
            const double same = s == majority ? neither + one : neither;
            const double shift = s == majority ? one + both : one;
            for (int t = MIN(k + 2, majority); t > 0; t--)
                row[t] = same * row[t] + shift * row[t - 1] + one * fewer[t] + both * fewer[t - 1];
        }
    }

    double sum = 0;
    for (int t = 1; t <= majority; t++)
        sum += joint[(majority + 1) * width + t];
    return fmin(2 * sum, 1);
}

double spn_generalisation_error(const SpnMachine *machine, const double *unit_errors)
{
    if (spn_machine_multiplies_votes(machine) || machine->hidden_units == 1)
        return parity_error(machine->hidden_units, unit_errors);

    return committee_error(machine->hidden_units, unit_errors);
}
