#include "core/model/teacher.h"

#include <glib.h>

/* The search for a binary unit gives up after this many proposals for each of its weights. */
enum { SEARCH_SWEEPS = 50 };

/* Gram-Schmidt. Only N units can be orthogonal, so more than that form separate groups of N. */
static bool orthogonalise_spherical(const SpnMachine *machine, int32_t *weights,
                                    const SpnCancel *cancel)
{
    const int n = machine->inputs;
    g_autofree float *direction = g_new(float, n);
    for (int k = 0; k < machine->hidden_units; k++) {
        int32_t *unit = weights + (size_t)k * n;
        for (int i = 0; i < n; i++)
            direction[i] = (float)unit[i];
        for (int l = k - k % n; l < k; l++) {
            if (spn_cancelled(cancel))
                return false;
            const int32_t *other = weights + (size_t)l * n;
            const double share =
                (double)spn_weights_dot(unit, other, n) / (double)spn_weights_dot(other, other, n);
            for (int i = 0; i < n; i++)
                direction[i] -= (float)(share * other[i]);
        }
        spn_weights_from_direction(machine, direction, unit);
    }
    return true;
}

/* Flips weights of unit k whenever that does not raise the sum of its squared overlaps with the
 * units before it. An overlap has the parity of N, which sets the least possible sum. */
static bool orthogonalise_binary_unit(int32_t *weights, int n, int k, SpnStream *stream,
                                      const SpnCancel *cancel)
{
    int32_t *unit = weights + (size_t)k * n;
    int64_t overlaps[SPN_MAX_SIMULATED_K];
    int64_t excess = 0;
    for (int l = 0; l < k; l++) {
        if (spn_cancelled(cancel))
            return false;
        overlaps[l] = spn_weights_dot(unit, weights + (size_t)l * n, n);
        excess += overlaps[l] * overlaps[l] - n % 2;
    }

    for (int tries = 0; excess > 0 && tries < SEARCH_SWEEPS * n; tries++) {
        if (spn_cancelled(cancel))
            return false;
        const int32_t *column = weights + spn_stream_next(stream) % n;
        const int64_t step = -2 * (int64_t)column[(size_t)k * n];
        int64_t change = 0;
        for (int l = 0; l < k; l++)
            change += 2 * overlaps[l] * step * column[(size_t)l * n] + step * step;
        if (change > 0)
            continue;
        for (int l = 0; l < k; l++)
            overlaps[l] += step * column[(size_t)l * n];
        unit[column - weights] *= -1;
        excess += change;
    }
    return true;
}

bool spn_teacher_draw(const SpnMachine *machine, SpnKey key, int32_t *weights,
                      const SpnCancel *cancel)
{
    SpnStream stream = spn_stream(key, SPN_STREAM_TEACHER, 0);
    if (!spn_weights_draw(machine, &stream, weights, cancel))
        return false;
    if (!spn_machine_shares_inputs(machine))
        return true;
    if (machine->weights == SPN_SPHERICAL)
        return orthogonalise_spherical(machine, weights, cancel);

    for (int k = 1; k < machine->hidden_units; k++)
        if (!orthogonalise_binary_unit(weights, machine->inputs, k, &stream, cancel))
            return false;
    return true;
}
