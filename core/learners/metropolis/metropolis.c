#include "core/learners/metropolis/metropolis.h"

#include "core/learners/metropolis/flip_costs.h"
#include "core/model/weights.h"

#include <glib.h>
#include <math.h>

/* Of 0.05 to 0.4, this brought eps_g to its equilibrium in the least time. */
static const double TARGET_ACCEPTANCE = 0.15;
static const double TUNING_GAIN = 1; /* doublings of the step a sweep, per unit of acceptance */

/* Of the activity: below QUIET the rejections are skipped, and BUSY is the most that counts, so
 * that a student is soon seen to have frozen. */
static const double QUIET = 0.5, BUSY = 4;
static const double RARE = 0.03;         /* an acceptance above which no look-up pays */
static const double ACTIVITY_MEMORY = 8; /* sweeps */

double spn_metropolis_memory(const SpnMachine *machine, int capacity)
{
    return sizeof(SpnMetropolis) + spn_student_memory(machine, capacity) +
           (machine->weights == SPN_BINARY
                ? spn_rejection_free_memory(machine) + spn_flip_costs_memory(machine, capacity)
                : 0);
}

void *spn_metropolis_new(SpnExamples *examples, int32_t *weights, int capacity)
{
    SpnMetropolis *metropolis = spn_aligned_new0(sizeof *metropolis);
    metropolis->student = spn_student_make(examples, weights, capacity);
    metropolis->stream = spn_stream(examples->key, SPN_STREAM_MOVES, 0);
    metropolis->generator = spn_generator_seeded(&metropolis->stream);
    metropolis->effort = spn_flip_costs_effort(&examples->teacher.machine);
    /* A table of costs does not know which flips the first example of such queries bars. */
    if (examples->teacher.machine.weights == SPN_BINARY &&
        examples->task.examples != SPN_ONE_UNIT_EXAMPLES) {
        metropolis->costs = spn_flip_costs_new(&metropolis->student, capacity);
        metropolis->rejection_free =
            spn_rejection_free_new(&metropolis->student, &metropolis->stream, metropolis->costs);
    }
    spn_metropolis_restart(metropolis, SPN_START_RANDOM, NULL);
    return metropolis;
}

void spn_metropolis_free(void *self)
{
    SpnMetropolis *metropolis = self;
    g_clear_pointer(&metropolis->rejection_free, spn_rejection_free_free);
    g_clear_pointer(&metropolis->costs, spn_flip_costs_free);
    spn_student_clear(&metropolis->student);
    free(metropolis);
}

/* The level at which a step is as large as a typical weight. */
static double top_level(const SpnMetropolis *metropolis)
{
    return log2(spn_weights_scale(&metropolis->student.network.machine)) - 1;
}

bool spn_metropolis_restart(void *self, G_GNUC_UNUSED SpnStart start,
                            G_GNUC_UNUSED const SpnCancel *cancel)
{
    SpnMetropolis *metropolis = self;
    metropolis->trained_on = -1;
    spn_student_forget(&metropolis->student);
    metropolis->level = top_level(metropolis) - 1;
    metropolis->acceptance = 0.1;
    metropolis->activity = BUSY;
    for (int k = 0; k < metropolis->student.network.machine.hidden_units; k++)
        metropolis->slack[k] = -1;
    return true;
}

/* Steps are powers of two, on either side of the level. One visit in four halves the step, one in
 * sixteen halves it twice, and so on, which lets the chain reach every point of the lattice. */
static int draw_shift(SpnMetropolis *metropolis)
{
    const uint64_t bits = spn_stream_next(&metropolis->stream);
    const int halvings = __builtin_ctzll(bits | 1U << 31) / 2;
    const int shift = (int)(metropolis->level + (double)(bits >> 32) * 0x1p-32) - halvings;
    return CLAMP(shift, 0, metropolis->student.network.depth - 2);
}

static void open_visit(SpnMetropolis *metropolis, int k)
{
    SpnStudent *student = &metropolis->student;
    if (student->visit.binary) {
        spn_student_open(student, k, 0);
        return;
    }
    spn_student_open(student, k, draw_shift(metropolis));
    if (metropolis->slack[k] < 0) {
        const SpnUnit *unit = &student->visit.unit;
        const int64_t scale = spn_weights_scale(&student->network.machine);
        metropolis->slack[k] = unit->fan_in * scale * scale -
                               spn_weights_dot(unit->weights, unit->weights, unit->fan_in);
    }
    student->visit.slack = metropolis->slack[k];
}

/* Proposals are drawn ahead for the rest of a sweep, as far as there is room. */
typedef struct {
    SpnMoves moves;
    int used;
    int undrawn;
    float temperature;
    bool looked_up; /* their costs */
} Supply;

/* Tries the next `slots` proposals on the open visit. */
static bool propose(SpnMetropolis *metropolis, Supply *supply, int k, int slots,
                    const SpnCancel *cancel)
{
    SpnStudent *student = &metropolis->student;
    const SpnKernel *kernel = student->network.kernel;
    SpnMoves *moves = &supply->moves;
    for (bool opened = true; slots > 0; opened = false) {
        if (supply->used == moves->count) {
            if (spn_cancelled(cancel))
                return false;
            moves->count = MIN(supply->undrawn, student->batch);
            kernel->draw_moves(&metropolis->generator, student->network.fan_in, supply->temperature,
                               moves);
            supply->undrawn -= moves->count;
            supply->used = 0;
        }
        const int count = MIN(slots, moves->count - supply->used);
        if (!supply->looked_up)
            spn_student_try(student, moves, supply->used, supply->used + count);
        else if (!spn_flip_costs_try(metropolis->costs, k, moves, supply->used,
                                     supply->used + count, opened, cancel))
            return false;
        supply->used += count;
        slots -= count;
    }
    return true;
}

/* Proposes from where the tally stands to the end of that sweep. */
static bool finish_sweep(SpnMetropolis *metropolis, double temperature, int sweeps_left,
                         SpnTally *tally, const SpnCancel *cancel)
{
    SpnStudent *student = &metropolis->student;
    const int units = student->network.machine.hidden_units, slots = student->network.fan_in + 1;
    const int done = (int)(tally->slot % ((int64_t)units * slots));
    Supply supply; /* no initialiser, which would clear all the moves */
    supply.used = supply.moves.count = 0;
    supply.undrawn = units * slots - done;
    supply.temperature = (float)temperature;
    supply.looked_up = metropolis->costs && metropolis->acceptance < RARE &&
                       spn_flip_costs_pay(metropolis->costs, metropolis->acceptance, sweeps_left);
    tally->slot += supply.undrawn;

    int accepted = 0;
    for (int k = done / slots, left = slots - done % slots; k < units; k++, left = slots) {
        if (spn_cancelled(cancel))
            return false;
        open_visit(metropolis, k);
        if (!propose(metropolis, &supply, k, left, cancel))
            return false;
        metropolis->slack[k] = student->visit.slack;
        accepted += spn_student_close(student);
    }
    tally->accepted += accepted;
    metropolis->acceptance += ((double)accepted / (units * slots) - metropolis->acceptance) / 2;
    spn_tally_end_sweeps(tally, 1, student->energy);
    metropolis->activity +=
        (MIN(accepted * metropolis->effort, BUSY) - metropolis->activity) / ACTIVITY_MEMORY;
    return true;
}

/* Both ways of sweeping simulate the same process, so the choice between them may look at the past
 * without biasing anything. */
bool spn_metropolis_run(SpnMetropolis *metropolis, int sweeps, double temperature, SpnTally *tally,
                        const SpnCancel *cancel)
{
    const SpnNetwork *network = &metropolis->student.network;
    const int64_t sweep = (int64_t)network->machine.hidden_units * (network->fan_in + 1),
                  end = tally->slot + sweeps * sweep;
    while (tally->slot < end) {
        if (metropolis->rejection_free && metropolis->activity < QUIET) {
            if (!spn_rejection_free_run(metropolis->rejection_free, temperature, end, tally,
                                        cancel))
                return false;
            if (tally->slot < end)
                metropolis->activity = BUSY;
        } else if (!finish_sweep(metropolis, temperature, (int)((end - tally->slot) / sweep), tally,
                                 cancel)) {
            return false;
        }
    }
    return true;
}

bool spn_metropolis_settle(SpnMetropolis *metropolis, int sweeps, double temperature,
                           double cool_from, SpnTally *tally, const SpnCancel *cancel)
{
    const SpnMachine *machine = &metropolis->student.network.machine;
    const double heat = cool_from > temperature ? cool_from - temperature : 0;
    if (machine->weights == SPN_BINARY && heat == 0)
        return spn_metropolis_run(metropolis, sweeps, temperature, tally, cancel);

    const double weights = spn_machine_weight_count(machine), top = top_level(metropolis);
    for (int left = sweeps; left > 0; left--) {
        const int64_t accepted = tally->accepted;
        if (!finish_sweep(metropolis, temperature + heat * (left - 1) / sweeps, left, tally,
                          cancel))
            return false;
        const double surplus = (double)(tally->accepted - accepted) / weights - TARGET_ACCEPTANCE;
        metropolis->level = CLAMP(metropolis->level + TUNING_GAIN * surplus, 0, top);
    }
    return true;
}
