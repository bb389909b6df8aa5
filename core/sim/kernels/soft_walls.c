/* The forces of the examples on a spherical student, when the step in the energy at h = 0 is
 * smoothed into a soft wall of width sigma. core/learners/metropolis/langevin.c integrates them.
 *
 * Let hidden unit k vote for the label y with probability p_k = 1/(1 + exp(-y h_k/sigma)), and
 * q_k = 1 - p_k; in a parity machine y goes with the first unit alone. If Q is the probability that
 * the output is then right, an example has the potential and the force
 *
 *     U   = -ln(exp(-1/T) + (1 - exp(-1/T)) Q),
 *     f_k = -sigma dU/dh_k = y p_k q_k (dQ/dp_k)/(Q + 1/(exp(1/T) - 1)).
 *
 * As sigma -> 0, exp(-U) becomes the example's Gibbs weight. |f| is at most tanh(1/(4T)).
 *
 * Floats are only added, multiplied and divided, each example on its own, and the sums over inputs
 * and examples are of integers. So every variant gives the same numbers. */
#define EIGHT_LANES
#include "core/sim/kernels/byte_products.h"
#include "core/sim/kernels/variant.h"

#include <stdlib.h>
#include <string.h>

/* A unit has a vector of fields for each bit of a 32-bit word of examples. */
enum { FIELD_VECTORS = 32, MAX_HALF = SPN_MAX_SOFT_UNITS / 2 };

static const float MAX_LOG_ODDS = 20; /* to base 2 */

INLINE void move_fields(const SpnSoftWalls *walls, int k, int v, int size, Floats *fields)
{
    const SpnRows inputs = spn_rows_from(walls->inputs, k * walls->unit_rows, 0);
    const int8_t *moves = walls->moves + k * walls->stride;
    const uint8_t *tables = walls->tables + 4 * walls->stride * k;
    const float gain = walls->gain[k];
    float keep = walls->keep[k];
    for (int first = 0; first < walls->fan_in; first += MAX_SUMMED_INPUTS, keep = 1, size = 0) {
        const size_t end = MIN(first + MAX_SUMMED_INPUTS, walls->fan_in);
        ByteSums sums[8];
#pragma GCC unroll 8
        for (int j = 0; j < 8; j++) /* an initialiser would become a slow string instruction */
            sums[j].all = sums[j].high = (Shorts){0};
        size_t i = first;
        for (; i + 8 <= end; i += 8)
            add_eight_inputs(spn_rows_from(inputs, i, 0), v, 8, moves + i, tables + 4 * i, sums);
        if (i < end)
            add_eight_inputs(spn_rows_from(inputs, i, 0), v, (int)(end - i), moves + i,
                             tables + 4 * i, sums);
#pragma GCC unroll 8
        for (int j = 0; j < 8; j++)
#pragma GCC unroll 4
            for (int c = 0; c < 4; c++)
                fields[8 * c + j] =
                    keep * fields[8 * c + j] +
                    gain * __builtin_convertvector(size - 2 * sums_of_byte(sums[j], c), Floats);
    }
}

INLINE Floats clamp(Floats x, float limit)
{
    const Floats top = (Floats){0} + limit;
#if VECTOR_BYTES == 32
    return _mm256_min_ps(_mm256_max_ps(x, -top), top);
#else
    const Ints size = (Ints)x & INT32_MAX, beyond = (Floats)size > top;
    return (Floats)((Ints)x ^ (beyond & (size ^ (Ints)top)));
#endif
}

/* 2^(x/2^23) to within 3%, by writing x into the exponent and the mantissa at once (Schraudolph,
 * Neural Comput. 11, 853, 1999). The error only ripples the shape of a wall. */
INLINE Floats power_of_two(Floats x)
{
    const int32_t one = 0x3f800000, mean_error = 480000;
    return (Floats)(__builtin_convertvector(x, Ints) + (one - mean_error));
}

/* Q is the probability of an even number of wrong units, and dQ/dp_k the product of p_j - q_j over
 * the other units. */
INLINE Floats parity_is_right(int units, const Floats *p, const Floats *q, Floats *slopes)
{
    const Floats one = (Floats){0} + 1;
    Floats even = one, odd = {0}, before = one, after = one;
#pragma GCC unroll 3
    for (int k = 0; k < units; k++) {
        const Floats next = even * p[k] + odd * q[k];
        odd = even * q[k] + odd * p[k];
        even = next;
        slopes[k] = before;
        before *= p[k] - q[k];
    }
#pragma GCC unroll 3
    for (int k = units - 1; k >= 0; k--) {
        slopes[k] *= after;
        after *= p[k] - q[k];
    }
    return even;
}

/* Q is the probability of a majority of right units, and dQ/dp_k that of a tie among the others.
 * before[k][r] is the probability that r of the units before k are right, and after[r] that the
 * units after k then complete a tie. Only counts that can still end in a tie are followed. */
INLINE Floats majority_is_right(int units, const Floats *p, const Floats *q, Floats *slopes)
{
    const int half = units / 2;
    Floats before[SPN_MAX_SOFT_UNITS][MAX_HALF + 1], after[MAX_HALF + 1], right = {0};
    before[0][0] = after[half] = (Floats){0} + 1;
#pragma GCC unroll 9
    for (int k = 0; k < units; k++) {
        if (k >= half) /* unit k casts the deciding vote */
            right += before[k][half] * p[k];
        if (k < half) {
            before[k + 1][0] = before[k][0] * q[k];
            before[k + 1][k + 1] = before[k][k] * p[k];
        }
#pragma GCC unroll 4
        for (int r = MAX(k + 1 - half, 1); r <= MIN(k, half); r++)
            before[k + 1][r] = before[k][r] * q[k] + before[k][r - 1] * p[k];
    }
#pragma GCC unroll 9
    for (int k = units - 1; k >= 0; k--) {
        const int low = MAX(k - half, 0), high = MIN(k, half);
        Floats tie = before[k][low] * after[low];
#pragma GCC unroll 4
        for (int r = low + 1; r <= high; r++)
            tie += before[k][r] * after[r];
        slopes[k] = tie;
        if (low > 0)
            after[low - 1] = after[low] * p[k];
#pragma GCC unroll 4
        for (int r = low; r < high; r++)
            after[r] = after[r] * q[k] + after[r + 1] * p[k];
        after[high] *= q[k];
    }
    return right;
}

/* The rounded forces on all units, as byte_products.h holds a number for each example. */
INLINE void find_forces_of(int units, bool parity, const SpnSoftWalls *walls, const Floats *fields,
                           Words labels, Words forces[][8])
{
    const float slope = (float)(-0x1p23 / G_LN2) / walls->width;
    const float least = walls->least, scale = walls->force_scale;
    const float rounder = 0x1.8p23F; /* adding it leaves the nearest integer in the low bits */
    for (int bit = 0; bit < FIELD_VECTORS; bit++) {
        const Words negative = labels >> bit << 31;
        Floats p[SPN_MAX_SOFT_UNITS], q[SPN_MAX_SOFT_UNITS], slopes[SPN_MAX_SOFT_UNITS];
#pragma GCC unroll 9
        for (int k = 0; k < units; k++) {
            const Words sign = parity && k > 0 ? (Words){0} : negative;
            const Floats field = (Floats)((Words)fields[k * FIELD_VECTORS + bit] ^ sign);
            const Floats odds = power_of_two(clamp(slope * field, 0x1p23F * MAX_LOG_ODDS));
            p[k] = 1 / (1 + odds);
            q[k] = odds * p[k]; /* 1 - p would lose a small q */
        }
        const Floats right =
            parity ? parity_is_right(units, p, q, slopes) : majority_is_right(units, p, q, slopes);
        const Floats factor = scale / (right + least);
#pragma GCC unroll 9
        for (int k = 0; k < units; k++) {
            const Words sign = parity && k > 0 ? (Words){0} : negative;
            const Floats force = (Floats)((Words)(p[k] * q[k] * (slopes[k] * factor)) ^ sign);
            forces[k][bit % 8] = forces[k][bit % 8] >> 8 | (Words)(force + rounder) << 24;
        }
    }
}

/* With a constant number of units, the loops above are unrolled. */
static void find_forces(const SpnSoftWalls *walls, const Floats *fields, Words labels,
                        Words forces[][8])
{
#define UNROLLED(count, is_parity)                               \
    if (walls->units == (count) && walls->parity == (is_parity)) \
    return find_forces_of(count, is_parity, walls, fields, labels, forces)
    UNROLLED(1, false);
    UNROLLED(3, false);
    UNROLLED(5, false);
    UNROLLED(7, false);
    UNROLLED(9, false);
    UNROLLED(2, true);
    UNROLLED(3, true);
#undef UNROLLED
    find_forces_of(walls->units, walls->parity, walls, fields, labels, forces);
}

/* Clears the forces of all but the first `count` examples of the vector. */
static void clear_unused(int units, int count, Words forces[][8])
{
    Bits used = {0};
    for (int word = 0; word < VECTOR_WORDS; word++, count -= 64)
        used[word] = count > 0 ? UINT64_MAX >> MAX(64 - count, 0) : 0;
    for (int k = 0; k < units; k++)
        for (int j = 0; j < 8; j++)
            forces[k][j] &= (Words)(((Bytes)(used >> j) & 1) != 0);
}

static __attribute__((noinline)) bool sweep_examples(const SpnSoftWalls *walls,
                                                     const SpnCancel *cancel)
{
    const int units = walls->units, n = walls->fan_in;
    int sizes[SPN_MAX_SOFT_UNITS];
    for (int k = 0; k < units; k++) {
        const int8_t *moves = walls->moves + k * walls->stride;
        tabulate_moves(moves, n, walls->tables + 4 * walls->stride * k);
        int size = 0;
        for (size_t i = 0; i < walls->stride; i += VECTOR_BYTES) {
            const Bytes some = *(const Bytes *)(moves + i);
            size += sum_bytes(negative_part(some) + negative_part(-some));
        }
        sizes[k] = size;
    }
    memset(walls->gradient, 0, units * walls->stride * sizeof *walls->gradient);

    Words forces[SPN_MAX_SOFT_UNITS][8];
    memset(forces, 0, units * sizeof *forces);
    for (int v = 0, left = walls->examples; left > 0; v++, left -= 8 * VECTOR_BYTES) {
        Floats *fields = (Floats *)walls->fields + (size_t)v * units * FIELD_VECTORS;
        for (int k = 0; k < units; k++) {
            if (spn_cancelled(cancel))
                return false;
            move_fields(walls, k, v, sizes[k], fields + (size_t)k * FIELD_VECTORS);
        }
        if (walls->width == 0)
            continue;
        find_forces(walls, fields, ((const Words *)walls->labels)[v], forces);
        if (left < 8 * VECTOR_BYTES)
            clear_unused(units, left, forces);
        for (int k = 0; k < units && !spn_cancelled(cancel); k++)
            add_gradient(spn_rows_from(walls->inputs, k * walls->unit_rows, 0), v, n,
                         (const Bytes *)forces[k], walls->gradient + k * walls->stride);
    }
    return !spn_cancelled(cancel);
}

/* Products of many small probabilities become subnormal numbers, which are slow on x86. They are
 * far too small to change a rounded force, so they are flushed to zero. */
bool VARIANT(soft_wall_gradient)(const SpnSoftWalls *walls, const SpnCancel *cancel)
{
#ifdef __SSE2__
    const unsigned mode = _mm_getcsr();
    _mm_setcsr(mode | _MM_FLUSH_ZERO_ON);
#endif
    const bool done = sweep_examples(walls, cancel);
#ifdef __SSE2__
    _mm_setcsr(mode);
#endif
    return done;
}
