/* Metropolis moves of single weights of one hidden unit, by multi-spin coding over the examples.
 *
 * A move changes the unit's field on every example by one step, up or down. Counted in steps, a
 * field is the integer q in the planes from `shift` up. Only a field with q = 0 or -1 can change
 * its sign, and afterwards its sign is the direction in which it moved. An example is called
 * pivotal if its field is such a one and the unit also decides the machine's output there. The
 * change of the energy is therefore
 *
 *     dE = (pivotal examples whose field moves the wrong way) - (pivotal examples that are wrong),
 *
 * a count of bits. The fields themselves are touched only when a move is accepted.
 *
 * They are kept in a Gray code, in which a step changes one plane: the lowest if q goes up from
 * even or down from odd, and otherwise a higher one. Of two steps at most one changes a higher
 * plane, unless they cancel. So accepted moves are taken in pairs, and only the second touches
 * those. */
#include "core/sim/kernels/variant.h"

enum { MAX_UNROLLED = 8 }; /* blocks */

/* What a visit knows about one vector of examples. */
typedef struct {
    Bits pivotal;
    Bits helpful[2]; /* the input with which a move up [0] or down [1] pushes the right way */
    Bits wrong;      /* which pivotal examples are wrong; within a pair, which are right */
    Bits decisive;   /* the other units leave the output to this one */
    Bits near;       /* decisive, and q was -2, -1, 0 or 1 when the pair began */
    Bits halfway;    /* the lowest plane, within a pair */
} Scratch;

G_STATIC_ASSERT(sizeof(Scratch) == SPN_VISIT_PLANES * sizeof(Bits));

/* Takes the unit's vote out of the count. It decides where one more would carry into the output. */
INLINE void withdraw_vote(const SpnUnit *unit, int v, Bits label, Scratch *scratch)
{
    Bits borrow = field_planes(unit, v)[unit->depth - 1], decisive = ~(Bits){0};
    for (int b = 0; b + 1 < unit->vote_depth; b++) {
        const Bits plane = row(unit->votes, b)[v] ^= borrow;
        borrow &= plane;
        decisive &= plane;
    }
    const Bits wanted = label ^ (row(unit->votes, unit->vote_depth - 1)[v] ^= borrow);
    scratch->decisive = decisive;
    scratch->helpful[0] = wanted;
    scratch->helpful[1] = ~wanted;
}

void VARIANT(open_visit)(SpnVisit *visit)
{
    const SpnUnit unit = visit->unit;
    const int vectors = VECTORS(unit.blocks), shift = visit->shift;
    Scratch *scratch = (Scratch *)visit->scratch;
    const Bits *labels = (const Bits *)visit->labels;
    Bits errors = {0};
    for (int v = 0; v < vectors; v++, scratch++) {
        withdraw_vote(&unit, v, labels[v], scratch);
        /* The last of an odd number of blocks lies in the lower half of a wide vector. */
        if (v >= vectors - PARTS)
            scratch->decisive &=
                ((const Bits *)(visit->ending + (VECTOR_BYTES < 64 || unit.blocks % 2)))[v % PARTS];

        /* On a pivotal example, q is odd where it is negative. */
        const Bits *planes = field_planes(&unit, v);
        Bits far = {0}, odd = planes[shift] ^ planes[unit.depth - 1];
        for (int b = shift + 1; b + 1 < unit.depth; b++) {
            far |= planes[b];
            odd ^= planes[b];
        }
        scratch->wrong = odd ^ scratch->helpful[0];
        scratch->near = scratch->decisive & ~far;
        scratch->pivotal = scratch->near & ~planes[shift];
        errors += count_bits(scratch->pivotal & scratch->wrong);
    }
    visit->pivotal_errors = total(errors);
    visit->accepted = 0;
    visit->energy_change = 0;
}

/* Where a move pushes the field towards the wrong sign. */
INLINE Bits harms(const Scratch *scratch, const Bits *inputs, size_t down, int v)
{
    return inputs[v] ^ scratch[v].helpful[down];
}

INLINE Bits harmed(const Scratch *scratch, const Bits *inputs, size_t down, int v)
{
    return scratch[v].pivotal & harms(scratch, inputs, down, v);
}

/* How many of the pivotal examples are wrong after a move. Long rows first pass through full
 * adders, which leave one vector in four to be counted (Harley and Seal), and fetch the row that
 * comes `next` meanwhile. */
INLINE int errors_after(const Scratch *s, const Bits *inputs, const Bits *next, size_t down,
                        int vectors)
{
    Bits errors = {0};
    int v = 0;
    if (vectors >= 7) {
        Bits ones = harmed(s, inputs, down, 0), fours = {0};
        Bits twos = add_pair(&ones, harmed(s, inputs, down, 1), harmed(s, inputs, down, 2));
        for (v = 3; v + 4 <= vectors; v += 4) {
            if (vectors > VECTORS(MAX_UNROLLED))
                prefetch_four(next + v - 3);
            const Bits a =
                add_pair(&ones, harmed(s, inputs, down, v), harmed(s, inputs, down, v + 1));
            const Bits b =
                add_pair(&ones, harmed(s, inputs, down, v + 2), harmed(s, inputs, down, v + 3));
            fours += count_bits(add_pair(&twos, a, b));
        }
        errors = 4 * fours + 2 * count_bits(twos) + count_bits(ones);
    }
#pragma GCC unroll 6
    for (; v < vectors; v++)
        errors += count_bits(harmed(s, inputs, down, v));
    return total(errors);
}

/* The first move of a pair. Like the second, it returns the wrong ones among the new pivotal
 * examples. */
INLINE int begin_pair(Scratch *scratch, const Bits *counters, size_t stride, const Bits *inputs,
                      size_t down, int vectors)
{
    Bits errors = {0};
#pragma GCC unroll 8
    for (int v = 0; v < vectors; v++, counters += stride) {
        Scratch *s = scratch + v;
        const Bits wrong = s->wrong;
        const Bits halfway = s->halfway = *counters ^ harms(scratch, inputs, !down, v) ^ wrong;
        const Bits pivotal = s->pivotal = s->near & ~halfway;
        errors += count_bits(pivotal & ~wrong);
    }
    return total(errors);
}

/* Flips the plane above the lowest that is set, or the sign if none is. Returns where a plane
 * between the lowest and the sign is set afterwards. */
INLINE Bits carry_up(Bits *planes, int depth, Bits lowest, Bits carrying)
{
    Bits arrived = lowest & carrying, far = {0};
#pragma GCC unroll 12
    for (int b = 1; b + 1 < depth; b++) {
        const Bits plane = planes[b] ^= arrived;
        carrying ^= arrived;
        arrived = plane & carrying;
        far |= plane;
    }
    planes[depth - 1] ^= carrying;
    return far;
}

INLINE int end_pair_at_depth(Scratch *scratch, Bits *counters, size_t stride, const Bits *inputs,
                             size_t down, int vectors, int depth)
{
    Bits errors = {0};
    for (int v = 0; v < vectors; v++, counters += stride) {
        Scratch *s = scratch + v;
        const Bits wrong = s->wrong, halfway = s->halfway, before = *counters;
        const Bits lowest = *counters = halfway ^ harms(scratch, inputs, down, v) ^ wrong;
        const Bits near = s->near =
            s->decisive & ~carry_up(counters, depth, halfway, lowest ^ before);
        const Bits pivotal = s->pivotal = near & ~lowest;
        errors += count_bits(pivotal & wrong);
    }
    return total(errors);
}

static __attribute__((noinline)) int end_pair(const SpnVisit *visit, const Bits *inputs,
                                              size_t down)
{
    Scratch *scratch = (Scratch *)visit->scratch;
    Bits *counters = (Bits *)visit->unit.fields + visit->shift;
    const int stride = visit->unit.depth, vectors = VECTORS(visit->unit.blocks);
#define UNROLLED(depth) \
    case depth:         \
        return end_pair_at_depth(scratch, counters, stride, inputs, down, vectors, depth)
    switch (stride - visit->shift) {
        UNROLLED(4);
        UNROLLED(5);
        UNROLLED(6);
        UNROLLED(7);
        UNROLLED(8);
        UNROLLED(9);
        UNROLLED(10);
        UNROLLED(11);
        UNROLLED(12);
    default:
        return end_pair_at_depth(scratch, counters, stride, inputs, down, vectors,
                                 stride - visit->shift);
    }
#undef UNROLLED
}

/* The Metropolis acceptance test: a move is made if dE <= its threshold (see draw_moves in draw.c).
 *
 * A spherical move must also stay inside the ball. A move of +-step makes |w|^2 grow by
 * 2 step (+-w_i + step/2). The bracket is `outward`, and `room` is the slack in the same unit. */
INLINE void try_moves_on(SpnVisit *visit, const SpnMoves *moves, size_t first, size_t end,
                         int vectors, bool binary)
{
    Scratch *scratch = (Scratch *)visit->scratch;
    int32_t *weights = visit->unit.weights;
    const SpnRows rows = visit->unit.inputs;
    const int32_t half_step = binary ? 1 : 1 << visit->shift;
    const int64_t first_room = visit->slack >> (visit->shift + 2);
    int64_t room = first_room;
    int errors = visit->pivotal_errors;

    for (size_t j = first; j < end; j++) {
        int32_t *weight = weights + moves->input[j];
        const Bits *inputs = row(rows, moves->input[j]);
        const Bits *next = row(rows, moves->input[MIN(j + 1, end - 1)]);
        const uint32_t down = binary ? *weight > 0 : moves->down[j];
        const int32_t sign = 1 - 2 * (int32_t)down;
        const int32_t outward = binary ? 0 : sign * *weight + half_step;
        const int32_t barred = binary ? 0 : -(outward > room); /* a mask, as a branch would stall */
        const int cost = errors_after(scratch, inputs, next, down, vectors) - errors;
        /* The Metropolis test. A move out of the ball gets a threshold that nothing passes. */
        if (G_LIKELY(cost > (moves->threshold[j] | (barred & INT32_MIN))))
            continue;

        *weight += 2 * sign * half_step;
        room -= outward;
        visit->energy_change += cost;
        errors = visit->accepted++ % 2
                     ? end_pair(visit, inputs, down)
                     : begin_pair(scratch, (Bits *)visit->unit.fields + visit->shift,
                                  visit->unit.depth, inputs, down, vectors);
    }
    visit->slack += (room - first_room) * 4 * half_step;
    visit->pivotal_errors = errors;
}

/* With constants for its last two arguments, the loop above is unrolled and has no test left. */
INLINE void try_moves_on_blocks(SpnVisit *visit, const SpnMoves *moves, int first, int end,
                                int blocks)
{
    if (visit->binary)
        try_moves_on(visit, moves, first, end, VECTORS(blocks), true);
    else
        try_moves_on(visit, moves, first, end, VECTORS(blocks), false);
}

void VARIANT(try_moves)(SpnVisit *visit, const SpnMoves *moves, int first, int end)
{
#define UNROLLED(blocks)                                       \
    case blocks:                                               \
        try_moves_on_blocks(visit, moves, first, end, blocks); \
        break
    switch (visit->unit.blocks) {
        UNROLLED(1);
        UNROLLED(2);
        UNROLLED(3);
        UNROLLED(4);
        UNROLLED(5);
        UNROLLED(6);
        UNROLLED(7);
        UNROLLED(8);
    default:
        try_moves_on_blocks(visit, moves, first, end, visit->unit.blocks);
    }
#undef UNROLLED
}

void VARIANT(flip_costs)(const SpnVisit *visit, int first, int end, int32_t *costs)
{
    const SpnUnit unit = visit->unit;
    for (int i = first; i < end; i++)
        costs[i] = errors_after((const Scratch *)visit->scratch, row(unit.inputs, i),
                                row(unit.inputs, MIN(i + 1, end - 1)), unit.weights[i] > 0,
                                VECTORS(unit.blocks)) -
                   visit->pivotal_errors;
}

int VARIANT(read_pivotal)(const SpnVisit *visit, SpnRows pivotal)
{
    const Scratch *s = (const Scratch *)visit->scratch;
    Bits size = {0}, *plus = row(pivotal, 0), *minus = row(pivotal, 1);
    for (int v = 0, vectors = VECTORS(visit->unit.blocks); v < vectors; v++, s++) {
        plus[v] = s->pivotal & ~s->helpful[0];
        minus[v] = s->pivotal & s->helpful[0];
        size += count_bits(s->pivotal);
    }
    return total(size);
}

/* Writes a move that has no partner into the planes. */
INLINE void end_lone_move(Bits *planes, int depth, int shift, Bits halfway)
{
    carry_up(planes + shift, depth - shift, halfway, ~(planes[shift] ^ halfway));
    planes[shift] = halfway;
    if (shift > 0) /* the plane below includes the parity of q */
        planes[shift - 1] = ~planes[shift - 1];
}

void VARIANT(close_visit)(SpnVisit *visit)
{
    const SpnUnit unit = visit->unit;
    const Scratch *scratch = (const Scratch *)visit->scratch;
    const int vectors = VECTORS(unit.blocks), shift = visit->shift;
    if (visit->accepted % 2)
        for (int v = 0; v < vectors; v++)
            end_lone_move(field_planes(&unit, v), unit.depth, shift, scratch[v].halfway);
    for (int v = 0; v < vectors; v++)
        add_vote(&unit, v);
}
