#include "core/model/random.h"

#ifndef __SIZEOF_INT128__
#define R123_USE_MULHILO64_C99 1
#endif
#include <Random123/philox.h>
#include <string.h>

SpnStream spn_stream(SpnKey key, SpnPurpose purpose, uint64_t index)
{
    return (SpnStream){.key = key, .purpose = purpose, .index = index};
}

void spn_stream_peek(const SpnStream *stream, uint64_t position, uint64_t bits[4])
{
    const philox4x64_ctr_t counter = {{position, stream->index, stream->purpose, 0}};
    const philox4x64_key_t key = {{stream->key.seed, (uint64_t)stream->key.run}};
    const philox4x64_ctr_t result = philox4x64(counter, key);
    memcpy(bits, result.v, sizeof result.v);
}

uint64_t spn_stream_next(SpnStream *stream)
{
    if (stream->drawn % 4 == 0)
        spn_stream_peek(stream, stream->drawn / 4, stream->buffer);
    return stream->buffer[stream->drawn++ % 4];
}

double spn_stream_uniform(SpnStream *stream)
{
    return ((double)(spn_stream_next(stream) >> 12) + 0.5) * 0x1p-52;
}

static unsigned long next_for_gsl(void *stream)
{
    return spn_stream_next(stream) >> 32;
}

static double uniform_for_gsl(void *stream)
{
    return spn_stream_uniform(stream);
}

gsl_rng spn_stream_as_gsl(SpnStream *stream)
{
    static const gsl_rng_type philox = {
        .name = "philox4x64",
        .max = UINT32_MAX,
        .size = sizeof(SpnStream),
        .get = next_for_gsl,
        .get_double = uniform_for_gsl,
    };
    return (gsl_rng){.type = &philox, .state = stream};
}
