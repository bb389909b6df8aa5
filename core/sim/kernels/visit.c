/* Metropolis moves on one hidden unit.
 *
 * A move changes every field by one step, up or down. Counted in steps, a field is the counter q in
 * the planes from `shift` up. Only an example with q = 0 or -1 can change its sign, and afterwards
 * its sign is the direction in which it moved. If the unit also decides the machine's output there,
 * the example is on the edge. So the cost of a move is a count of bits over the edge, and the
 * counters are touched only when a move is accepted. */
#include "core/sim/kernels/variant.h"

/* What a visit knows about one vector of examples. */
typedef struct {
    Bits edge;
    Bits wanted;   /* the sign with which the unit makes the output right */
    Bits decisive; /* the other units leave the output to this one */
    Bits odd;      /* q was odd when the visit began; every move changes that */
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
    scratch->decisive = decisive;
    scratch->wanted = label ^ (row(unit->votes, unit->vote_depth - 1)[v] ^= borrow);
}

void VARIANT(open_visit)(SpnVisit *visit)
{
    const SpnUnit unit = visit->unit;
    const int vectors = unit.blocks * PARTS;
    Bits errors = {0};
    for (int v = 0; v < vectors; v++) {
        Scratch *scratch = (Scratch *)visit->scratch + v;
        withdraw_vote(&unit, v, ((const Bits *)visit->labels)[v], scratch);
        if (v >= vectors - PARTS)
            scratch->decisive &= ((const Bits *)&visit->last_block)[v % PARTS];

        const Bits *planes = field_planes(&unit, v);
        Bits far = {0}, odd = planes[unit.depth - 1];
        for (int b = visit->shift; b + 1 < unit.depth; b++) {
            far |= planes[b];
            odd ^= planes[b];
        }
        scratch->odd = odd;
        scratch->edge = scratch->decisive & ~far;
        errors += count_bits(scratch->edge & (odd ^ scratch->wanted));
    }
    visit->edge_errors = total(errors);
    visit->accepted = 0;
    visit->energy_change = 0;
}

/* The errors on the present edge, if the weight of `inputs` went down, or else up. */
INLINE int errors_after(const Scratch *scratch, const Bits *inputs, Bits down, int vectors)
{
    Bits errors = {0};
    for (int v = 0; v < vectors; v++)
        errors += count_bits(scratch[v].edge & (inputs[v] ^ down ^ scratch[v].wanted));
    return total(errors);
}

/* Steps Gray-coded counters, in which exactly one plane changes: the lowest if q goes up from even
 * or down from odd; else (`climbs`) the one above the lowest that is set, or the sign if none is.
 * Returns where q is now neither 0 nor -1. */
INLINE Bits step_counters(Bits *planes, int depth, Bits climbs)
{
    Bits change = ~climbs, far = {0};
#pragma GCC unroll 12
    for (int b = 0; b + 1 < depth; b++) {
        const Bits plane = planes[b] ^= change;
        change = plane & climbs;
        climbs ^= change;
        far |= plane;
    }
    planes[depth - 1] ^= climbs;
    return far;
}

INLINE void try_moves_at_depth(SpnVisit *visit, const SpnMoves *moves, int depth, bool binary)
{
    const SpnUnit unit = visit->unit;
    const int vectors = unit.blocks * PARTS, count = moves->count;
    const int64_t step = 2 << visit->shift;
    Scratch *scratch = (Scratch *)visit->scratch;
    Bits *counters = (Bits *)unit.fields + visit->shift;
    int64_t slack = visit->slack;
    int accepted = visit->accepted, errors = visit->edge_errors, energy_change = 0;

    for (int j = 0; j < count; j++) {
        int32_t *weight = unit.weights + moves->input[j];
        const Bits *inputs = row(unit.inputs, moves->input[j]);
        const uint32_t down = binary ? *weight > 0 : moves->down[j];
        const int64_t change = step - 2 * step * down;
        const int64_t growth = binary ? 0 : change * (2 * (int64_t)*weight + change);
        const int allowance = !binary && growth > slack ? INT32_MIN : moves->allowance[j];
        const int cost = errors_after(scratch, inputs, spread(down), vectors) - errors;
        if (cost > allowance)
            continue;

        const Bits turn = spread((down ^ accepted) & 1), now_odd = spread(++accepted & 1);
        Bits counts = {0};
        for (int v = 0; v < vectors; v++) {
            Scratch *s = scratch + v;
            const Bits odd = s->odd;
            const Bits far =
                step_counters(counters + (size_t)v * unit.depth, depth, inputs[v] ^ turn ^ odd);
            const Bits edge = s->edge = s->decisive & ~far;
            counts += count_bits(edge & (odd ^ now_odd ^ s->wanted));
        }
        errors = total(counts);
        *weight += (int32_t)change;
        slack -= growth;
        energy_change += cost;
    }
    visit->slack = slack;
    visit->accepted = accepted;
    visit->edge_errors = errors;
    visit->energy_change += energy_change;
}

void VARIANT(try_moves)(SpnVisit *visit, const SpnMoves *moves)
{
#define UNROLLED(depth)                                     \
    case depth:                                             \
        if (visit->binary)                                  \
            try_moves_at_depth(visit, moves, depth, true);  \
        else                                                \
            try_moves_at_depth(visit, moves, depth, false); \
        break;

    const int depth = visit->unit.depth - visit->shift;
    switch (depth) {
        UNROLLED(5)
        UNROLLED(6)
        UNROLLED(7)
        UNROLLED(8)
        UNROLLED(9)
        UNROLLED(10)
        UNROLLED(11)
        UNROLLED(12)
    default:
        try_moves_at_depth(visit, moves, depth, visit->binary);
    }
}

void VARIANT(flip_costs)(const SpnVisit *visit, int first, int end, int32_t *costs)
{
    const SpnUnit unit = visit->unit;
    for (int i = first; i < end; i++)
        costs[i] = errors_after((const Scratch *)visit->scratch, row(unit.inputs, i),
                                spread(unit.weights[i] > 0), unit.blocks * PARTS) -
                   visit->edge_errors;
}

void VARIANT(close_visit)(SpnVisit *visit)
{
    const SpnUnit unit = visit->unit;
    /* The plane below the counter includes the counter's last digit, which every move flipped. */
    const bool flip_below = visit->shift > 0 && visit->accepted % 2;
    for (int v = 0; v < unit.blocks * PARTS; v++) {
        if (flip_below)
            field_planes(&unit, v)[visit->shift - 1] ^= ~(Bits){0};
        add_vote(&unit, v);
    }
}
