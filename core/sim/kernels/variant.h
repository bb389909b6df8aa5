/* What the files of one variant share. They are built once for each instruction set, with
 * SPN_VARIANT set to its name. */
#pragma once

#include "core/sim/kernels/vector.h"

#include <glib.h>

/* VARIANT(add_unit) is spn_add_unit_avx2, for instance. */
#define VARIANT(name) G_PASTE(spn_##name##_, SPN_VARIANT)

bool VARIANT(add_unit)(const SpnUnit *unit, const SpnCancel *cancel);
int VARIANT(count_differences)(const SpnBlock *a, const SpnBlock *b, int examples);
void VARIANT(draw_blocks)(SpnGenerator *generator, SpnBlock *blocks, size_t count);
void VARIANT(draw_moves)(SpnGenerator *generator, int fan_in, float temperature, SpnMoves *moves);
void VARIANT(open_visit)(SpnVisit *visit);
void VARIANT(try_moves)(SpnVisit *visit, const SpnMoves *moves, int first, int end);
void VARIANT(flip_costs)(const SpnVisit *visit, int first, int end, int32_t *costs);
int VARIANT(read_pivotal)(const SpnVisit *visit, SpnRows pivotal);
void VARIANT(add_terms)(const SpnTerms *terms, int columns, int32_t *sums);
void VARIANT(add_products)(SpnSigns signs, const int32_t *factors, int32_t *sums);
void VARIANT(close_visit)(SpnVisit *visit);
int VARIANT(perceptron_steps)(const SpnPerceptronPass *pass, const int *examples, int count);
bool VARIANT(soft_wall_gradient)(const SpnSoftWalls *walls, const SpnCancel *cancel);

/* The planes of vector v lie together, from the lowest. They hold floor(h/2) in two's complement,
 * Gray-coded: plane b is digit b XOR digit b + 1, and the last plane is the sign. */
INLINE Bits *field_planes(const SpnUnit *unit, int v)
{
    return (Bits *)unit->fields + (size_t)v * unit->depth;
}

/* Adds 1 to the count of votes wherever the unit's field is negative. */
INLINE void add_vote(const SpnUnit *unit, int v)
{
    Bits carry = field_planes(unit, v)[unit->depth - 1];
    for (int b = 0; b < unit->vote_depth; b++) {
        Bits *plane = row(unit->votes, b) + v;
        const Bits old = *plane;
        *plane = old ^ carry;
        carry &= old;
    }
}
