#include "core/sim/examples.h"

#include <glib.h>

double spn_examples_memory(const SpnMachine *machine, int capacity)
{
    const int blocks = spn_blocks_for(capacity);
    return (double)machine->inputs * blocks * sizeof(SpnBlock) +
           spn_network_memory(machine, blocks, SPN_KEEP_OUTPUTS);
}

SpnExamples spn_examples_make(const SpnMachine *machine, const SpnKernel *kernel, SpnKey key,
                              int32_t *teacher, int capacity)
{
    const int blocks = spn_blocks_for(capacity);
    return (SpnExamples){
        .key = key,
        .inputs = spn_rows_new(machine->inputs, blocks),
        .teacher = spn_network_make(machine, kernel, teacher, blocks, SPN_KEEP_OUTPUTS),
    };
}

void spn_examples_clear(SpnExamples *examples)
{
    g_aligned_free(examples->inputs.first);
    spn_network_clear(&examples->teacher);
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
    return spn_network_respond(&examples->teacher, examples->inputs, first, end, cancel);
}

const SpnBlock *spn_examples_labels(const SpnExamples *examples)
{
    return spn_network_outputs(&examples->teacher);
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
        errors = kernel->count_differences(spn_network_outputs(&network),
                                           spn_examples_labels(examples), count);
    spn_network_clear(&network);
    return errors;
}
