#include "core/sim/examples.h"

#include <glib.h>

double spn_examples_memory(const SpnMachine *machine, int capacity)
{
    const int blocks = spn_blocks_for(capacity);
    return (machine->inputs + 1.0) * blocks * sizeof(SpnBlock) +
           spn_network_memory(machine, blocks, SPN_KEEP_OUTPUTS);
}

SpnExamples spn_examples_make(const SpnTask *task, const SpnKernel *kernel, SpnKey key,
                              int32_t *teacher, int capacity)
{
    const SpnMachine *machine = &task->machine;
    const int blocks = spn_kernel_room(kernel, spn_blocks_for(capacity));
    return (SpnExamples){
        .key = key,
        .task = *task,
        .labels = spn_blocks_new(blocks),
        .inputs = spn_rows_new(machine->inputs, blocks),
        .teacher = spn_network_make(machine, kernel, teacher, blocks, SPN_KEEP_OUTPUTS),
    };
}

void spn_examples_clear(SpnExamples *examples)
{
    free(examples->inputs.first);
    free(examples->labels);
    spn_network_clear(&examples->teacher);
}

/* Example j keeps the inputs of example 0, but for those of hidden unit j mod K. */
static void hold_other_units(SpnExamples *examples, int first, int end)
{
    const int units = examples->task.machine.hidden_units, n = examples->teacher.fan_in;
    for (int k = 0; k < units; k++) {
        for (int word = first * SPN_BLOCK / 64; word < end * SPN_BLOCK / 64; word++) {
            uint64_t drawn = 0;
            for (int bit = 0; bit < 64; bit++)
                drawn |= (uint64_t)((word * 64 + bit) % units == k) << bit;
            for (int i = k * n; i < (k + 1) * n; i++) {
                SpnBlock *row = spn_rows_from(examples->inputs, i, 0).first;
                uint64_t *bits = &row[word / 4].words[word % 4];
                *bits = (*bits & drawn) | (spn_blocks_bit(row, 0) ? ~drawn : 0);
            }
        }
    }
}

bool spn_examples_relabel(SpnExamples *examples, int first, int end, const SpnCancel *cancel)
{
    if (!spn_network_respond(&examples->teacher, examples->inputs, first / SPN_BLOCK,
                             spn_blocks_for(end), cancel))
        return false;
    for (int block = first / SPN_BLOCK; block < spn_blocks_for(end); block++) {
        SpnBlock *labels = &examples->labels[block];
        *labels = spn_network_outputs(&examples->teacher)[block];
        SpnStream stream = spn_stream(examples->key, SPN_STREAM_NOISE, block);
        for (int bit = 0; bit < SPN_BLOCK && examples->task.noise > 0; bit++)
            labels->words[bit / 64] ^=
                (uint64_t)(spn_stream_uniform(&stream) < examples->task.noise) << bit % 64;
        if (spn_cancelled(cancel))
            return false;
    }
    return true;
}

bool spn_examples_require(SpnExamples *examples, int count, const SpnCancel *cancel)
{
    const int first = examples->drawn, end = spn_blocks_for(count);
    if (end <= first)
        return true;

    for (int i = 0; i < examples->teacher.machine.inputs; i++) {
        const SpnStream stream = spn_stream(examples->key, SPN_STREAM_EXAMPLES, i);
        SpnBlock *row = spn_rows_from(examples->inputs, i, 0).first;
        for (int block = first; block < end; block++) {
            if (spn_cancelled(cancel))
                return false;
            spn_stream_peek(&stream, block, row[block].words);
        }
    }
    examples->drawn = end;
    if (examples->task.examples == SPN_ONE_UNIT_EXAMPLES)
        hold_other_units(examples, first, end);
    return spn_examples_relabel(examples, first * SPN_BLOCK, count, cancel);
}

int spn_examples_count_flipped(const SpnExamples *examples, int count)
{
    return examples->teacher.kernel->count_differences(spn_network_outputs(&examples->teacher),
                                                       examples->labels, count);
}

int spn_examples_count_errors(const SpnExamples *examples, int32_t *weights, int count,
                              const SpnCancel *cancel)
{
    const SpnKernel *kernel = examples->teacher.kernel;
    const int blocks = spn_blocks_for(count);
    SpnNetwork network =
        spn_network_make(&examples->teacher.machine, kernel, weights, blocks, SPN_KEEP_OUTPUTS);
    int errors = -1;
    if (spn_network_respond(&network, examples->inputs, 0, blocks, cancel))
        errors = kernel->count_differences(spn_network_outputs(&network), examples->labels, count);
    spn_network_clear(&network);
    return errors;
}
