#include "core/model/weights.h"

#include <glib.h>
#include <gsl/gsl_randist.h>
#include <math.h>

enum {
    SPHERICAL_BITS = 18, /* resolves the version space up to the largest alpha */
    MIN_DEPTH = 2,       /* the kernel needs a plane besides the sign */
    MAX_DEPTH = 30,
    POLL_INTERVAL = 4096,
};

int spn_weights_field_depth(const SpnMachine *machine)
{
    const int depth = (int)g_bit_storage(spn_machine_fan_in(machine));
    return machine->weights == SPN_BINARY ? MAX(depth, MIN_DEPTH)
                                          : MIN(depth + SPHERICAL_BITS, MAX_DEPTH);
}

/* |h| <= sqrt(fan-in) |w| <= fan-in x scale. */
int32_t spn_weights_scale(const SpnMachine *machine)
{
    if (machine->weights == SPN_BINARY)
        return 1;
    return ((1 << spn_weights_field_depth(machine)) - 1) / spn_machine_fan_in(machine);
}

int64_t spn_weights_dot(const int32_t *a, const int32_t *b, int count)
{
    int64_t sum = 0;
    for (int i = 0; i < count; i++)
        sum += (int64_t)a[i] * b[i];
    return sum;
}

void spn_weights_from_direction(const SpnMachine *machine, const float *direction, int32_t *unit)
{
    const int n = spn_machine_fan_in(machine);
    double square = 0;
    for (int i = 0; i < n; i++)
        square += (double)direction[i] * direction[i];

    /* The mean square radius in a ball is n/(n + 2) of the largest. Rounding moves a weight by 1
     * at most, for which the scale leaves room. */
    const double length = (spn_weights_scale(machine) - 1) * sqrt((double)n * n / (n + 2));
    const double factor = square > 0 ? length / sqrt(square) : 0;
    for (int i = 0; i < n; i++) {
        const int32_t size = (int32_t)(fabsf(direction[i]) * factor) | 1;
        unit[i] = direction[i] < 0 ? -size : size;
    }
}

/* Standard Gaussians point in a uniform direction. */
static bool draw_direction(SpnStream *stream, int count, float *direction, const SpnCancel *cancel)
{
    const gsl_rng generator = spn_stream_as_gsl(stream);
    for (int i = 0; i < count; i++) {
        if (i % POLL_INTERVAL == 0 && spn_cancelled(cancel))
            return false;
        direction[i] = (float)gsl_ran_gaussian_ziggurat(&generator, 1);
    }
    return true;
}

static bool draw_binary(int count, SpnStream *stream, int32_t *weights, const SpnCancel *cancel)
{
    for (int first = 0; first < count; first += 64) {
        if (spn_cancelled(cancel))
            return false;
        uint64_t bits = spn_stream_next(stream);
        for (int i = first; i < MIN(first + 64, count); i++, bits >>= 1)
            weights[i] = bits & 1 ? -1 : 1;
    }
    return true;
}

bool spn_weights_draw(const SpnMachine *machine, SpnStream *stream, int32_t *weights,
                      const SpnCancel *cancel)
{
    if (machine->weights == SPN_BINARY)
        return draw_binary(spn_machine_weight_count(machine), stream, weights, cancel);

    const int n = spn_machine_fan_in(machine);
    g_autofree float *direction = g_new0(float, n);
    for (int k = 0; k < machine->hidden_units; k++, weights += n) {
        if (!draw_direction(stream, n, direction, cancel))
            return false;
        spn_weights_from_direction(machine, direction, weights);
    }
    return true;
}
