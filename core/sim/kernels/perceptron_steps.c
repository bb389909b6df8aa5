/* The inner loop of the Least Action Algorithm: see core/learners/least_action.c. */
#define EIGHT_LANES
#include "core/sim/kernels/variant.h"

#include "core/model/machine.h"
#include "core/sim/blocks.h"

#include <math.h>

typedef float Quad __attribute__((vector_size(16)));

/* A group of eight inputs, as +-1. */
INLINE const Floats *signs_of(const SpnPerceptronPass *pass, const uint64_t *inputs, size_t group)
{
    const uint8_t byte =
        ((const uint8_t *)inputs)[G_BYTE_ORDER == G_BIG_ENDIAN ? group ^ 7 : group];
    return (const Floats *)pass->signs + (size_t)byte * PARTS;
}

INLINE Floats *weights_of(const SpnPerceptronPass *pass, int unit)
{
    return (Floats *)pass->weights + (size_t)unit * pass->groups * PARTS;
}

/* Adds eight lanes in the same order whatever the vector's width. */
INLINE float add_lanes(const Floats *lanes)
{
#if VECTOR_BYTES == 32
    const Quad quad = _mm256_castps256_ps128(*lanes) + _mm256_extractf128_ps(*lanes, 1);
#else
    const Quad quad = lanes[0] + lanes[1];
#endif
    return (quad[0] + quad[2]) + (quad[1] + quad[3]);
}

INLINE void add_group(const SpnPerceptronPass *pass, const Floats *weights, const uint64_t *inputs,
                      size_t group, Floats *sums)
{
    for (int part = 0; part < PARTS; part++)
        sums[part] += weights[group * PARTS + part] * signs_of(pass, inputs, group)[part];
}

/* Three running sums, because an addition takes three cycles to deliver. */
INLINE float field(const SpnPerceptronPass *pass, int unit, const uint64_t *inputs)
{
    const Floats *weights = weights_of(pass, unit);
    Floats a[PARTS] = {0}, b[PARTS] = {0}, c[PARTS] = {0};
    int group = 0;
    for (; group + 3 <= pass->groups; group += 3) {
        add_group(pass, weights, inputs, group, a);
        add_group(pass, weights, inputs, group + 1, b);
        add_group(pass, weights, inputs, group + 2, c);
    }
    for (; group < pass->groups; group++)
        add_group(pass, weights, inputs, group, a);
    for (int part = 0; part < PARTS; part++)
        a[part] += b[part] + c[part];
    return add_lanes(a);
}

/* Moves the unit's weights along the input, or against it if `sign` is -1. */
INLINE void step_along(const SpnPerceptronPass *pass, int unit, const uint64_t *inputs, float sign)
{
    Floats *weights = weights_of(pass, unit);
    const int last = pass->groups - 1;
    const float step = sign * pass->step;
    for (int group = 0; group < last; group++)
        for (int part = 0; part < PARTS; part++)
            *weights++ += step * signs_of(pass, inputs, group)[part];
    for (int part = 0; part < PARTS; part++)
        *weights++ +=
            sign * ((const Floats *)pass->last_step)[part] * signs_of(pass, inputs, last)[part];
}

/* The unit with the smallest |h|; in a committee, among those that vote wrongly. */
INLINE int unit_nearest_zero(const SpnPerceptronPass *pass, const float *fields,
                             bool negative_label)
{
    int best = 0;
    float least = INFINITY;
    for (int k = 0; k < pass->units; k++) {
        const bool may_help = pass->parity || (fields[k] < 0) != negative_label;
        const float size = may_help ? fabsf(fields[k]) : INFINITY;
        best = size < least ? k : best;
        least = size < least ? size : least;
    }
    return best;
}

int VARIANT(perceptron_steps)(const SpnPerceptronPass *shared, const int *examples, int count)
{
    const SpnPerceptronPass pass = *shared; /* a copy that no store to the weights can alias */
    float fields[SPN_MAX_SIMULATED_K] = {0};
    int errors = 0;
    for (int j = 0; j < count; j++) {
        const uint64_t *inputs = pass.rows + examples[j] * pass.example_stride;
        const bool negative_label = spn_blocks_bit(pass.labels, examples[j]);
        int negatives = 0;
        for (int k = 0; k < pass.units; k++) {
            fields[k] = field(&pass, k, inputs + k * pass.unit_stride);
            negatives += fields[k] < 0;
        }
        if ((pass.parity ? negatives % 2 : 2 * negatives > pass.units) == negative_label)
            continue;

        const int k = unit_nearest_zero(&pass, fields, negative_label);
        step_along(&pass, k, inputs + k * pass.unit_stride, fields[k] < 0 ? 1 : -1);
        errors++;
    }
    return errors;
}
