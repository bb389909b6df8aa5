/* The processor's vector, and the operations that need its own instructions. */
#pragma once

#include "core/sim/kernels/kernel.h"

/* A file whose floats must lie in eight lanes defines EIGHT_LANES. */
#if defined SPN_WIDE && !defined EIGHT_LANES
#define VECTOR_BYTES 64
#elif defined __AVX2__
#define VECTOR_BYTES 32
#else
#define VECTOR_BYTES 16
#endif

#if defined __AVX2__
#include <immintrin.h>
#elif defined __SSE2__
#include <emmintrin.h>
#elif defined __aarch64__
#include <arm_neon.h>
#endif

#define INLINE static inline __attribute__((always_inline))
#define VECTOR __attribute__((vector_size(VECTOR_BYTES), may_alias, aligned(MIN(VECTOR_BYTES, 32))))

typedef uint64_t Bits VECTOR;
typedef uint32_t Words VECTOR;
typedef int32_t Ints VECTOR;
typedef float Floats VECTOR;

/* A wide vector holds two blocks, and so may reach one past the last. */
#define VECTORS(blocks) (((blocks) * (int)sizeof(SpnBlock) + VECTOR_BYTES - 1) / VECTOR_BYTES)
enum { PARTS = VECTORS(1), VECTOR_WORDS = VECTOR_BYTES / 8 };

INLINE Bits *row(SpnRows rows, size_t i)
{
    return (Bits *)(rows.first + i * rows.stride);
}

/* All ones if `bit` is 1, and zeros if it is 0. */
INLINE Bits spread(uint32_t bit)
{
    return (Bits)((Words){0} - bit);
}

INLINE void prefetch_four(const Bits *vectors)
{
    for (int v = 0; v < 4; v += SPN_CACHE_LINE / VECTOR_BYTES)
        __builtin_prefetch(vectors + v);
}

/* A full adder. Returns the carry. */
INLINE Bits add_pair(Bits *sum, Bits a, Bits b)
{
#if VECTOR_BYTES == 64 && defined __AVX512BW__
    enum { MAJORITY = 0xe8 };
    const Bits carry =
        (Bits)_mm512_ternarylogic_epi64((__m512i)*sum, (__m512i)a, (__m512i)b, MAJORITY);
#else
    const Bits carry = (a & b) | (*sum & (a ^ b));
#endif
    *sum ^= a ^ b;
    return carry;
}

/* The number of set bits in each lane. */
INLINE Bits count_bits(Bits bits)
{
    G_GNUC_UNUSED const uint64_t nibbles = 0x0f0f0f0f0f0f0f0f;
#if VECTOR_BYTES == 64 && defined __AVX512VPOPCNTDQ__
    return (Bits)_mm512_popcnt_epi64((__m512i)bits);
#elif VECTOR_BYTES == 32
    /* Looks up 4 + count for low nibbles and 4 - count for high ones; one instruction then takes
     * the differences and adds them. */
    const __m256i plus =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(4, 5, 5, 6, 5, 6, 6, 7, 5, 6, 6, 7, 6, 7, 7, 8));
    const __m256i minus =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(4, 3, 3, 2, 3, 2, 2, 1, 3, 2, 2, 1, 2, 1, 1, 0));
    return (Bits)_mm256_sad_epu8(_mm256_shuffle_epi8(plus, (__m256i)(bits & nibbles)),
                                 _mm256_shuffle_epi8(minus, (__m256i)(bits >> 4 & nibbles)));
#elif VECTOR_BYTES == 16 && defined __aarch64__
    return (Bits)vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8((uint8x16_t)bits))));
#else
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    bits = (bits + (bits >> 4)) & nibbles;
#if VECTOR_BYTES == 16 && defined __SSE2__
    return (Bits)_mm_sad_epu8((__m128i)bits, _mm_setzero_si128());
#else
    return bits * 0x0101010101010101 >> 56;
#endif
#endif
}

INLINE int total(Bits counts)
{
#if VECTOR_BYTES == 64 && defined __AVX512BW__
    return (int)_mm512_reduce_add_epi64((__m512i)counts);
#elif VECTOR_BYTES == 32
    const __m128i pair =
        _mm256_castsi256_si128((__m256i)counts) + _mm256_extracti128_si256((__m256i)counts, 1);
    return _mm_cvtsi128_si32(pair + _mm_unpackhi_epi64(pair, pair));
#else
    uint64_t sum = 0;
    for (int word = 0; word < VECTOR_WORDS; word++)
        sum += counts[word];
    return (int)sum;
#endif
}
