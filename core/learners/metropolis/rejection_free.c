#include "core/learners/metropolis/rejection_free.h"

#include "core/learners/metropolis/flip_costs.h"

#include <glib.h>
#include <math.h>

enum {
    MAX_TABLES = 64,
    TABLE_BUDGET = 1 << 18, /* weights over all tables, if there are more than two */
    FACTORS = 256,
    MAX_CREDIT = 16, /* sweeps */
};

/* The flips that one state allows. A stuck student keeps returning to a few states, so the latest
 * tables are kept, under a 64-bit fingerprint of the weights. */
typedef struct {
    uint64_t fingerprint;
    uint64_t last_use; /* 0 if the table is empty */
    int32_t *costs;    /* of each flip */
    double *rates;     /* of each unit: the sum of its flips' acceptance probabilities */
    double top_rate;
} Table;

struct SpnRejectionFree {
    SpnStudent *student;
    SpnStream *stream;
    SpnFlipCosts *lookup;
    int units, fan_in;

    double temperature; /* the tables hold for this T and this P */
    int examples;
    double factors[FACTORS]; /* exp(-cost/T) */
    Table tables[MAX_TABLES];
    int table_count;
    uint64_t uses;
    uint64_t fingerprint, revision; /* of the student, when last seen */

    double credit; /* sweeps saved, less the cost of new tables; at 0, plain sweeps resume */
};

static int table_count(const SpnMachine *machine)
{
    return CLAMP(TABLE_BUDGET / spn_machine_weight_count(machine), 2, MAX_TABLES);
}

double spn_rejection_free_memory(const SpnMachine *machine)
{
    const double table = (double)spn_machine_weight_count(machine) * sizeof(int32_t) +
                         (double)machine->hidden_units * sizeof(double);
    return sizeof(SpnRejectionFree) + table_count(machine) * table;
}

SpnRejectionFree *spn_rejection_free_new(SpnStudent *student, SpnStream *stream,
                                         SpnFlipCosts *lookup)
{
    SpnRejectionFree *sampler = g_new0(SpnRejectionFree, 1);
    sampler->student = student;
    sampler->stream = stream;
    sampler->lookup = lookup;
    sampler->units = student->network.machine.hidden_units;
    sampler->fan_in = student->network.fan_in;
    sampler->examples = -1;
    sampler->table_count = table_count(&student->network.machine);
    return sampler;
}

void spn_rejection_free_free(SpnRejectionFree *sampler)
{
    for (int i = 0; i < sampler->table_count; i++) {
        g_free(sampler->tables[i].costs);
        g_free(sampler->tables[i].rates);
    }
    g_free(sampler);
}

static void set_conditions(SpnRejectionFree *sampler, double temperature)
{
    if (temperature == sampler->temperature && sampler->student->count == sampler->examples)
        return;
    sampler->temperature = temperature;
    sampler->examples = sampler->student->count;
    sampler->factors[0] = 1;
    const double factor = temperature > 0 ? exp(-1 / temperature) : 0;
    for (int cost = 1; cost < FACTORS; cost++)
        sampler->factors[cost] = sampler->factors[cost - 1] * factor;
    for (int i = 0; i < sampler->table_count; i++)
        sampler->tables[i].last_use = 0;
}

/* The Metropolis acceptance probability min(1, exp(-dE/T)). */
static double chance(const SpnRejectionFree *sampler, int cost)
{
    if (G_LIKELY((unsigned)cost < FACTORS))
        return sampler->factors[cost];
    return cost < 0 ? 1 : sampler->temperature > 0 ? exp(-cost / sampler->temperature) : 0;
}

/* The fingerprint is the XOR of these over the negative weights. This is SplitMix64's mixer. */
static uint64_t weight_mark(uint64_t index)
{
    uint64_t bits = (index + 1) * 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

static uint64_t take_fingerprint(const SpnRejectionFree *sampler, const SpnCancel *cancel)
{
    const int32_t *weights = sampler->student->network.weights;
    uint64_t fingerprint = 0;
    for (int k = 0; k < sampler->units && !spn_cancelled(cancel); k++)
        for (int i = k * sampler->fan_in; i < (k + 1) * sampler->fan_in; i++)
            fingerprint ^= weight_mark(i) * (weights[i] < 0);
    return fingerprint;
}

/* Four running sums, as an addition takes four cycles to deliver. */
static double sum_chances(const SpnRejectionFree *sampler, const int32_t *costs, int count)
{
    double sums[4] = {0};
    int i = 0;
    for (; i + 4 <= count; i += 4)
#pragma GCC unroll 4
        for (int lane = 0; lane < 4; lane++)
            sums[lane] += chance(sampler, costs[i + lane]);
    for (; i < count; i++)
        sums[0] += chance(sampler, costs[i]);
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

static bool fill_table(SpnRejectionFree *sampler, Table *table, const SpnCancel *cancel)
{
    const int n = sampler->fan_in;
    if (!table->costs) {
        table->costs = g_new(int32_t, (size_t)sampler->units * n);
        table->rates = g_new(double, sampler->units);
    }

    table->top_rate = 0;
    for (int k = 0; k < sampler->units; k++) {
        int32_t *costs = table->costs + (size_t)k * n;
        if (!spn_flip_costs_find(sampler->lookup, k, costs, cancel))
            return false;
        table->rates[k] = sum_chances(sampler, costs, n);
        table->top_rate = MAX(table->top_rate, table->rates[k]);
    }
    return true;
}

/* The table of the present state, made in place of the one longest unused if it is not there. NULL
 * if cancelled. */
static const Table *find_table(SpnRejectionFree *sampler, uint64_t fingerprint,
                               const SpnCancel *cancel)
{
    Table *oldest = sampler->tables;
    for (Table *table = oldest; table < sampler->tables + sampler->table_count; table++) {
        if (table->last_use && table->fingerprint == fingerprint) {
            table->last_use = ++sampler->uses;
            return table;
        }
        if (table->last_use < oldest->last_use)
            oldest = table;
    }
    sampler->credit -= spn_flip_costs_effort(&sampler->student->network.machine);
    oldest->fingerprint = fingerprint;
    oldest->last_use = ++sampler->uses;
    return fill_table(sampler, oldest, cancel) ? oldest : NULL;
}

static int unit_at(const SpnRejectionFree *sampler, int64_t slot)
{
    return (int)(slot / (sampler->fan_in + 1) % sampler->units);
}

/* The first slot from `slot` on whose proposal is accepted, or `end`. Candidates are drawn at the
 * largest p_k, and kept with probability p_k/max p of the unit whose turn it is (thinning). */
static int64_t next_move(SpnRejectionFree *sampler, const Table *table, int64_t slot, int64_t end)
{
    const double log_miss = log1p(-table->top_rate / (sampler->fan_in + 1));
    for (; log_miss < 0; slot++) {
        const double wait = log(spn_stream_uniform(sampler->stream)) / log_miss;
        if (wait >= (double)(end - slot))
            break;
        slot += (int64_t)wait;
        if (spn_stream_uniform(sampler->stream) * table->top_rate <
            table->rates[unit_at(sampler, slot)])
            return slot;
    }
    return end;
}

/* Flips a weight of unit k, chosen in proportion to its acceptance probability. Returns its index.
 */
static int flip_one(SpnRejectionFree *sampler, const Table *table, int k)
{
    const int first = k * sampler->fan_in;
    const double target = spn_stream_uniform(sampler->stream) * table->rates[k];
    int i = 0;
    for (double sum = 0; i + 1 < sampler->fan_in; i++) {
        sum += chance(sampler, table->costs[first + i]);
        if (sum > target)
            break;
    }

    SpnMoves move;
    move.input[0] = i;
    move.threshold[0] = INT32_MAX;
    spn_student_open(sampler->student, k, 0);
    spn_student_try(sampler->student, &move, 0, 1);
    spn_student_close(sampler->student);
    return first + i;
}

/* Lets time pass with the student at rest. */
static void rest_until(SpnRejectionFree *sampler, int64_t slot, SpnSweepTotals *totals)
{
    const int64_t sweep = (int64_t)sampler->units * (sampler->fan_in + 1);
    const int sweeps_ended = (int)(slot / sweep - totals->slot / sweep);
    spn_sweep_totals_add(totals, sweeps_ended, sampler->student->energy);
    totals->slot = slot;
    sampler->credit = MIN(sampler->credit + sweeps_ended, MAX_CREDIT);
}

bool spn_rejection_free_run(SpnRejectionFree *sampler, double temperature, int64_t end,
                            SpnSweepTotals *totals, const SpnCancel *cancel)
{
    set_conditions(sampler, temperature);
    sampler->credit = MAX(sampler->credit, MAX_CREDIT / 4.0);
    if (sampler->revision != sampler->student->revision)
        sampler->fingerprint = take_fingerprint(sampler, cancel);

    while (totals->slot < end && sampler->credit > 0) {
        const Table *table = find_table(sampler, sampler->fingerprint, cancel);
        if (!table || spn_cancelled(cancel))
            return false;
        const int64_t slot = next_move(sampler, table, totals->slot, end);
        rest_until(sampler, slot, totals);
        if (slot == end)
            break;
        sampler->fingerprint ^= weight_mark(flip_one(sampler, table, unit_at(sampler, slot)));
        totals->accepted++;
        rest_until(sampler, slot + 1, totals);
    }
    sampler->revision = sampler->student->revision;
    return true;
}
