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

/* Flipping one more weight changes the error, on balance, only on the inputs where the d weights
 * flipped so far cancel and the rest leave the decision to the new one. So for even d the error
 * rises by z(d) z(m - d), with m the fan-in rounded down to even: the discrete arcsine law. */
void spn_binary_unit_errors(int fan_in, double *errors)
{
    const int m = fan_in - fan_in % 2;
    double rise = tie_probability(m);
    errors[0] = 0;
    for (int d = 0; d < fan_in; d++) {
        errors[d + 1] = errors[d];
        if (d % 2 == 0) {
            errors[d + 1] = fmin(errors[d] + rise, 1);
            rise *= (d + 1.0) / (d + 2) * (m - d) / (m - d - 1);
        }
    }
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
 * unit at a time; each says so with probability `negative`. The two are symmetric, so eps_g is
 * twice the probability that the student reaches a majority and the teacher does not. */
static double committee_error(int units, const double *unit_errors, double negative)
{
    /* joint[s + 1][t + 1], behind a border of zeros. Row s = majority absorbs. */
    const int majority = (units + 1) / 2;
    const size_t width = majority + 1;
    g_autofree double *joint = g_new0(double, (majority + 2) * width);
    joint[width + 1] = 1;

    for (int k = 0; k < units; k++) {
        const double one = unit_errors[k] / 2;
        const double both = fmax(negative - one, 0), neither = fmax(1 - negative - one, 0);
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

    /* sign(0) = +1 makes a binary unit with an even fan-in lean to +1. */
    const double ties =
        machine->weights == SPN_BINARY ? tie_probability(spn_machine_fan_in(machine)) : 0;
    return committee_error(machine->hidden_units, unit_errors, (1 - ties) / 2);
}
