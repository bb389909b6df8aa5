#include "core/sim/blocks.h"
#include "core/base/system.h"

#include <glib.h>
#include <string.h>

enum { LARGE = 32 << 20 }; /* bytes: beyond any cache */

int spn_blocks_for(int examples)
{
    return (examples + SPN_BLOCK - 1) / SPN_BLOCK;
}

SpnBlock *spn_blocks_new(size_t count)
{
    return spn_aligned_new((count + 1) * sizeof(SpnBlock)); /* a wide vector may read one more */
}

SpnRows spn_rows_new(size_t rows, size_t blocks)
{
    /* A stride with a large power of two in it would crowd the rows into a few cache sets. */
    const size_t stride = blocks > 0 && blocks % 16 == 0 ? blocks + 2 : blocks;
    return (SpnRows){spn_blocks_new(rows * stride), stride};
}

SpnGenerator spn_generator_seeded(SpnStream *stream)
{
    SpnGenerator generator;
    for (size_t i = 0; i < G_N_ELEMENTS(generator.state); i++)
        for (int lane = 0; lane < SPN_LANES; lane += 2) {
            const uint64_t bits = spn_stream_next(stream);
            generator.state[i][lane] = (uint32_t)bits;
            generator.state[i][lane + 1] = bits >> 32;
        }
    return generator;
}

void *spn_aligned_new(size_t bytes)
{
    void *memory = aligned_alloc(SPN_CACHE_LINE, (bytes / SPN_CACHE_LINE + 1) * SPN_CACHE_LINE);
    if (!memory)
        g_error("failed to allocate %zu bytes", bytes);
    if (bytes >= LARGE)
        spn_system_prefer_large_pages(memory, bytes);
    return memory;
}

void *spn_aligned_new0(size_t bytes)
{
    return memset(spn_aligned_new(bytes), 0, bytes);
}
