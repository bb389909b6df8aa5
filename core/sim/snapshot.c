#include "core/sim/snapshot.h"

#include "core/model/matching.h"
#include "core/model/weights.h"

#include <math.h>

enum { MOST_CODES = 200000 };

int spn_snapshot_shown(const SpnMachine *machine, int snapshots)
{
    const int room = MIN(SPN_SNAPSHOT_MOST, MOST_CODES / snapshots) / machine->hidden_units;
    return CLAMP(room, 1, spn_machine_fan_in(machine));
}

/* A code is the input's sign, and a digit from 1 to 9 for each of the two weights. */
SpnSnapshotWeight spn_snapshot_weight(float code)
{
    const int digits = abs((int)code);
    return (SpnSnapshotWeight){code < 0 ? -1 : 1, digits / 10 - 5, digits % 10 - 5};
}

static int level_of(const SpnMachine *machine, int32_t weight)
{
    const double size = machine->weights == SPN_BINARY
                            ? SPN_SNAPSHOT_LEVELS
                            : ceil(2.5 * abs(weight) / spn_weights_scale(machine));
    return (int)copysign(CLAMP(size, 1, SPN_SNAPSHOT_LEVELS), weight);
}

static void align_with_teacher(const SpnMachine *machine, const int32_t *teacher,
                               const int32_t *student, int *order, int *signs)
{
    const int units = machine->hidden_units;
    const size_t n = spn_machine_fan_in(machine);
    int turned = 0, weakest = 0;
    double least = INFINITY;
    for (int k = 0; k < units; k++) {
        const double overlap =
            spn_machine_multiplies_votes(machine)
                ? (double)spn_weights_dot(teacher + k * n, student + k * n, (int)n)
                : 1;
        order[k] = k;
        signs[k] = overlap < 0 ? -1 : 1;
        turned += overlap < 0;
        weakest = fabs(overlap) < least ? k : weakest;
        least = fmin(least, fabs(overlap));
    }
    signs[weakest] *= turned % 2 ? -1 : 1;
    if (!spn_machine_shares_inputs(machine))
        return;
    g_autofree double *scores = g_new(double, (size_t)units *units);
    for (int pair = 0; pair < units * units; pair++)
        scores[pair] =
            (double)spn_weights_dot(student + pair / units * n, teacher + pair % units * n, (int)n);
    spn_best_matching(scores, units, order);
}

void spn_snapshot_take(const SpnMachine *machine, const int32_t *teacher, const int32_t *student,
                       SpnStream inputs, int shown, float *snapshot)
{
    const int units = machine->hidden_units, n = spn_machine_fan_in(machine);
    int order[SPN_MAX_SIMULATED_K] = {0}, signs[SPN_MAX_SIMULATED_K] = {0};
    align_with_teacher(machine, teacher, student, order, signs);
    float *votes = snapshot + (size_t)units * shown;
    const SpnStream first = inputs;
    for (int k = 0; k < units; k++, teacher += n) {
        const int32_t *own = student + (size_t)order[k] * n;
        inputs = spn_machine_shares_inputs(machine) ? first : inputs;
        int64_t fields[2] = {0};
        uint64_t bits = 0;
        for (int i = 0; i < n; i++, bits >>= 1) {
            bits = i % 64 ? bits : spn_stream_next(&inputs);
            const int input = bits & 1 ? -1 : 1;
            const int64_t term = i == 0 && spn_machine_has_ties(machine) ? 2 * input : input;
            fields[0] += term * teacher[i];
            fields[1] += term * own[i] * signs[k];
            if (i < shown)
                *snapshot++ = (float)(input * (10 * level_of(machine, teacher[i]) +
                                               signs[k] * level_of(machine, own[i]) + 55));
        }
        votes[k] = fields[0] < 0 ? -1 : 1;
        votes[units + k] = fields[1] < 0 ? -1 : 1;
    }
}
