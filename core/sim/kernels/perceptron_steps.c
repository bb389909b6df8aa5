/* The loop of perceptron steps over single examples. */
#define EIGHT_LANES
#include "core/sim/kernels/variant.h"

#include "core/model/machine.h"

#include <math.h>

typedef float Quad __attribute__((vector_size(16)));

INLINE const Floats *signs_of(const SpnDrill *drill, uint8_t byte)
{
    return (const Floats *)drill->signs + (size_t)byte * PARTS;
}

INLINE Floats *weights_of(const SpnDrill *drill, int unit)
{
    return (Floats *)drill->weights + (size_t)unit * drill->groups * PARTS;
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

INLINE void add_group(const SpnDrill *drill, const Floats *weights, const uint8_t *inputs,
                      size_t group, Floats *sums)
{
    for (int part = 0; part < PARTS; part++)
        sums[part] += weights[group * PARTS + part] * signs_of(drill, inputs[group])[part];
}

/* Three running sums, because an addition takes three cycles to deliver. */
INLINE float field(const SpnDrill *drill, int unit, const uint8_t *inputs)
{
    const Floats *weights = weights_of(drill, unit);
    Floats a[PARTS] = {0}, b[PARTS] = {0}, c[PARTS] = {0};
    int group = 0;
    for (; group + 3 <= drill->groups; group += 3) {
        add_group(drill, weights, inputs, group, a);
        add_group(drill, weights, inputs, group + 1, b);
        add_group(drill, weights, inputs, group + 2, c);
    }
    for (; group < drill->groups; group++)
        add_group(drill, weights, inputs, group, a);
    for (int part = 0; part < PARTS; part++)
        a[part] += b[part] + c[part];
    return add_lanes(a);
}

/* Moves the unit's weights along the input, or against it if `sign` is -1. */
INLINE void push(const SpnDrill *drill, int unit, const uint8_t *inputs, float sign)
{
    Floats *weights = weights_of(drill, unit);
    const int last = drill->groups - 1;
    const float step = sign * drill->step;
    for (int group = 0; group < last; group++)
        for (int part = 0; part < PARTS; part++)
            *weights++ += step * signs_of(drill, inputs[group])[part];
    for (int part = 0; part < PARTS; part++)
        *weights++ +=
            sign * ((const Floats *)drill->last_step)[part] * signs_of(drill, inputs[last])[part];
}

/* The unit nearest to changing its mind; in a committee, among those that vote wrongly. */
INLINE int least_sure(const SpnDrill *drill, const float *fields, bool negative_label)
{
    int best = 0;
    float least = INFINITY;
    for (int k = 0; k < drill->units; k++) {
        const bool may_help = drill->parity || (fields[k] < 0) != negative_label;
        const float size = may_help ? fabsf(fields[k]) : INFINITY;
        best = size < least ? k : best;
        least = size < least ? size : least;
    }
    return best;
}

int VARIANT(teach)(const SpnDrill *shared, const int *examples, int count)
{
    const SpnDrill drill = *shared; /* a copy that no store to the weights can alias */
    float fields[SPN_MAX_SIMULATED_K] = {0};
    int errors = 0;
    for (int j = 0; j < count; j++) {
        const uint8_t *record = drill.records + examples[j] * drill.record_size;
        const uint8_t *inputs = record + 1;
        const bool negative_label = record[0];
        int negatives = 0;
        for (int k = 0; k < drill.units; k++) {
            fields[k] = field(&drill, k, inputs + k * drill.unit_stride);
            negatives += fields[k] < 0;
        }
        if ((drill.parity ? negatives % 2 : 2 * negatives > drill.units) == negative_label)
            continue;

        const int k = least_sure(&drill, fields, negative_label);
        push(&drill, k, inputs + k * drill.unit_stride, fields[k] < 0 ? 1 : -1);
        errors++;
    }
    return errors;
}
