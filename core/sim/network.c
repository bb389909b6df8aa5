#include "core/sim/network.h"

#include "core/model/weights.h"

#include <glib.h>
#include <string.h>

enum { TILE = 64 }; /* blocks that are computed together */

/* A parity machine counts its votes modulo 2. A committee's count starts so high that a majority
 * carries into the last plane. */
static int vote_depth(const SpnMachine *machine)
{
    return spn_machine_multiplies_votes(machine) ? 1 : (int)g_bit_storage(machine->hidden_units);
}

static int initial_votes(const SpnMachine *machine)
{
    if (spn_machine_multiplies_votes(machine))
        return 0;
    return (1 << (vote_depth(machine) - 1)) - (machine->hidden_units + 1) / 2;
}

double spn_network_memory(const SpnMachine *machine, int blocks, SpnKeep keep)
{
    const double fields =
        keep == SPN_KEEP_FIELDS ? (double)machine->hidden_units * blocks : MIN(blocks, TILE);
    return (fields * spn_weights_field_depth(machine) + (double)blocks * vote_depth(machine)) *
           sizeof(SpnBlock);
}

SpnNetwork spn_network_make(const SpnMachine *machine, const SpnKernel *kernel, int32_t *weights,
                            int blocks, SpnKeep keep)
{
    const size_t depth = spn_weights_field_depth(machine);
    blocks = spn_kernel_room(kernel, blocks);
    return (SpnNetwork){
        .machine = *machine,
        .kernel = kernel,
        .weights = weights,
        .keep = keep,
        .fan_in = spn_machine_fan_in(machine),
        .casting_vote = spn_machine_has_ties(machine),
        .depth = (int)depth,
        .vote_depth = vote_depth(machine),
        .fields = keep == SPN_KEEP_FIELDS ? spn_rows_new(machine->hidden_units, blocks * depth)
                                          : spn_rows_new(1, MIN(blocks, TILE) * depth),
        .votes = spn_rows_new(vote_depth(machine), blocks),
    };
}

void spn_network_clear(SpnNetwork *network)
{
    free(network->fields.first);
    free(network->votes.first);
}

SpnUnit spn_network_unit(const SpnNetwork *network, int k, SpnRows inputs, int first, int end)
{
    const size_t first_weight = (size_t)k * network->fan_in;
    const size_t first_input = spn_machine_shares_inputs(&network->machine) ? 0 : first_weight;
    return (SpnUnit){
        .weights = network->weights + first_weight,
        .fan_in = network->fan_in,
        .casting_vote = network->casting_vote,
        .blocks = end - first,
        .inputs = spn_rows_from(inputs, first_input, first),
        .fields = network->keep == SPN_KEEP_FIELDS
                      ? spn_rows_from(network->fields, k, (size_t)first * network->depth).first
                      : network->fields.first,
        .depth = network->depth,
        .votes = spn_rows_from(network->votes, 0, first),
        .vote_depth = network->vote_depth,
    };
}

bool spn_network_respond(SpnNetwork *network, SpnRows inputs, int first, int end,
                         const SpnCancel *cancel)
{
    const int votes = initial_votes(&network->machine);
    /* A block that shares its vector with the first is computed again. */
    for (int tile = first < end ? first - first % network->kernel->step : end; tile < end;
         tile += TILE) {
        const int tile_end = MIN(tile + TILE, spn_kernel_room(network->kernel, end));
        for (int b = 0; b < network->vote_depth; b++)
            memset(spn_rows_from(network->votes, b, tile).first, votes >> b & 1 ? 0xff : 0,
                   (tile_end - tile) * sizeof(SpnBlock));
        for (int k = 0; k < network->machine.hidden_units; k++) {
            const SpnUnit unit = spn_network_unit(network, k, inputs, tile, tile_end);
            if (!network->kernel->add_unit(&unit, cancel))
                return false;
        }
    }
    return true;
}

const SpnBlock *spn_network_outputs(const SpnNetwork *network)
{
    return spn_rows_from(network->votes, network->vote_depth - 1, 0).first;
}
