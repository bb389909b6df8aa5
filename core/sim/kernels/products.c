/* Sums of integers under rows of signs. A table holds the sums of a few factors under all their
 * signs, so that one look-up serves as many columns. */
#define EIGHT_LANES
#include "core/sim/kernels/variant.h"

#if VECTOR_BYTES == 32

/* A table of three factors fills a register, and is read for eight rows at once. */
enum { TABLES = 11 }; /* for 32 columns */

INLINE Ints tabulate(int32_t a, int32_t b, int32_t c)
{
    return a * (Ints){1, -1, 1, -1, 1, -1, 1, -1} + b * (Ints){1, 1, -1, -1, 1, 1, -1, -1} +
           c * (Ints){1, 1, 1, 1, -1, -1, -1, -1};
}

INLINE Ints look_up(const Ints *tables, Words bits)
{
    Ints sum = {0};
#pragma GCC unroll 11
    for (int t = 0; t < TABLES; t++, bits >>= 3)
        sum += (Ints)_mm256_permutevar8x32_epi32((__m256i)tables[t], (__m256i)bits);
    return sum;
}

void VARIANT(add_products)(SpnSigns signs, const int32_t *factors, int32_t *sums)
{
    const int words = (signs.columns + 63) / 64;
    Ints tables[SPN_MAX_FACTORS / 32][TABLES];
    for (int half = 0; half < 2 * words; half++, factors += 32)
        for (size_t t = 0; t < TABLES; t++)
            tables[half][t] = tabulate(factors[3 * t], factors[3 * t + 1],
                                       t + 1 < TABLES ? factors[3 * t + 2] : 0);

    for (int first = 0; first < signs.rows; first += SPN_LANES) {
        const uint64_t *rows[SPN_LANES];
        for (int lane = 0; lane < SPN_LANES; lane++)
            rows[lane] = signs.words + MIN(first + lane, signs.rows - 1) * signs.stride;
        Ints sum = {0};
        for (size_t w = 0; w < (size_t)words; w++) {
            const __m256 a = (__m256)(Bits){rows[0][w], rows[1][w], rows[4][w], rows[5][w]};
            const __m256 b = (__m256)(Bits){rows[2][w], rows[3][w], rows[6][w], rows[7][w]};
            sum +=
                look_up(tables[2 * w], (Words)_mm256_shuffle_ps(a, b, _MM_SHUFFLE(2, 0, 2, 0))) +
                look_up(tables[2 * w + 1], (Words)_mm256_shuffle_ps(a, b, _MM_SHUFFLE(3, 1, 3, 1)));
        }
        *(Ints *)(sums + first) += sum;
    }
}

#else

/* A table of eight factors, which is read a row at a time. */
static void tabulate(const int32_t *factors, int32_t table[256])
{
    table[0] = 0;
    for (int bit = 0; bit < 8; bit++) {
        for (int i = 0; i < 1 << bit; i++) {
            table[i + (1 << bit)] = table[i] - factors[bit];
            table[i] += factors[bit];
        }
    }
}

void VARIANT(add_products)(SpnSigns signs, const int32_t *factors, int32_t *sums)
{
    for (int w = 0; 64 * w < signs.columns; w++) {
        int32_t tables[8][256];
        for (int byte = 0; byte < 8; byte++, factors += 8)
            tabulate(factors, tables[byte]);
        for (int r = 0; r < signs.rows; r++) {
            const uint64_t word = signs.words[r * signs.stride + w];
            int32_t sum = 0;
#pragma GCC unroll 8
            for (int byte = 0; byte < 8; byte++)
                sum += tables[byte][word >> 8 * byte & 255];
            sums[r] += sum;
        }
    }
}

#endif
