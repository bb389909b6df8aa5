/* Fields from scratch, 256 examples at a time.
 *
 * With S the sum of all |w_i|, and A that over the inputs whose sign agrees with their weight's,
 * h = 2A - S. Long addition gives A: column b takes the inputs whose |w_i| has digit b set. */
#include "core/sim/kernels/variant.h"

#include <stdlib.h>

enum { CHUNK = 128, MAX_DIGITS = 31 };

/* The weights are added a chunk at a time, which keeps the terms in the first-level cache. */
typedef struct {
    int first, count;
    uint8_t height[MAX_DIGITS];
    uint8_t terms[MAX_DIGITS][CHUNK + 1];
} Columns;

static void list_columns(const SpnUnit *unit, int first, Columns *columns)
{
    uint32_t sizes[CHUNK], digits = 0;
    columns->first = first;
    columns->count = MIN(CHUNK, unit->fan_in - first);
    for (int i = 0; i < columns->count; i++) {
        sizes[i] = abs(unit->weights[first + i]) + (unit->casting_vote && first + i == 0);
        digits |= sizes[i];
    }
    for (int b = 0; b < unit->depth; b++) {
        size_t height = 0;
        for (int i = 0; digits >> b && i < columns->count; i++) {
            columns->terms[b][height] = i;
            height += sizes[i] >> b & 1;
        }
        columns->terms[b][height] = CHUNK; /* a zero, to make pairs come out even */
        columns->height[b] = height;
    }
}

static void add_columns(const SpnUnit *unit, const Columns *columns, int v)
{
    Bits agrees[CHUNK + 1], carries[CHUNK + 4];
    for (int i = 0; i < columns->count; i++) {
        const int input = columns->first + i;
        agrees[i] = row(unit->inputs, input)[v] ^ spread(unit->weights[input] > 0);
    }
    agrees[CHUNK] = (Bits){0};

    Bits *planes = field_planes(unit, v);
    int carried = 0;
    for (int b = 0; b < unit->depth; b++) {
        const uint8_t *terms = columns->terms[b];
        const int height = columns->height[b];
        Bits sum = planes[b];
        int next = 0;
        carries[carried] = (Bits){0};
        for (int j = 0; j < carried; j += 2)
            carries[next++] = add_pair(&sum, carries[j], carries[j + 1]);
        for (int j = 0; j < height; j += 2)
            carries[next++] = add_pair(&sum, agrees[terms[j]], agrees[terms[j + 1]]);
        planes[b] = sum;
        carried = next;
    }
}

bool VARIANT(add_unit)(const SpnUnit *unit, const SpnCancel *cancel)
{
    const int vectors = VECTORS(unit->blocks);
    uint32_t size = unit->casting_vote;
    for (int i = 0; i < unit->fan_in; i++)
        size += abs(unit->weights[i]);

    /* floor(h/2) = A - ceil(S/2) */
    const uint32_t start = -((size + 1) / 2);
    for (int v = 0; v < vectors; v++)
        for (int b = 0; b < unit->depth; b++)
            field_planes(unit, v)[b] = spread(start >> b & 1);

    for (int first = 0; first < unit->fan_in; first += CHUNK) {
        if (spn_cancelled(cancel))
            return false;
        Columns columns;
        list_columns(unit, first, &columns);
        for (int v = 0; v < vectors; v++)
            add_columns(unit, &columns, v);
    }

    for (int v = 0; v < vectors; v++) {
        Bits *planes = field_planes(unit, v);
        for (int b = 0; b + 1 < unit->depth; b++)
            planes[b] ^= planes[b + 1];
        add_vote(unit, v);
    }
    return true;
}

int VARIANT(count_differences)(const SpnBlock *a, const SpnBlock *b, int examples)
{
    const int vectors = examples / (8 * VECTOR_BYTES);
    Bits counts = {0};
    for (int v = 0; v < vectors; v++)
        counts += count_bits(((const Bits *)a)[v] ^ ((const Bits *)b)[v]);
    int count = total(counts);
    for (int word = vectors * VECTOR_WORDS; 64 * word < examples; word++) {
        const uint64_t different = a[word / 4].words[word % 4] ^ b[word / 4].words[word % 4];
        count += __builtin_popcountll(different << MAX(64 * (word + 1) - examples, 0));
    }
    return count;
}
