/* Allocating and reading blocks of examples, as kernels/kernel.h defines them. */
#pragma once

#include "core/model/random.h"
#include "core/sim/kernels/kernel.h"

/* Memory aligned to a cache line; the second clears it. Free it with free. */
void *spn_aligned_new(size_t bytes);
void *spn_aligned_new0(size_t bytes);

/* The blocks that hold this many examples. */
int spn_blocks_for(int examples);

/* Not cleared, so that memory is claimed only as it is used. Free with free. */
SpnBlock *spn_blocks_new(size_t count);
SpnRows spn_rows_new(size_t rows, size_t blocks);

/* The same rows, from row `row` and block `block` on. */
static inline SpnRows spn_rows_from(SpnRows rows, size_t row, size_t block)
{
    return (SpnRows){rows.first + row * rows.stride + block, rows.stride};
}

static inline bool spn_blocks_bit(const SpnBlock *blocks, unsigned example)
{
    return blocks[example / SPN_BLOCK].words[example % SPN_BLOCK / 64] >> example % 64 & 1;
}

/* A fast generator whose state is the next 1024 bits of the stream. */
SpnGenerator spn_generator_seeded(SpnStream *stream);
