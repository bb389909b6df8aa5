/* A machine with given weights, and its response to blocks of inputs. */
#pragma once

#include "core/model/machine.h"
#include "core/sim/blocks.h"

typedef enum {
    SPN_KEEP_OUTPUTS, /* enough to label or to test */
    SPN_KEEP_FIELDS   /* enough to move single weights */
} SpnKeep;

typedef struct {
    SpnMachine machine;
    const SpnKernel *kernel;
    int32_t *weights; /* borrowed */
    SpnKeep keep;
    int fan_in, depth, vote_depth;
    bool casting_vote;
    SpnRows fields; /* a row for each unit, if they are kept */
    SpnRows votes;
} SpnNetwork;

/* In bytes, with room for the response to `blocks` blocks. */
double spn_network_memory(const SpnMachine *machine, int blocks, SpnKeep keep);

SpnNetwork spn_network_make(const SpnMachine *machine, const SpnKernel *kernel, int32_t *weights,
                            int blocks, SpnKeep keep);
void spn_network_clear(SpnNetwork *network);

/* Computes the response to the blocks first <= b < end. Returns false if cancelled. */
bool spn_network_respond(SpnNetwork *network, SpnRows inputs, int first, int end,
                         const SpnCancel *cancel);

const SpnBlock *spn_network_outputs(const SpnNetwork *network);

/* Hidden unit k on the blocks first <= b < end. */
SpnUnit spn_network_unit(const SpnNetwork *network, int k, SpnRows inputs, int first, int end);
