/* The vector loops of the simulation, built once for each instruction set. They work on integers,
 * or on floats in eight fixed lanes, so every variant gives the same numbers.
 *
 * They use multi-spin coding (Jacobs and Rebbi, J. Comput. Phys. 41, 203, 1981) across the
 * examples: a block holds one bit of each of 256 examples, and a set bit means -1. A number for
 * each example, such as a unit's field h = w.x, takes one block for each of its binary digits. Such
 * a block is called a plane. One logical instruction then works on 256 examples at once. */
#pragma once

#include "core/base/cancel.h"

#include <glib.h>
#include <stddef.h>
#include <stdint.h>

enum {
    SPN_BLOCK = 256,          /* examples in a block */
    SPN_CACHE_LINE = 64,      /* bytes */
    SPN_LANES = 8,            /* of the random generator and of float sums */
    SPN_MAX_TERMS = 248,      /* rows that are added at once */
    SPN_MAX_FACTORS = 512,    /* columns that are multiplied at once */
    SPN_MAX_MOVES = 256,      /* proposals in a batch */
    SPN_MAX_BYTE_FACTOR = 31, /* the size of a move or a force in a Langevin step */
    SPN_MAX_SOFT_UNITS = 63,  /* in such a step, where a committee costs K^2 for each example */
    SPN_VISIT_PLANES = 7      /* scratch blocks that a visit needs for each block of examples */
};

typedef struct {
    _Alignas(32) uint64_t words[SPN_BLOCK / 64];
} SpnBlock;

/* Row i is the blocks from first + i x stride on. */
typedef struct {
    SpnBlock *first;
    size_t stride;
} SpnRows;

/* One hidden unit on some blocks of examples. */
typedef struct {
    int32_t *weights;
    int fan_in;
    bool casting_vote; /* the first weight counts twice, which breaks ties */
    int blocks;
    SpnRows inputs;   /* a row for each weight */
    SpnBlock *fields; /* floor(h/2), in `depth` planes a block; their order is the kernel's own */
    int depth;
    SpnRows votes; /* counts the machine's units that say -1; the last plane is its output */
    int vote_depth;
} SpnUnit;

/* xoshiro128++ in eight lanes, for where Philox would cost more than the work that it feeds. */
typedef struct {
    _Alignas(32) uint32_t state[4][SPN_LANES];
} SpnGenerator;

/* Proposals, for whichever unit is being visited. */
typedef struct {
    _Alignas(32) uint32_t input[SPN_MAX_MOVES];
    _Alignas(32) uint32_t down[SPN_MAX_MOVES]; /* 1 lowers a spherical weight, 0 raises it */
    _Alignas(32)
        int32_t threshold[SPN_MAX_MOVES]; /* the Metropolis threshold: the largest accepted dE */
    int count;
} SpnMoves;

/* A visit is the part of a sweep that is spent on one hidden unit. During it, weights move by
 * +-2^(shift + 1). */
typedef struct {
    /* Masks of the examples in use: in the block before the last, the last, and the next. */
    SpnBlock ending[3];
    SpnUnit unit;
    const SpnBlock *labels;
    SpnBlock *scratch;
    int64_t slack; /* how much |w|^2 may still grow */
    int shift;
    bool binary; /* a move flips the weight */

    /* Set by the kernel. */
    int accepted;
    int energy_change;
    int pivotal_errors; /* wrong examples among the pivotal ones: see moves.c */
} SpnVisit;

/* What a pass of the Least Action Algorithm works on. */
typedef struct {
    int units;
    bool parity;
    int groups;             /* of SPN_LANES weights in a unit; the last is padded with zeros */
    float *weights;         /* [unit][group][lane] */
    const float *last_step; /* [lane]: the learning step, or 0 for the padding */
    float step;
    const float *signs; /* [byte][lane]: the bits of each byte as +-1 */
    const SpnBlock *labels;
    const uint64_t *rows;               /* the inputs, example by example */
    size_t example_stride, unit_stride; /* in words; the second is 0 if the units share inputs */
} SpnPerceptronPass;

/* The examples of a Langevin step, and the student's fields on them: see soft_walls.c. */
typedef struct {
    int units, fan_in, examples;
    bool parity;
    SpnRows inputs;
    size_t unit_rows; /* from the inputs of one unit to those of the next; 0 if they share them */
    const SpnBlock *labels;
    float *fields; /* units x SPN_BLOCK for each block; their order is the kernel's own */

    /* Each unit has `stride` entries in these: its fan-in, padded to a multiple of 32. */
    size_t stride;
    int8_t *moves;     /* with zeros as padding */
    uint8_t *tables;   /* scratch, of four bytes an entry */
    int32_t *gradient; /* what it leaves in the padding has no meaning */

    /* A field h becomes keep h + gain (moves . x). */
    float keep[SPN_MAX_SOFT_UNITS], gain[SPN_MAX_SOFT_UNITS];
    float width;       /* sigma; 0 only moves the fields */
    float least;       /* 1/(exp(1/T) - 1) */
    float force_scale; /* forces are multiplied by this, and rounded */
} SpnSoftWalls;

/* Rows of signs, each of which can be read 64 bytes past its end. */
typedef struct {
    const uint64_t *rows[SPN_MAX_TERMS];
    uint32_t negated[SPN_MAX_TERMS];
    int count;
} SpnTerms;

/* Rows of bits, in which a set bit means -1. */
typedef struct {
    const uint64_t *words;
    size_t stride;
    int rows, columns;
} SpnSigns;

/* Column sums lie in 32 rows of so many lanes, in the order in which a vector yields them. */
static inline size_t spn_sum_lanes(int columns)
{
    return (size_t)(columns + 511) / 512 * 16;
}

static inline size_t spn_sum_place(size_t lanes, uint32_t column)
{
    return column % 32 * lanes + (column / 32 ^ (G_BYTE_ORDER == G_BIG_ENDIAN));
}

typedef struct {
    const char *name;
    int step; /* blocks in a vector: what it writes to must hold a multiple of them */

    /* Computes the unit's fields and adds its vote. Returns false if cancelled. */
    bool (*add_unit)(const SpnUnit *unit, const SpnCancel *cancel);
    int (*count_differences)(const SpnBlock *a, const SpnBlock *b, int examples);
    void (*draw_blocks)(SpnGenerator *generator, SpnBlock *blocks, size_t count);

    /* Fills in moves->count proposals. One in fan_in + 1 is idle: its threshold is INT32_MIN. */
    void (*draw_moves)(SpnGenerator *generator, int fan_in, float temperature, SpnMoves *moves);

    /* The votes lack the unit's own from open_visit to close_visit. */
    void (*open_visit)(SpnVisit *visit);
    void (*try_moves)(SpnVisit *visit, const SpnMoves *moves, int first, int end);
    /* The rise in energy if binary weight i were flipped, at costs[i], for first <= i < end. */
    void (*flip_costs)(const SpnVisit *visit, int first, int end, int32_t *costs);
    /* Writes two rows: the pivotal examples on which the unit should say +1, and those on which it
     * should say -1. Returns their number. */
    int (*read_pivotal)(const SpnVisit *visit, SpnRows pivotal);
    void (*close_visit)(SpnVisit *visit);

    /* Adds the sum of each column to `sums`, at spn_sum_place. */
    void (*add_terms)(const SpnTerms *terms, int columns, int32_t *sums);
    /* Adds to sums[r] the factors under the signs of row r. There are zeros after the last factor,
     * up to SPN_MAX_FACTORS, and the sums are aligned and padded to SPN_LANES. */
    void (*add_products)(SpnSigns signs, const int32_t *factors, int32_t *sums);

    /* Presents the listed examples in turn, and returns how many were wrong. */
    int (*perceptron_steps)(const SpnPerceptronPass *pass, const int *examples, int count);

    /* Moves the fields, and then sets the gradient to the sum of force x input over the examples.
     * Returns false if cancelled. */
    bool (*soft_wall_gradient)(const SpnSoftWalls *walls, const SpnCancel *cancel);
} SpnKernel;

/* The blocks to allocate so that the kernel can write to `blocks` of them. */
static inline int spn_kernel_room(const SpnKernel *kernel, int blocks)
{
    return blocks + blocks % kernel->step;
}

/* The variants that this processor can run, from the narrowest; NULL past the last. */
const SpnKernel *spn_kernel_available(int index);

/* The variant that the environment variable SPINODAL_KERNEL names, or else the fastest for so many
 * examples. "wide" names that of 512 bits without its instructions, which is only for tests. */
const SpnKernel *spn_kernel_choose(int examples);
