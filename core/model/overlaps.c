#include "core/model/overlaps.h"

#include "core/model/matching.h"
#include "core/model/weights.h"

#include <glib.h>
#include <math.h>
#include <string.h>

int spn_overlaps_count(const SpnMachine *machine)
{
    const int units = machine->hidden_units;
    return spn_machine_shares_inputs(machine) ? units * units : units;
}

static double square(const SpnMachine *machine, const int32_t *unit, int n)
{
    return machine->weights == SPN_BINARY ? n : (double)spn_weights_dot(unit, unit, n);
}

/* Exactly 1 for equal weights, as the root of a rounded square is exact. */
static double cosine(const int32_t *a, const int32_t *b, int n, double product_of_squares)
{
    const double value = (double)spn_weights_dot(a, b, n) / sqrt(product_of_squares);
    return CLAMP(value, -1, 1);
}

static bool compute_matched(const SpnMachine *machine, const int32_t *student,
                            const int32_t *teacher, double *overlaps, const SpnCancel *cancel)
{
    const int units = machine->hidden_units, n = machine->inputs;
    g_autofree double *cosines = g_new(double, spn_overlaps_count(machine));
    double teacher_squares[SPN_MAX_SIMULATED_K];
    for (int k = 0; k < units; k++, student += n) {
        const double student_square = square(machine, student, n);
        for (int l = 0; l < units; l++) {
            if (spn_cancelled(cancel))
                return false;
            const int32_t *other = teacher + (size_t)l * n;
            if (k == 0)
                teacher_squares[l] = square(machine, other, n);
            cosines[k * units + l] = cosine(student, other, n, student_square * teacher_squares[l]);
        }
    }

    int student_of[SPN_MAX_SIMULATED_K];
    spn_best_matching(cosines, units, student_of);
    for (int l = 0; l < units; l++)
        memcpy(overlaps + (size_t)l * units, cosines + (size_t)student_of[l] * units,
               units * sizeof *cosines);
    return true;
}

bool spn_overlaps_compute(const SpnMachine *machine, const int32_t *student, const int32_t *teacher,
                          double *overlaps, const SpnCancel *cancel)
{
    if (spn_machine_shares_inputs(machine))
        return compute_matched(machine, student, teacher, overlaps, cancel);

    const int n = spn_machine_fan_in(machine);
    for (int k = 0; k < machine->hidden_units; k++, student += n, teacher += n)
        overlaps[k] =
            cosine(student, teacher, n, square(machine, student, n) * square(machine, teacher, n));
    return true;
}

double spn_overlaps_signed_mean(const SpnMachine *machine, const double *overlaps)
{
    const size_t stride = spn_machine_shares_inputs(machine) ? machine->hidden_units + 1 : 1;
    double sum = 0;
    for (int k = 0; k < machine->hidden_units; k++)
        sum += overlaps[k * stride];
    return sum / machine->hidden_units;
}

double spn_overlaps_mean(const SpnMachine *machine, const double *overlaps)
{
    if (!spn_machine_multiplies_votes(machine))
        return spn_overlaps_signed_mean(machine, overlaps);
    double sum = 0;
    for (int k = 0; k < machine->hidden_units; k++)
        sum += fabs(overlaps[k]);
    return sum / machine->hidden_units;
}

/* If an odd number of cosines are negative, one must stay so: the smallest. */
double spn_overlaps_between_students(const SpnMachine *machine, const double *overlaps)
{
    double smallest = 1;
    bool odd = false;
    for (int k = 0; k < machine->hidden_units && spn_machine_multiplies_votes(machine); k++) {
        smallest = fmin(smallest, fabs(overlaps[k]));
        odd ^= overlaps[k] < 0;
    }
    return spn_overlaps_mean(machine, overlaps) - (odd ? 2 * smallest / machine->hidden_units : 0);
}

int spn_overlaps_count_above(const SpnMachine *machine, const double *overlaps, double least)
{
    const size_t stride = spn_machine_shares_inputs(machine) ? machine->hidden_units + 1 : 1;
    int count = 0;
    for (int k = 0; k < machine->hidden_units; k++)
        count += (spn_machine_multiplies_votes(machine) ? fabs(overlaps[k])
                                                        : overlaps[k * stride]) > least;
    return count;
}
