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

/* For an odd fan-in. Flipping one more weight changes the error, on balance, only on the inputs
 * where the d weights flipped so far cancel and the rest leave the decision to the new one. So for
 * even d the error rises by z(d) z(m - d), with m = fan-in - 1: the discrete arcsine law. */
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

/* Two plain inputs sum to 0 half of the time, and else act as one that counts twice. So a unit with
 * a casting vote errs twice as often as one with an input more, less one with an input fewer. */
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

double spn_spherical_unit_error(double overlap)
{
    return acos(overlap) / G_PI;
}

static double parity_error(int units, const double *unit_errors)
{
    double odd = 0;
    for (int k = 0; k < units; k++)
        odd += unit_errors[k] * (1 - 2 * odd);
    return odd;
}

/* Follows the joint distribution of the numbers of units that say -1 in student and teacher, one
 * unit at a time; each says so half of the time. The two are symmetric, so eps_g is
 * twice the probability that the student reaches a majority and the teacher does not. */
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
            const double stay = s == majority ? neither + one : neither;
            const double shift = s == majority ? one + both : one;
            for (int t = MIN(k + 2, majority); t > 0; t--)
                row[t] = stay * row[t] + shift * row[t - 1] + one * fewer[t] + both * fewer[t - 1];
        }
    }

    double sum = 0;
    for (int t = 1; t <= majority; t++)
        sum += joint[(majority + 1) * width + t];
    return fmin(2 * sum, 1);
}

double spn_generalisation_error(const SpnMachine *machine, const double *unit_errors)
{
    if (machine->architecture == SPN_PARITY || machine->hidden_units == 1)
        return parity_error(machine->hidden_units, unit_errors);

    return committee_error(machine->hidden_units, unit_errors);
}
