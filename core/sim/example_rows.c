#include "core/sim/example_rows.h"

#include <string.h>

static SpnExampleRows shape_of(const SpnMachine *machine, int capacity)
{
    const int n = spn_machine_fan_in(machine);
    return (SpnExampleRows){NULL, machine->inputs / n, n, capacity, (n + 63) / 64, 0};
}

double spn_example_rows_memory(const SpnMachine *machine, int capacity)
{
    const SpnExampleRows rows = shape_of(machine, capacity);
    return (double)rows.receptive_fields * capacity * (double)rows.stride * sizeof(uint64_t) +
           SPN_CACHE_LINE;
}

SpnExampleRows spn_example_rows_make(const SpnMachine *machine, int capacity)
{
    SpnExampleRows rows = shape_of(machine, capacity);
    rows.words = spn_aligned_new((size_t)spn_example_rows_memory(machine, capacity));
    return rows;
}

typedef uint64_t Pair __attribute__((vector_size(16), may_alias));

/* Exchanges the rows and columns of two squares of bits, by swapping ever smaller corners. */
static void transpose(Pair bits[64])
{
    uint64_t mask = UINT32_MAX;
#pragma GCC unroll 6
    for (int side = 32; side > 0; side /= 2, mask ^= mask << side) {
        for (int i = 0; i < 64; i = (i + side + 1) & ~side) {
            const Pair change = (bits[i] >> side ^ bits[i + side]) & mask;
            bits[i] ^= change << side;
            bits[i + side] ^= change;
        }
    }
}

static void copy_squares(const SpnExampleRows *rows, SpnRows inputs, int k, int input, int first,
                         int end)
{
    for (; first < end; first += 128) {
        Pair bits[64];
        for (int i = 0; i < 64; i++)
            bits[i] = input + i < rows->fan_in
                          ? ((const Pair *)spn_rows_from(inputs, i, 0).first)[first / 128]
                          : (Pair){0};
        transpose(bits);
        uint64_t *word = spn_example_row(rows, k, first) + input / 64;
        for (int i = 0; i < MIN(128, end - first); i++, word += rows->stride)
            *word = bits[i % 64][i / 64];
    }
}

/* A cache line of each input at a time, so that every line is read once and written once. */
bool spn_example_rows_extend(SpnExampleRows *rows, const SpnExamples *examples, int end,
                             const SpnCancel *cancel)
{
    enum { LINE = 8 * SPN_CACHE_LINE };
    const int n = rows->fan_in;
    for (int k = 0; k < rows->receptive_fields && end > rows->copied; k++) {
        for (int line = rows->copied / 128 * 128; line < end; line += LINE) {
            for (int input = 0; input < n; input += 64) {
                if (spn_cancelled(cancel))
                    return false;
                copy_squares(rows, spn_rows_from(examples->inputs, k * n + input, 0), k, input,
                             line, MIN(line + LINE, end));
            }
        }
    }
    rows->copied = MAX(rows->copied, end);
    return true;
}

void spn_example_rows_draw(const SpnExampleRows *rows, SpnStream *stream)
{
    for (size_t i = 0; i < rows->stride * rows->receptive_fields * rows->capacity; i++)
        rows->words[i] = spn_stream_next(stream);
}

void spn_example_rows_impose(const SpnExampleRows *rows, int row, SpnExamples *examples,
                             int example)
{
    for (int k = 0; k < rows->receptive_fields; k++) {
        const uint64_t *bits = spn_example_row(rows, k, row);
        for (int i = 0; i < rows->fan_in; i++) {
            SpnBlock *block =
                spn_rows_from(examples->inputs, k * rows->fan_in + i, example / SPN_BLOCK).first;
            uint64_t *word = &block->words[example % SPN_BLOCK / 64];
            *word ^= ((*word >> example % 64 ^ bits[i / 64] >> i % 64) & 1) << example % 64;
        }
    }
}
