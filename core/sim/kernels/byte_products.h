/* The two matrix products of a Langevin step, on one vector of examples: the inputs x = +-1 times
 * a small integer for each input (a move), or for each example (a force). Both read the inputs
 * where the Metropolis kernel has them, so there is no second copy.
 *
 * For factors a with |a| <= SPN_MAX_BYTE_FACTOR,
 *
 *     sum x a = sum |a| - 2 D,    D = the sum of |a| over the terms with x a < 0.
 *
 * The D of eight terms fits in a byte. It is the sum of max(-a, 0), plus each a whose x is -1.
 *
 * A number for each example is held as eight vectors of bytes: byte b of vector j belongs to the
 * example at bit j of byte b. */
#pragma once

#include "core/sim/blocks.h"
#include "core/sim/kernels/vector.h"

typedef uint8_t Bytes VECTOR;
typedef int8_t SignedBytes VECTOR;
typedef uint16_t Shorts VECTOR;

enum { MAX_SUMMED_INPUTS = 2048 }; /* whose D fits in 16 bits */

/* Sums of bytes in 16 bits. Those of the low bytes are all - 256 high, modulo 2^16. */
typedef struct {
    Shorts all, high;
} ByteSums;

INLINE void add_bytes(ByteSums *sums, Bytes bytes)
{
    sums->all += (Shorts)bytes;
    sums->high += (Shorts)bytes >> 8;
}

/* The sums of byte c of each 32-bit word, counted from the least significant. */
INLINE Ints sums_of_byte(ByteSums sums, int c)
{
    const Shorts pairs[] = {sums.all - (sums.high << 8), sums.high};
    return (Ints)((Words)pairs[c % 2] >> (c / 2 * 16) & 0xffff);
}

INLINE Bytes negative_part(Bytes factors)
{
    return -factors & (Bytes)((SignedBytes)factors < 0);
}

INLINE int sum_bytes(Bytes bytes)
{
#if VECTOR_BYTES == 32
    return total((Bits)_mm256_sad_epu8((__m256i)bytes, _mm256_setzero_si256()));
#elif defined __SSE2__
    return total((Bits)_mm_sad_epu8((__m128i)bytes, _mm_setzero_si128()));
#else
    const Shorts pairs = ((Shorts)bytes & 255) + ((Shorts)bytes >> 8);
    return total((Bits)pairs * 0x0001000100010001 >> 48);
#endif
}

/* The sum of |a| over all examples of the vector. */
INLINE int sum_sizes(const Bytes factors[8])
{
    Bytes sizes = {0};
    for (int j = 0; j < 8; j++)
        sizes += negative_part(factors[j]) + negative_part(-factors[j]);
    return sum_bytes(sizes);
}

#if VECTOR_BYTES == 32

/* Four signs index a table of 16 values of D, so that one shuffle looks up 128 terms. */

INLINE Bytes look_up(Bytes table, Bits nibbles)
{
    return (Bytes)_mm256_shuffle_epi8((__m256i)table, (__m256i)((Bytes)nibbles & 15));
}

INLINE void tabulate_moves(const int8_t *moves, int count, uint8_t *tables)
{
    const __m128i entries = _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    const Bytes index = (Bytes)_mm256_broadcastsi128_si256(entries);
    const Bytes first = (Bytes)_mm256_set_m128i(_mm_set1_epi8(4), _mm_setzero_si128());
    for (size_t i = 0; i < (size_t)count; i += 8) {
        const __m256i eight = _mm256_broadcastq_epi64(_mm_loadl_epi64((const void *)(moves + i)));
        Bytes table = {0};
#pragma GCC unroll 4
        for (uint8_t j = 0; j < 4; j++) {
            const Bytes move = (Bytes)_mm256_shuffle_epi8(eight, (__m256i)(first + j));
            table += negative_part(move) + (move & (Bytes)((index & (uint8_t)(1 << j)) != 0));
        }
        *(Bytes *)(tables + 4 * i) = table;
    }
}

/* Exchanges the bits of a under mask << distance with those of b under the mask. */
INLINE void swap_bits(Bits *a, Bits *b, int distance, uint64_t mask)
{
    const Bits change = (*a >> distance ^ *b) & mask;
    *a ^= change << distance;
    *b ^= change;
}

/* Adds the D of eight inputs, of which `count` exist. Transposing squares of 4 x 4 bits brings four
 * inputs of one example into each nibble. */
INLINE void add_eight_inputs(SpnRows inputs, int v, int count, G_GNUC_UNUSED const int8_t *moves,
                             const uint8_t *tables, ByteSums sums[8])
{
    Bits x[8];
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++)
        x[i] = row(inputs, MIN(i, count - 1))[v];
#pragma GCC unroll 2
    for (Bits *four = x; four < x + 8; four += 4) {
        swap_bits(four, four + 1, 1, 0x5555555555555555);
        swap_bits(four + 2, four + 3, 1, 0x5555555555555555);
        swap_bits(four, four + 2, 2, 0x3333333333333333);
        swap_bits(four + 1, four + 3, 2, 0x3333333333333333);
    }
    const Bytes a = (Bytes)_mm256_broadcastsi128_si256(((const __m128i *)tables)[0]),
                b = (Bytes)_mm256_broadcastsi128_si256(((const __m128i *)tables)[1]);
#pragma GCC unroll 4
    for (int j = 0; j < 4; j++) {
        add_bytes(sums + j, look_up(a, x[j]) + look_up(b, x[j + 4]));
        add_bytes(sums + j + 4, look_up(a, x[j] >> 4) + look_up(b, x[j + 4] >> 4));
    }
}

INLINE Bytes interleave(Bytes a, Bytes b, bool upper)
{
    return (Bytes)(upper ? _mm256_unpackhi_epi8((__m256i)a, (__m256i)b)
                         : _mm256_unpacklo_epi8((__m256i)a, (__m256i)b));
}

/* The lower or upper eight rows of the transpose of a square of 16 x 16 bytes, in each half of the
 * vectors, by four perfect shuffles. All sixteen would not fit in the registers. */
INLINE void transpose_bytes(const Bytes square[16], bool upper, Bytes result[8])
{
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++)
        result[i] = interleave(square[i], square[i + 8], upper);
#pragma GCC unroll 3
    for (int round = 0; round < 3; round++) {
        Bytes next[8];
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++)
            next[i] = interleave(result[i / 2], result[i / 2 + 4], i % 2);
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++)
            result[i] = next[i];
    }
}

/* tables[b] serves the four examples in one nibble of byte b, and of byte b + 16. */
INLINE void tabulate_forces(const Bytes forces[4], Bytes tables[16])
{
    Bytes entries[16];
    entries[0] = negative_part(forces[0]) + negative_part(forces[1]) + negative_part(forces[2]) +
                 negative_part(forces[3]);
#pragma GCC unroll 15
    for (int signs = 1; signs < 16; signs++)
        entries[signs] = entries[signs & (signs - 1)] + forces[__builtin_ctz(signs)];
    transpose_bytes(entries, false, tables);
    transpose_bytes(entries, true, tables + 8);
}

/* Transposing the bytes of 16 inputs, of which `count` exist, gives each input a lane. */
INLINE void add_sixteen_gradients(SpnRows inputs, int v, int count, const Bytes *tables, int size,
                                  int32_t *gradient)
{
    ByteSums sums = {0};
#pragma GCC unroll 2
    for (int upper = 0; upper < 2; upper++, tables += 8) {
        Bytes square[16], x[8];
#pragma GCC unroll 16
        for (int lane = 0; lane < 16; lane++)
            square[lane] = (Bytes)row(inputs, MIN(lane % 4 * 4 + lane / 4, count - 1))[v];
        transpose_bytes(square, upper, x);
#pragma GCC unroll 8
        for (int b = 0; b < 8; b++) {
            add_bytes(&sums,
                      look_up(tables[b], (Bits)x[b]) + look_up(tables[16 + b], (Bits)x[b] >> 4));
            /* Keeps the compiler from reordering the work, which would run out of registers. */
            __asm__("" : "+x"(sums.all), "+x"(sums.high) : : "memory");
        }
    }
#pragma GCC unroll 2
    for (int c = 0; c < 4; c += 2) {
        const __m256i a = (__m256i)sums_of_byte(sums, c), b = (__m256i)sums_of_byte(sums, c + 1);
        ((Ints *)gradient)[c / 2] += size - 2 * ((Ints)_mm256_permute2x128_si256(a, b, 0x20) +
                                                 (Ints)_mm256_permute2x128_si256(a, b, 0x31));
    }
}

/* Adds the sum of x_i f over the examples to gradient[i]. */
INLINE void add_gradient(SpnRows inputs, int v, int count, const Bytes forces[8], int32_t *gradient)
{
    const int size = sum_sizes(forces);
    Bytes tables[32];
    tabulate_forces(forces, tables);
    tabulate_forces(forces + 4, tables + 16);
    int i = 0;
    for (; i + 16 <= count; i += 16)
        add_sixteen_gradients(spn_rows_from(inputs, i, 0), v, 16, tables, size, gradient + i);
    if (i < count)
        add_sixteen_gradients(spn_rows_from(inputs, i, 0), v, count - i, tables, size,
                              gradient + i);
}

#else

/* Without a shuffle of bytes, each bit of the inputs becomes a mask. */

INLINE Bytes where_negative(Bytes x, int bit, Bytes factors)
{
    const uint8_t mask = (uint8_t)(1 << bit);
    return factors & (Bytes)((x & mask) == mask);
}

INLINE void tabulate_moves(G_GNUC_UNUSED const int8_t *moves, G_GNUC_UNUSED int count,
                           G_GNUC_UNUSED uint8_t *tables)
{
}

INLINE void add_eight_inputs(SpnRows inputs, int v, int count, const int8_t *moves,
                             G_GNUC_UNUSED const uint8_t *tables, ByteSums sums[8])
{
    Bytes terms[8] = {0}, negatives = {0};
    for (int i = 0; i < count; i++) {
        const Bytes x = (Bytes)row(inputs, i)[v], move = (Bytes){0} + (uint8_t)moves[i];
        negatives += negative_part(move);
#pragma GCC unroll 8
        for (int j = 0; j < 8; j++)
            terms[j] += where_negative(x, j, move);
    }
#pragma GCC unroll 8
    for (int j = 0; j < 8; j++)
        add_bytes(sums + j, terms[j] + negatives);
}

INLINE void add_gradient(SpnRows inputs, int v, int count, const Bytes forces[8], int32_t *gradient)
{
    const int size = sum_sizes(forces);
    Bytes negatives = {0};
    for (int j = 0; j < 8; j++)
        negatives += negative_part(forces[j]);
    for (int i = 0; i < count; i++) {
        Bytes terms = negatives;
#pragma GCC unroll 8
        for (int j = 0; j < 8; j++)
            terms += where_negative((Bytes)row(inputs, i)[v], j, forces[j]);
        gradient[i] += size - 2 * sum_bytes(terms);
    }
}

#endif
