#include "core/sim/sheet.h"

#include <string.h>

enum { CHUNK_WORDS = 2, CHUNK_BYTES = 8 * CHUNK_WORDS, ROWS_PER_POLL = 1 << 18 };

static SpnSheet shape_of(const SpnMachine *machine, int capacity)
{
    const int n = spn_machine_fan_in(machine);
    return (SpnSheet){NULL, machine->inputs / n, n, capacity, (n + 63) / 64};
}

double spn_sheet_memory(const SpnMachine *machine, int capacity)
{
    const SpnSheet sheet = shape_of(machine, capacity);
    return (double)sheet.fields * capacity * (double)sheet.stride * sizeof(uint64_t) +
           SPN_CACHE_LINE;
}

SpnSheet spn_sheet_make(const SpnMachine *machine, int capacity)
{
    SpnSheet sheet = shape_of(machine, capacity);
    sheet.words = g_malloc((size_t)spn_sheet_memory(machine, capacity));
    return sheet;
}

typedef uint64_t Pair __attribute__((vector_size(16), may_alias));

/* Exchanges the rows and columns of two squares of bits, by ever smaller corners. */ static void
transpose(Pair bits[64])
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

static void copy_squares(const SpnSheet *sheet, SpnRows inputs, int k, int input, int first,
                         int end)
{
    for (; first < end; first += 128) {
        Pair bits[64];
        for (int i = 0; i < 64; i++)
            bits[i] = input + i < sheet->fan_in
                          ? ((const Pair *)spn_rows_from(inputs, i, 0).first)[first / 128]
                          : (Pair){0};
        transpose(bits);
        uint64_t *word = spn_sheet_row(sheet, k, first) + input / 64;
        for (int i = 0; i < MIN(128, end - first); i++, word += sheet->stride)
            *word = bits[i % 64][i / 64];
    }
}

/* A cache line of each input at a time, so that every line is read once and written once. */
bool spn_sheet_copy(const SpnSheet *sheet, const SpnExamples *examples, int first, int end,
                    const SpnCancel *cancel)
{
    enum { LINE = 8 * SPN_CACHE_LINE };
    const int n = sheet->fan_in;
    for (int k = 0; k < sheet->fields; k++) {
        for (int line = first / 128 * 128; line < end; line += LINE) {
            for (int input = 0; input < n; input += 64) {
                if (spn_cancelled(cancel))
                    return false;
                copy_squares(sheet, spn_rows_from(examples->inputs, k * n + input, 0), k, input,
                             line, MIN(line + LINE, end));
            }
        }
    }
    return true;
}

void spn_sheet_draw(const SpnSheet *sheet, SpnStream *stream)
{
    for (size_t i = 0; i < sheet->stride * sheet->fields * sheet->capacity; i++)
        sheet->words[i] = spn_stream_next(stream);
}

void spn_sheet_impose(const SpnSheet *sheet, int row, SpnExamples *examples, int example)
{
    for (int k = 0; k < sheet->fields; k++) {
        const uint64_t *bits = spn_sheet_row(sheet, k, row);
        for (int i = 0; i < sheet->fan_in; i++) {
            SpnBlock *block =
                spn_rows_from(examples->inputs, k * sheet->fan_in + i, example / SPN_BLOCK).first;
            uint64_t *word = &block->words[example % SPN_BLOCK / 64];
            *word ^= ((*word >> example % 64 ^ bits[i / 64] >> i % 64) & 1) << example % 64;
        }
    }
}

/* The sum of up to eight values under the signs of each byte. */
static void tabulate(const float *values, int count, float table[256])
{
    float halves[2][16] = {{0}};
    for (int bit = 0; bit < 8; bit++) {
        float *half = halves[bit / 4];
        const float value = bit < count ? values[bit] : 0;
        for (int i = 0, step = 1 << bit % 4; i < step; i++) {
            half[i + step] = half[i] - value;
            half[i] += value;
        }
    }
    for (int high = 0; high < 16; high++)
        for (int low = 0; low < 16; low++)
            table[16 * high + low] = halves[1][high] + halves[0][low];
}

static inline float look_up(const float *tables, uint64_t word)
{
    float sums[2] = {0};
#pragma GCC unroll 8
    for (size_t byte = 0; byte < 8; byte++)
        sums[byte % 2] += tables[256 * byte + (word >> 8 * byte & 255)];
    return sums[0] + sums[1];
}

/* One look-up serves eight columns, from tables that stay in the first-level cache. */
bool spn_signs_multiply(SpnSigns signs, const float *values, float *sums, const SpnCancel *cancel)
{
    memset(sums, 0, signs.rows * sizeof *sums);
    for (int first = 0; first < signs.columns; first += 64 * CHUNK_WORDS) {
        float tables[CHUNK_BYTES][256];
        const int left = signs.columns - first;
        const bool both = left > 64;
        for (int byte = 0; byte < (both ? CHUNK_BYTES : 8); byte++)
            tabulate(values + first + MIN(8 * byte, left), left - 8 * byte, tables[byte]);

        const uint64_t *words = signs.words + first / 64;
        for (int start = 0; start < signs.rows; start += ROWS_PER_POLL) {
            if (spn_cancelled(cancel))
                return false;
            for (int r = start; r < MIN(start + ROWS_PER_POLL, signs.rows);
                 r++, words += signs.stride)
                sums[r] += look_up(tables[0], words[0]) + (both ? look_up(tables[8], words[1]) : 0);
        }
    }
    return true;
}
