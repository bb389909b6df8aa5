/* Random streams. Philox turns a key (seed, run) and a counter (position, index, purpose) into 256
 * bits, so streams are separate by construction and can be read in any order. */
#pragma once

#include <gsl/gsl_rng.h>
#include <stdint.h>

typedef enum {
    SPN_STREAM_TEACHER,
    SPN_STREAM_EXAMPLES, /* one stream for each input */
    SPN_STREAM_START,    /* one stream for each draw */
    SPN_STREAM_MOVES,
    SPN_STREAM_TEST_INPUTS,
    SPN_STREAM_NOISE, /* one stream for each block of labels */
    SPN_STREAM_QUERIES,
    SPN_STREAM_LANGEVIN
} SpnPurpose;

typedef struct {
    uint64_t seed;
    int run;
} SpnKey;

typedef struct {
    SpnKey key;
    SpnPurpose purpose;
    uint64_t index;
    uint64_t drawn; /* words of 64 bits */
    uint64_t buffer[4];
} SpnStream;

SpnStream spn_stream(SpnKey key, SpnPurpose purpose, uint64_t index);

/* The 256 bits at `position`, wherever the stream stands. */
void spn_stream_peek(const SpnStream *stream, uint64_t position, uint64_t bits[4]);

uint64_t spn_stream_next(SpnStream *stream);

/* Uniform on the open interval (0, 1). */
double spn_stream_uniform(SpnStream *stream);

/* The stream as GSL's distributions take it. There is nothing to free. */
gsl_rng spn_stream_as_gsl(SpnStream *stream);
