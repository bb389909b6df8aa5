/* Column sums over some rows of bits, by carry-save adders. */
#include "core/sim/kernels/variant.h"

enum { DIGITS = 8 };
G_STATIC_ASSERT(SPN_MAX_TERMS < 1 << DIGITS && SPN_MAX_TERMS % 8 == 0);

INLINE Bits term_at(const SpnTerms *terms, int j, int v)
{
    Bits bits;
    __builtin_memcpy(&bits, terms->rows[j] + (size_t)v * VECTOR_WORDS, sizeof bits);
    return bits ^ spread(terms->negated[j]);
}

INLINE Bits add_four(Bits *digits, const SpnTerms *terms, int j, int v)
{
    const Bits a = add_pair(digits, term_at(terms, j, v), term_at(terms, j + 1, v));
    const Bits b = add_pair(digits, term_at(terms, j + 2, v), term_at(terms, j + 3, v));
    return add_pair(digits + 1, a, b);
}

INLINE void carry_into(Bits *digits, int first, Bits carry)
{
#pragma GCC unroll 8
    for (int b = first; b < DIGITS; b++) {
        const Bits old = digits[b];
        digits[b] = old ^ carry;
        carry &= old;
    }
}

/* Bit s of each byte gives a count that fits in that byte. */
INLINE void add_counts(const Bits *digits, int count, int32_t *sums, size_t lanes)
{
    for (int s = 0; s < 8; s++) {
        Words bytes = {0};
#pragma GCC unroll 8
        for (int b = 0; b < DIGITS; b++)
            bytes |= ((Words)digits[b] >> s & 0x01010101) << b;
#pragma GCC unroll 4
        for (int byte = 0; byte < 4; byte++)
            *(Ints *)(sums + (8 * byte + s) * lanes) += count - 2 * (Ints)(bytes >> 8 * byte & 255);
    }
}

void VARIANT(add_terms)(const SpnTerms *terms, int columns, int32_t *sums)
{
    for (int v = 0; v * 8 * VECTOR_BYTES < columns; v++) {
        Bits digits[DIGITS] = {0};
        int j = 0;
        for (; j + 8 <= terms->count; j += 8) {
            const Bits a = add_four(digits, terms, j, v), b = add_four(digits, terms, j + 4, v);
            carry_into(digits, 3, add_pair(digits + 2, a, b));
        }
        for (; j < terms->count; j++)
            carry_into(digits, 0, term_at(terms, j, v));
        add_counts(digits, terms->count, sums + (size_t)v * VECTOR_BYTES / 4,
                   spn_sum_lanes(columns));
    }
}
