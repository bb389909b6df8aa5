/* Random bits and proposals, eight at a time. */
#define EIGHT_LANES
#include "core/sim/kernels/variant.h"

/* One vector's share of the generator's lanes. */
typedef struct {
    Words a, b, c, d;
} Lanes;

INLINE Lanes load_lanes(const SpnGenerator *generator, int part)
{
    const Words *state = (const Words *)generator->state + part;
    const size_t stride = PARTS;
    return (Lanes){state[0], state[stride], state[2 * stride], state[3 * stride]};
}

INLINE void store_lanes(SpnGenerator *generator, int part, Lanes lanes)
{
    Words *state = (Words *)generator->state + part;
    const size_t stride = PARTS;
    state[0] = lanes.a;
    state[stride] = lanes.b;
    state[2 * stride] = lanes.c;
    state[3 * stride] = lanes.d;
}

INLINE Words rotate(Words words, int by)
{
    return words << by | words >> (32 - by);
}

/* Blackman and Vigna's xoshiro128++. */
INLINE Words next_words(Lanes *s)
{
    const Words result = rotate(s->a + s->d, 7) + s->a, shifted = s->b << 9;
    s->c ^= s->a;
    s->d ^= s->b;
    s->b ^= s->c;
    s->a ^= s->d;
    s->c ^= shifted;
    s->d = rotate(s->d, 11);
    return result;
}

/* -ln u, for the u in (0, 1] that the top 30 bits give. With u = 2^e m and m within a factor of
 * sqrt 2 of 1, four terms of ln m = 2 atanh((m - 1)/(m + 1)) reach a float's precision. */
INLINE Floats exponential(Words words)
{
    const int32_t root_half = 0x3f3504f3, mantissa_bits = 23;
    const Floats u = __builtin_convertvector((Ints)(words >> 1 | 1), Floats) * 0x1p-31F;
    const Ints e = ((Ints)u - root_half) >> mantissa_bits;
    const Floats m = (Floats)((Words)u - ((Words)e << mantissa_bits));
    const Floats s = (m - 1) / (m + 1), s2 = s * s;
    const Floats log_m = s * (2 + s2 * (2 / 3.0F + s2 * (2 / 5.0F + s2 * (2 / 7.0F))));
    return __builtin_convertvector(e, Floats) * (float)-G_LN2 - log_m;
}

void VARIANT(draw_blocks)(SpnGenerator *generator, SpnBlock *blocks, size_t count)
{
    for (int part = 0; part < PARTS; part++) {
        Lanes lanes = load_lanes(generator, part);
        for (size_t i = 0; i < count; i++)
            ((Words *)(blocks + i))[part] = next_words(&lanes);
        store_lanes(generator, part, lanes);
    }
}

/* The Metropolis acceptance rule (Metropolis et al., J. Chem. Phys. 21, 1087, 1953): a move that
 * changes the number of wrong examples by dE is accepted with probability min(1, exp(-dE/T)).
 *
 * With u uniform in (0, 1] that is u <= exp(-dE/T) or, as dE is an integer,
 *
 *     dE <= floor(-T ln u).
 *
 * The right side is the Metropolis threshold. It is drawn here, before dE is known, and
 * try_moves_on in moves.c compares the two. That needs no table of exponentials, and serves T = 0
 * as well. */
void VARIANT(draw_moves)(SpnGenerator *generator, int fan_in, float temperature, SpnMoves *moves)
{
    const int groups = (moves->count + SPN_LANES - 1) / SPN_LANES;
    for (int part = 0; part < PARTS; part++) {
        Lanes lanes = load_lanes(generator, part);
        for (int v = part; v < groups * PARTS; v += PARTS) {
            ((Words *)moves->input)[v] = next_words(&lanes);
            const Words words = next_words(&lanes);
            ((Words *)moves->down)[v] = words & 1;
            ((Ints *)moves->threshold)[v] =
                __builtin_convertvector(exponential(words) * temperature, Ints);
        }
        store_lanes(generator, part, lanes);
    }

    /* One proposal in fan_in + 1 is idle, or a hot chain would flip in step with its sweeps. */
    const uint32_t choices = fan_in + 1;
    for (int j = 0; j < groups * SPN_LANES; j++) {
        const uint32_t choice = (uint64_t)moves->input[j] * choices >> 32;
        const bool idle = choice == (uint32_t)fan_in;
        moves->input[j] = idle ? 0 : choice;
        moves->threshold[j] = idle ? INT32_MIN : moves->threshold[j];
    }
}
