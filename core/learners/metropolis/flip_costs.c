#include "core/learners/metropolis/flip_costs.h"

#include <glib.h>
#include <math.h>
#include <string.h>

enum {
    SIGNS = 2,             /* planes of an edge, as the kernel's read_edge writes it */
    CHANGES_PER_BLOCK = 2, /* beyond which counting afresh is faster */
    COLUMNS_PER_BLOCK = 6, /* kept for each unit; more gain nothing */
};

/* A unit, as it was last seen. */
typedef struct {
    int examples; /* P; 0 if it has not been seen */
    SpnBlock *edge;
    int32_t *pulls;

    /* A column holds one example's inputs side by side: input b x column_size + j is bit b of byte
     * j. Gathering one is slow, but the same few examples keep coming and going. */
    uint8_t *columns;
    int *tenants; /* 1 + the example in each column, or 0 */
} Unit;

struct SpnFlipCosts {
    SpnStudent *student;
    Unit *units; /* NULL if the machine is too small to gain from corrections */
    SpnBlock *new_edge;
    int column_count, column_size;
};

/* The unit that moved is counted afresh. The share of the others falls with their size. */
double spn_flip_costs_effort(const SpnMachine *machine)
{
    return fmin(1.0 / machine->hidden_units + 100.0 / spn_machine_fan_in(machine), 1);
}

static int column_size(const SpnMachine *machine)
{
    return (spn_machine_fan_in(machine) + 7) / 8;
}

double spn_flip_costs_memory(const SpnMachine *machine, int capacity)
{
    if (spn_flip_costs_effort(machine) == 1)
        return sizeof(SpnFlipCosts);
    const double blocks = spn_blocks_for(capacity), size = column_size(machine);
    const double edge = SIGNS * blocks * sizeof(SpnBlock), pulls = 8 * size * sizeof(int32_t);
    const double columns = COLUMNS_PER_BLOCK * blocks * (size + sizeof(int));
    return sizeof(SpnFlipCosts) + edge +
           machine->hidden_units * (sizeof(Unit) + edge + pulls + columns);
}

SpnFlipCosts *spn_flip_costs_new(SpnStudent *student, int capacity)
{
    const SpnMachine *machine = &student->network.machine;
    SpnFlipCosts *finder = g_new0(SpnFlipCosts, 1);
    finder->student = student;
    if (spn_flip_costs_effort(machine) == 1)
        return finder;

    const size_t blocks = spn_blocks_for(capacity);
    finder->column_count = (int)blocks * COLUMNS_PER_BLOCK;
    finder->column_size = column_size(machine);
    finder->new_edge = spn_blocks_new(SIGNS * blocks);
    finder->units = g_new(Unit, machine->hidden_units);
    for (int k = 0; k < machine->hidden_units; k++)
        finder->units[k] = (Unit){
            .edge = spn_blocks_new(SIGNS * blocks),
            .pulls = g_new0(int32_t, (size_t)8 * finder->column_size),
            .columns = g_malloc_n(finder->column_count, finder->column_size),
            .tenants = g_new0(int, finder->column_count),
        };
    return finder;
}

void spn_flip_costs_free(SpnFlipCosts *finder)
{
    for (int k = 0; finder->units && k < finder->student->network.machine.hidden_units; k++) {
        free(finder->units[k].edge);
        g_free(finder->units[k].pulls);
        g_free(finder->units[k].columns);
        g_free(finder->units[k].tenants);
    }
    g_free(finder->units);
    free(finder->new_edge);
    g_free(finder);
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

static const uint8_t *column_of(const SpnFlipCosts *finder, Unit *unit, int example)
{
    const int place = example % finder->column_count, size = finder->column_size;
    uint8_t *column = unit->columns + (size_t)place * size;
    if (unit->tenants[place] == example + 1)
        return column;
    unit->tenants[place] = example + 1;

    const SpnRows inputs = finder->student->visit.unit.inputs;
    const int n = finder->student->network.fan_in;
    memset(column, 0, size);
    for (int b = 0, first = 0; b < 8; b++, first += size)
        for (int j = 0; j < MIN(size, n - first); j++)
            column[j] |= spn_blocks_bit(spn_rows_from(inputs, first + j, 0).first, example) << b;
    return column;
}

static void add_column(int32_t *restrict pulls, const uint8_t *column, int size, int8_t sign)
{
    for (int b = 0; b < 8; b++, pulls += size)
        for (int j = 0; j < size; j++)
            pulls[j] += (int8_t)(column[j] & 1 << b ? -sign : sign);
}

/* Adds the pull of each example that is new on the edge, and takes off that of each that left. */
static bool correct_pulls(const SpnFlipCosts *finder, Unit *unit, const SpnCancel *cancel)
{
    for (int plane = 0; plane < SIGNS * finder->student->known; plane++)
        for (int word = 0; word < SPN_BLOCK / 64; word++) {
            const uint64_t now = finder->new_edge[plane].words[word];
            for (uint64_t left = now ^ unit->edge[plane].words[word]; left; left &= left - 1) {
                if (spn_cancelled(cancel))
                    return false;
                const int bit = __builtin_ctzll(left), wanted = plane % SIGNS ? -1 : 1;
                const int example = plane / SIGNS * SPN_BLOCK + word * 64 + bit;
                add_column(unit->pulls, column_of(finder, unit, example), finder->column_size,
                           (int8_t)(now >> bit & 1 ? wanted : -wanted));
            }
        }
    return true;
}

static bool catch_up(SpnFlipCosts *finder, Unit *unit, int32_t *costs, const SpnCancel *cancel)
{
    const SpnStudent *student = finder->student;
    const SpnKernel *kernel = student->network.kernel;
    const int32_t *weights = student->visit.unit.weights;
    const int n = student->network.fan_in, planes = SIGNS * student->known;
    const int balance =
        kernel->read_edge(&student->visit, finder->new_edge) - 2 * student->visit.edge_errors;
    const bool few_changes =
        unit->examples == student->count &&
        kernel->count_differences(unit->edge, finder->new_edge, planes * SPN_BLOCK) <
            CHANGES_PER_BLOCK * student->known;

    unit->examples = 0; /* in case of a cancellation */
    if (few_changes) {
        if (!correct_pulls(finder, unit, cancel))
            return false;
        for (int i = 0; i < n; i++)
            costs[i] = (balance + weights[i] * unit->pulls[i]) / 2;
    } else {
        if (!count_afresh(student, costs, cancel))
            return false;
        for (int i = 0; i < n; i++)
            unit->pulls[i] = weights[i] * (2 * costs[i] - balance);
    }
    memcpy(unit->edge, finder->new_edge, planes * sizeof(SpnBlock));
    unit->examples = student->count;
    return true;
}

bool spn_flip_costs_find(SpnFlipCosts *finder, int k, int32_t *costs, const SpnCancel *cancel)
{
    spn_student_open(finder->student, k, 0);
    const bool found = finder->units ? catch_up(finder, finder->units + k, costs, cancel)
                                     : count_afresh(finder->student, costs, cancel);
    if (finder->student->network.casting_vote)
        costs[0] = spn_student_casting_cost(finder->student);
    spn_student_close(finder->student);
    return found;
}
