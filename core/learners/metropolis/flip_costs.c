#include "core/learners/metropolis/flip_costs.h"

#include "core/sim/blocks.h"
#include "core/sim/example_rows.h"

#include <math.h>
#include <string.h>

enum { SIGNS = 2 }; /* rows of pivotal examples, as the kernel's read_pivotal writes them */

/* Example rows are a second copy of the inputs, which is made only within these limits. */
enum { LEAST_FAN_IN = 112 };
static const double MOST_ROW_BYTES = 2e9;
static const double COPY_SWEEPS = 12; /* making it takes as long as this many sweeps */

/* A unit, as it was last seen. */
typedef struct {
    int blocks; /* of examples; 0 if it has not been seen */
    SpnRows pivotal;
    int32_t *correlations; /* at spn_sum_place */
} Unit;

struct SpnFlipCosts {
    SpnStudent *student;
    int capacity;  /* examples */
    double wasted; /* sweeps that the example rows would have saved */
    SpnExampleRows example_rows;
    Unit *units; /* NULL until there are example rows */
    SpnRows new_pivotal;
    size_t lanes;
    int balance; /* B of the unit that was last brought up to date */
};

static bool may_copy_rows(const SpnMachine *machine, int capacity)
{
    return spn_machine_fan_in(machine) >= LEAST_FAN_IN &&
           spn_example_rows_memory(machine, capacity) < MOST_ROW_BYTES;
}

double spn_flip_costs_effort(const SpnMachine *machine)
{
    return fmin(1.0 / machine->hidden_units + 100.0 / spn_machine_fan_in(machine), 1);
}

double spn_flip_costs_memory(const SpnMachine *machine, int capacity)
{
    if (!may_copy_rows(machine, capacity))
        return sizeof(SpnFlipCosts);
    const double pivotal = SIGNS * (spn_blocks_for(capacity) + 3.0) * sizeof(SpnBlock);
    const double correlations =
        32.0 * (double)spn_sum_lanes(spn_machine_fan_in(machine)) * sizeof(int32_t);
    return sizeof(SpnFlipCosts) + spn_example_rows_memory(machine, capacity) + pivotal +
           machine->hidden_units * (sizeof(Unit) + pivotal + correlations);
}

SpnFlipCosts *spn_flip_costs_new(SpnStudent *student, int capacity)
{
    const SpnFlipCosts lookup = {student, capacity,
                                 .lanes = spn_sum_lanes(student->network.fan_in)};
    return g_memdup2(&lookup, sizeof lookup);
}

void spn_flip_costs_free(SpnFlipCosts *lookup)
{
    for (int k = 0; lookup->units && k < lookup->student->network.machine.hidden_units; k++) {
        free(lookup->units[k].pivotal.first);
        free(lookup->units[k].correlations);
    }
    g_free(lookup->units);
    free(lookup->example_rows.words);
    free(lookup->new_pivotal.first);
    g_free(lookup);
}

/* Makes the example rows once doing without them has cost as much as making them. At worst that
 * doubles the cost. */
static bool has_rows(SpnFlipCosts *lookup, double sweeps_to_save)
{
    const SpnNetwork *network = &lookup->student->network;
    const SpnMachine *machine = &network->machine;
    lookup->wasted += sweeps_to_save;
    if (lookup->units || lookup->wasted < COPY_SWEEPS || !may_copy_rows(machine, lookup->capacity))
        return lookup->units;
    const int blocks = spn_kernel_room(network->kernel, spn_blocks_for(lookup->capacity));
    lookup->example_rows = spn_example_rows_make(machine, lookup->capacity);
    lookup->new_pivotal = spn_rows_new(SIGNS, blocks);
    lookup->units = g_new(Unit, machine->hidden_units);
    for (int k = 0; k < machine->hidden_units; k++)
        lookup->units[k] = (Unit){0, spn_rows_new(SIGNS, blocks),
                                  spn_aligned_new(32 * lookup->lanes * sizeof(int32_t))};
    return true;
}

static bool count_afresh(const SpnStudent *student, int32_t *costs, const SpnCancel *cancel)
{
    const int n = student->network.fan_in;
    for (int first = 0; first < n; first += student->batch) {
        if (spn_cancelled(cancel))
            return false;
        student->network.kernel->flip_costs(&student->visit, first, MIN(first + student->batch, n),
                                            costs);
    }
    return true;
}

/* Lists the words that differ, with no branch, which would be hard to predict. */
static int list_changes(const uint64_t *now, const uint64_t *before, int first, int end, int *words)
{
    int count = 0;
#pragma GCC unroll 4
    for (int word = first; word < end; word++) {
        words[count] = word;
        count += now[word] != before[word];
    }
    return count;
}

/* Adds s x_i of each example that has become pivotal, and subtracts it for each that no longer is.
 */
static bool update_correlations(const SpnFlipCosts *lookup, int k, const SpnCancel *cancel)
{
    enum { CHUNK = 512 }; /* words */
    const SpnNetwork *network = &lookup->student->network;
    const Unit *unit = &lookup->units[k];
    const uint64_t *rows = spn_example_row(&lookup->example_rows, k, 0);
    const size_t stride = lookup->example_rows.stride;
    const int length = unit->blocks * SPN_BLOCK / 64;
    SpnTerms terms;
    int count = 0, words[CHUNK];
    for (int part = 0; part / SIGNS * CHUNK < length && !spn_cancelled(cancel); part++) {
        const int sign = part % SIGNS, first = part / SIGNS * CHUNK;
        const uint64_t *now = (const uint64_t *)spn_rows_from(lookup->new_pivotal, sign, 0).first,
                       *before = (const uint64_t *)spn_rows_from(unit->pivotal, sign, 0).first;
        const int changes = list_changes(now, before, first, MIN(first + CHUNK, length), words);
        for (const int *word = words; word < words + changes; word++) {
            for (uint64_t left = now[*word] ^ before[*word]; left; left &= left - 1) {
                const int bit = __builtin_ctzll(left);
                terms.rows[count] = rows + ((size_t)64 * *word + bit) * stride;
                __builtin_prefetch(terms.rows[count], 0, 2);
                terms.negated[count++] = sign ^ (uint32_t)(before[*word] >> bit & 1);
            }
            if (count > SPN_MAX_TERMS - 64) {
                terms.count = count;
                network->kernel->add_terms(&terms, network->fan_in, unit->correlations);
                count = 0;
            }
        }
    }
    if ((terms.count = count) > 0)
        network->kernel->add_terms(&terms, network->fan_in, unit->correlations);
    return !spn_cancelled(cancel);
}

/* Brings B and the correlations of the open unit up to date. If most of its pivotal examples are
 * new, as after a move of its own, they are summed from zero. */
static bool update_unit(SpnFlipCosts *lookup, int k, const SpnCancel *cancel)
{
    const SpnStudent *student = lookup->student;
    const SpnKernel *kernel = student->network.kernel;
    Unit *unit = &lookup->units[k];
    if (!spn_example_rows_extend(&lookup->example_rows, student->examples, student->count, cancel))
        return false;
    const int size = kernel->read_pivotal(&student->visit, lookup->new_pivotal);
    lookup->balance = size - 2 * student->visit.pivotal_errors;
    if (unit->blocks != student->known ||
        2 * kernel->count_differences(unit->pivotal.first, lookup->new_pivotal.first,
                                      student->count) >
            size) {
        unit->blocks = student->known;
        memset(unit->correlations, 0, 32 * lookup->lanes * sizeof(int32_t));
        for (int sign = 0; sign < SIGNS; sign++)
            memset(spn_rows_from(unit->pivotal, sign, 0).first, 0, unit->blocks * sizeof(SpnBlock));
    }
    const bool corrected = update_correlations(lookup, k, cancel);
    const SpnRows spare = unit->pivotal;
    unit->pivotal = lookup->new_pivotal;
    lookup->new_pivotal = spare;
    unit->blocks *= corrected;
    return corrected;
}

static inline int32_t cost_of(const SpnFlipCosts *lookup, int k, uint32_t input)
{
    return (lookup->balance +
            lookup->student->visit.unit.weights[input] *
                lookup->units[k].correlations[spn_sum_place(lookup->lanes, input)]) >>
           1;
}

/* As cost_of, in the order in which the correlations lie. */
static void list_costs(const SpnFlipCosts *lookup, int k, int32_t *restrict costs)
{
    const int32_t *weights = lookup->student->visit.unit.weights, balance = lookup->balance;
    const size_t n = lookup->student->network.fan_in;
    for (uint32_t first = 0; first < 32; first++) {
        const int32_t *correlations = lookup->units[k].correlations + first * lookup->lanes;
#pragma GCC unroll 2
        for (size_t i = first, lane = 0; i < n; i += 32, lane++)
            costs[i] =
                (balance + weights[i] * correlations[lane ^ (G_BYTE_ORDER == G_BIG_ENDIAN)]) >> 1;
    }
}

bool spn_flip_costs_find(SpnFlipCosts *lookup, int k, int32_t *restrict costs,
                         const SpnCancel *cancel)
{
    SpnStudent *student = lookup->student;
    spn_student_open(student, k, 0);
    const bool tabled = has_rows(lookup, 1.0 / student->network.machine.hidden_units);
    const bool found =
        tabled ? update_unit(lookup, k, cancel) : count_afresh(student, costs, cancel);
    if (tabled && found)
        list_costs(lookup, k, costs);
    if (student->network.casting_vote)
        costs[0] = spn_student_casting_cost(student);
    spn_student_close(student);
    return found;
}

/* `share` is the time with look-ups over the time without. An accepted move then costs as much as
 * some tens of plain proposals: more, the more examples a unit decides. */
bool spn_flip_costs_pay(SpnFlipCosts *lookup, double acceptance, int sweeps_left)
{
    const SpnNetwork *network = &lookup->student->network;
    const double decided = spn_machine_multiplies_votes(&network->machine)
                               ? 1
                               : 1 / sqrt(network->machine.hidden_units);
    const double share =
        (acceptance + 0.5 / network->fan_in) * (20 + 4 * decided * sqrt(network->fan_in));
    /* A student that hardly moves seldom starts again, so a twentieth of the sweeps left count too.
     */
    return share < 0.8 && has_rows(lookup, (1 - share) * (1 + sweeps_left / 20.0));
}

bool spn_flip_costs_try(SpnFlipCosts *lookup, int k, const SpnMoves *moves, int first, int end,
                        bool opened, const SpnCancel *cancel)
{
    SpnStudent *student = lookup->student;
    if (opened && !update_unit(lookup, k, cancel))
        return false;
    const uint32_t casting = student->network.casting_vote ? 0 : UINT32_MAX;
    for (int j = first; j < end; j++) {
        if (G_LIKELY(cost_of(lookup, k, moves->input[j]) > moves->threshold[j] &&
                     moves->input[j] != casting))
            continue;
        spn_student_try(student, moves, j, j + 1);
        if (!update_unit(lookup, k, cancel))
            return false;
    }
    return true;
}
