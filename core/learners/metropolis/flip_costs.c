#include "core/learners/metropolis/flip_costs.h"

#include "core/sim/blocks.h"
#include "core/sim/example_rows.h"

#include <math.h>
#include <string.h>

enum { SIGNS = 2 /* rows of an edge, as the kernel's read_edge writes it */, LEAST_FAN_IN = 112 };
static const double LARGEST_SHEET = 2e9; /* bytes */
static const double SHEET_SWEEPS = 12;   /* making it takes as long as so many */

/* A unit, as it was last seen. */
typedef struct {
    int blocks; /* of its edge; 0 if it has not been seen */
    SpnRows edge;
    int32_t *pulls; /* at spn_sum_place */
} Unit;

struct SpnFlipCosts {
    SpnStudent *student;
    int capacity, copied; /* examples: that the sheet has room for, and holds */
    double wasted;        /* sweeps that the sheet would have saved */
    SpnExampleRows sheet;
    Unit *units; /* NULL until there is a sheet */
    SpnRows new_edge;
    size_t lanes;
    int balance; /* B of the unit that was last brought up to date */
};

static bool may_have_sheet(const SpnMachine *machine, int capacity)
{
    return spn_machine_fan_in(machine) >= LEAST_FAN_IN &&
           spn_example_rows_memory(machine, capacity) < LARGEST_SHEET;
}

double spn_flip_costs_effort(const SpnMachine *machine)
{
    return fmin(1.0 / machine->hidden_units + 100.0 / spn_machine_fan_in(machine), 1);
}

double spn_flip_costs_memory(const SpnMachine *machine, int capacity)
{
    if (!may_have_sheet(machine, capacity))
        return sizeof(SpnFlipCosts);
    const double edge = SIGNS * (spn_blocks_for(capacity) + 3.0) * sizeof(SpnBlock);
    const double pulls =
        32.0 * (double)spn_sum_lanes(spn_machine_fan_in(machine)) * sizeof(int32_t);
    return sizeof(SpnFlipCosts) + spn_example_rows_memory(machine, capacity) + edge +
           machine->hidden_units * (sizeof(Unit) + edge + pulls);
}

SpnFlipCosts *spn_flip_costs_new(SpnStudent *student, int capacity)
{
    const SpnFlipCosts finder = {student, capacity,
                                 .lanes = spn_sum_lanes(student->network.fan_in)};
    return g_memdup2(&finder, sizeof finder);
}

void spn_flip_costs_free(SpnFlipCosts *finder)
{
    for (int k = 0; finder->units && k < finder->student->network.machine.hidden_units; k++) {
        free(finder->units[k].edge.first);
        free(finder->units[k].pulls);
    }
    g_free(finder->units);
    free(finder->sheet.words);
    free(finder->new_edge.first);
    g_free(finder);
}

/* Makes the sheet once going without has cost as much, which at worst doubles that cost. */
static bool has_sheet(SpnFlipCosts *finder, double sweeps_to_save)
{
    const SpnNetwork *network = &finder->student->network;
    const SpnMachine *machine = &network->machine;
    finder->wasted += sweeps_to_save;
    if (finder->units || finder->wasted < SHEET_SWEEPS ||
        !may_have_sheet(machine, finder->capacity))
        return finder->units;
    const int blocks = spn_kernel_room(network->kernel, spn_blocks_for(finder->capacity));
    finder->sheet = spn_example_rows_make(machine, finder->capacity);
    finder->new_edge = spn_rows_new(SIGNS, blocks);
    finder->units = g_new(Unit, machine->hidden_units);
    for (int k = 0; k < machine->hidden_units; k++)
        finder->units[k] = (Unit){0, spn_rows_new(SIGNS, blocks),
                                  spn_aligned_new(32 * finder->lanes * sizeof(int32_t))};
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

/* Adds the pull of each example that is new on the edge, and takes off that of each that left. */
static bool correct_pulls(const SpnFlipCosts *finder, int k, const SpnCancel *cancel)
{
    enum { STRETCH = 512 }; /* words */
    const SpnNetwork *network = &finder->student->network;
    const Unit *unit = &finder->units[k];
    const uint64_t *rows = spn_example_row(&finder->sheet, k, 0);
    const size_t stride = finder->sheet.stride;
    const int length = unit->blocks * SPN_BLOCK / 64;
    SpnTerms terms;
    int count = 0, words[STRETCH];
    for (int part = 0; part / SIGNS * STRETCH < length && !spn_cancelled(cancel); part++) {
        const int sign = part % SIGNS, first = part / SIGNS * STRETCH;
        const uint64_t *now = (const uint64_t *)spn_rows_from(finder->new_edge, sign, 0).first,
                       *before = (const uint64_t *)spn_rows_from(unit->edge, sign, 0).first;
        const int changes = list_changes(now, before, first, MIN(first + STRETCH, length), words);
        for (const int *word = words; word < words + changes; word++) {
            for (uint64_t left = now[*word] ^ before[*word]; left; left &= left - 1) {
                const int bit = __builtin_ctzll(left);
                terms.rows[count] = rows + ((size_t)64 * *word + bit) * stride;
                __builtin_prefetch(terms.rows[count], 0, 2);
                terms.negated[count++] = sign ^ (uint32_t)(before[*word] >> bit & 1);
            }
            if (count > SPN_MAX_TERMS - 64) {
                terms.count = count;
                network->kernel->add_terms(&terms, network->fan_in, unit->pulls);
                count = 0;
            }
        }
    }
    if ((terms.count = count) > 0)
        network->kernel->add_terms(&terms, network->fan_in, unit->pulls);
    return !spn_cancelled(cancel);
}

/* For the open unit. After its own move its edge is another, which is counted from nothing. */
static bool catch_up(SpnFlipCosts *finder, int k, const SpnCancel *cancel)
{
    const SpnStudent *student = finder->student;
    const SpnKernel *kernel = student->network.kernel;
    Unit *unit = &finder->units[k];
    if (student->count > finder->copied &&
        !spn_example_rows_copy(&finder->sheet, student->examples, finder->copied, student->count,
                               cancel))
        return false;
    finder->copied = MAX(finder->copied, student->count);
    const int size = kernel->read_edge(&student->visit, finder->new_edge);
    finder->balance = size - 2 * student->visit.edge_errors;
    if (unit->blocks != student->known ||
        2 * kernel->count_differences(unit->edge.first, finder->new_edge.first, student->count) >
            size) {
        unit->blocks = student->known;
        memset(unit->pulls, 0, 32 * finder->lanes * sizeof(int32_t));
        for (int sign = 0; sign < SIGNS; sign++)
            memset(spn_rows_from(unit->edge, sign, 0).first, 0, unit->blocks * sizeof(SpnBlock));
    }
    const bool corrected = correct_pulls(finder, k, cancel);
    const SpnRows spare = unit->edge;
    unit->edge = finder->new_edge;
    finder->new_edge = spare;
    unit->blocks *= corrected;
    return corrected;
}

static inline int32_t cost_of(const SpnFlipCosts *finder, int k, uint32_t input)
{
    return (finder->balance + finder->student->visit.unit.weights[input] *
                                  finder->units[k].pulls[spn_sum_place(finder->lanes, input)]) >>
           1;
}

/* As cost_of, in the order in which the pulls lie. */
static void list_costs(const SpnFlipCosts *finder, int k, int32_t *restrict costs)
{
    const int32_t *weights = finder->student->visit.unit.weights, balance = finder->balance;
    const size_t n = finder->student->network.fan_in;
    for (uint32_t first = 0; first < 32; first++) {
        const int32_t *pulls = finder->units[k].pulls + first * finder->lanes;
#pragma GCC unroll 2
        for (size_t i = first, lane = 0; i < n; i += 32, lane++)
            costs[i] = (balance + weights[i] * pulls[lane ^ (G_BYTE_ORDER == G_BIG_ENDIAN)]) >> 1;
    }
}

bool spn_flip_costs_find(SpnFlipCosts *finder, int k, int32_t *restrict costs,
                         const SpnCancel *cancel)
{
    SpnStudent *student = finder->student;
    spn_student_open(student, k, 0);
    const bool tabled = has_sheet(finder, 1.0 / student->network.machine.hidden_units);
    const bool found = tabled ? catch_up(finder, k, cancel) : count_afresh(student, costs, cancel);
    if (tabled && found)
        list_costs(finder, k, costs);
    if (student->network.casting_vote)
        costs[0] = spn_student_casting_cost(student);
    spn_student_close(student);
    return found;
}

/* A move costs as much as some tens of plain proposals: more, the more examples a unit decides. */
bool spn_flip_costs_pay(SpnFlipCosts *finder, double acceptance, int sweeps_left)
{
    const SpnNetwork *network = &finder->student->network;
    const double decided =
        network->machine.architecture == SPN_PARITY ? 1 : 1 / sqrt(network->machine.hidden_units);
    const double share =
        (acceptance + 0.5 / network->fan_in) * (20 + 4 * decided * sqrt(network->fan_in));
    /* A quiet student seldom wakes, so a part of the sweeps to come may be counted on. */
    return share < 0.8 && has_sheet(finder, (1 - share) * (1 + sweeps_left / 20.0));
}

bool spn_flip_costs_try(SpnFlipCosts *finder, int k, const SpnMoves *moves, int first, int end,
                        bool opened, const SpnCancel *cancel)
{
    SpnStudent *student = finder->student;
    if (opened && !catch_up(finder, k, cancel))
        return false;
    const uint32_t casting = student->network.casting_vote ? 0 : UINT32_MAX;
    for (int j = first; j < end; j++) {
        if (G_LIKELY(cost_of(finder, k, moves->input[j]) > moves->allowance[j] &&
                     moves->input[j] != casting))
            continue;
        spn_student_try(student, moves, j, j + 1);
        if (!catch_up(finder, k, cancel))
            return false;
    }
    return true;
}
