#include "core/learners/metropolis/metropolis.h"

#include "core/learners/metropolis/flip_costs.h"
#include "core/model/weights.h"

#include <glib.h>
#include <math.h>

/* The step of spherical weights is tuned towards this acceptance. Of the values from 0.05 to 0.4,
 * it brought eps_g to its equilibrium in the least time. */
static const double TARGET_ACCEPTANCE = 0.15;
static const double TUNING_GAIN = 1; /* doublings of the step a sweep, per unit of acceptance */

/* Kinetic Monte Carlo takes over when the activity falls below QUIET, which for small units is half
 * a move a sweep. A sweep counts for at most BUSY, so that a student is soon seen to have frozen.
 */
static const double QUIET = 0.5, BUSY = 4;
static const double RARE = 0.03;         /* above this acceptance, looking dE up never pays */
static const double ACTIVITY_MEMORY = 8; /* sweeps */

double spn_metropolis_memory(const SpnMachine *machine, int capacity)
{
    return sizeof(SpnMetropolis) + spn_student_memory(machine, capacity) +
           (machine->weights == SPN_BINARY
                ? spn_rejection_free_memory(machine) + spn_flip_costs_memory(machine, capacity)
                : spn_langevin_memory(machine, capacity));
}

void *spn_metropolis_new(SpnExamples *examples, int32_t *weights, int capacity)
{
    SpnMetropolis *metropolis = spn_aligned_new0(sizeof *metropolis);
    metropolis->student = spn_student_make(examples, weights, capacity);
    metropolis->stream = spn_stream(examples->key, SPN_STREAM_MOVES, 0);
    metropolis->generator = spn_generator_seeded(&metropolis->stream);
    metropolis->effort = spn_flip_costs_effort(&examples->teacher.machine);
    /* A table of dE would not know which flips are forbidden under queries on one unit. */
    if (examples->teacher.machine.weights == SPN_BINARY &&
        examples->task.examples != SPN_ONE_UNIT_EXAMPLES) {
        metropolis->costs = spn_flip_costs_new(&metropolis->student, capacity);
        metropolis->rejection_free =
            spn_rejection_free_new(&metropolis->student, &metropolis->stream, metropolis->costs);
    }
    if (spn_langevin_takes(&examples->teacher.machine))
        metropolis->langevin = spn_langevin_new(examples, capacity);
    spn_metropolis_restart(metropolis, SPN_START_RANDOM, NULL);
    return metropolis;
}

void spn_metropolis_free(void *self)
{
    SpnMetropolis *metropolis = self;
    g_clear_pointer(&metropolis->rejection_free, spn_rejection_free_free);
    g_clear_pointer(&metropolis->costs, spn_flip_costs_free);
    g_clear_pointer(&metropolis->langevin, spn_langevin_free);
    spn_student_clear(&metropolis->student);
    free(metropolis);
}

/* The log_step at which a step is as large as a typical weight. */
static double largest_log_step(const SpnMetropolis *metropolis)
{
    return log2(spn_weights_scale(&metropolis->student.network.machine)) - 1;
}

void spn_metropolis_resume(SpnMetropolis *metropolis, double step)
{
    spn_student_forget(&metropolis->student);
    metropolis->log_step = fmax(largest_log_step(metropolis) + log2(fmin(step, 1)), 0);
    for (int k = 0; k < metropolis->student.network.machine.hidden_units; k++)
        metropolis->slack[k] = -1;
}

bool spn_metropolis_restart(void *self, SpnStart start, G_GNUC_UNUSED const SpnCancel *cancel)
{
    SpnMetropolis *metropolis = self;
    metropolis->untrained = true;
    metropolis->start = start;
    metropolis->acceptance = 0.1;
    metropolis->activity = BUSY;
    spn_metropolis_resume(metropolis, 0.5);
    return true;
}

/* The step of a visit is 2^(shift + 1), where shift is log_step rounded up or down at random. One
 * visit in four halves the step, one in sixteen halves it twice, and so on. Those small steps let
 * the chain reach every point of the lattice. */
static int draw_shift(SpnMetropolis *metropolis)
{
    const uint64_t bits = spn_stream_next(&metropolis->stream);
    const int halvings = __builtin_ctzll(bits | 1U << 31) / 2;
    const int shift = (int)(metropolis->log_step + (double)(bits >> 32) * 0x1p-32) - halvings;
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
    bool looked_up;              /* dE comes from flip_costs.h */
    const SpnTraining *observed; /* or NULL */
} Proposals;

static const SpnTraining *observed_training(const SpnSweepTotals *totals)
{
    const SpnTraining *training = totals->probe ? totals->probe->training : NULL;
    return training && training->observer ? training : NULL;
}

/* Call when the next proposal has just been tried on unit k, whose weight was `before`. */
static void tell_observer(const SpnStudent *student, int k, const Proposals *proposals,
                          int32_t before)
{
    const SpnVisit *visit = &student->visit;
    const SpnMoves *moves = &proposals->moves;
    const int j = proposals->used, input = (int)moves->input[j];
    const bool down = visit->binary ? before > 0 : moves->down[j];
    const SpnTrial trial = {k * visit->unit.fan_in + input,
                            before,
                            before + (down ? -1 : 1) * (2 << visit->shift),
                            moves->threshold[j],
                            visit->unit.weights[input] != before,
                            student->energy + visit->energy_change};
    if (trial.threshold != INT32_MIN)
        proposals->observed->observer(&trial, proposals->observed->observer_data);
}

/* Tries the next `slots` proposals on the open visit. */
static bool propose(SpnMetropolis *metropolis, Proposals *proposals, int k, int slots,
                    const SpnCancel *cancel)
{
    SpnStudent *student = &metropolis->student;
    const SpnKernel *kernel = student->network.kernel;
    SpnMoves *moves = &proposals->moves;
    for (bool opened = true; slots > 0; opened = false) {
        if (proposals->used == moves->count) {
            if (spn_cancelled(cancel))
                return false;
            moves->count = MIN(proposals->undrawn, student->batch);
            kernel->draw_moves(&metropolis->generator, student->network.fan_in,
                               proposals->temperature, moves);
            proposals->undrawn -= moves->count;
            proposals->used = 0;
        }
        const int count = proposals->observed ? 1 : MIN(slots, moves->count - proposals->used);
        const int32_t before = student->visit.unit.weights[moves->input[proposals->used]];
        if (!proposals->looked_up)
            spn_student_try(student, moves, proposals->used, proposals->used + count);
        else if (!spn_flip_costs_try(metropolis->costs, k, moves, proposals->used,
                                     proposals->used + count, opened, cancel))
            return false;
        if (proposals->observed)
            tell_observer(student, k, proposals, before);
        proposals->used += count;
        slots -= count;
    }
    return true;
}

/* Makes the proposals from totals->slot to the end of that sweep. */
static bool finish_sweep(SpnMetropolis *metropolis, double temperature, int sweeps_left,
                         SpnSweepTotals *totals, const SpnCancel *cancel)
{
    SpnStudent *student = &metropolis->student;
    const int units = student->network.machine.hidden_units, slots = student->network.fan_in + 1;
    const int done = (int)(totals->slot % ((int64_t)units * slots));
    Proposals proposals; /* no initialiser, which would clear all the moves */
    proposals.used = proposals.moves.count = 0;
    proposals.undrawn = units * slots - done;
    proposals.temperature = (float)temperature;
    proposals.observed = observed_training(totals);
    proposals.looked_up =
        metropolis->costs && metropolis->acceptance < RARE &&
        spn_flip_costs_pay(metropolis->costs, metropolis->acceptance, sweeps_left);
    totals->slot += proposals.undrawn;

    int accepted = 0;
    for (int k = done / slots, left = slots - done % slots; k < units; k++, left = slots) {
        if (spn_cancelled(cancel))
            return false;
        open_visit(metropolis, k);
        if (!propose(metropolis, &proposals, k, left, cancel))
            return false;
        metropolis->slack[k] = student->visit.slack;
        accepted += spn_student_close(student);
    }
    totals->accepted += accepted;
    metropolis->acceptance += ((double)accepted / (units * slots) - metropolis->acceptance) / 2;
    spn_sweep_totals_add(totals, 1, student->energy);
    metropolis->activity +=
        (MIN(accepted * metropolis->effort, BUSY) - metropolis->activity) / ACTIVITY_MEMORY;
    return true;
}

/* Plain sweeps and kinetic Monte Carlo simulate the same process, so the choice between them may
 * depend on the past without biasing anything. An observer needs the proposals of plain sweeps. */
bool spn_metropolis_run(SpnMetropolis *metropolis, int sweeps, double temperature,
                        SpnSweepTotals *totals, const SpnCancel *cancel)
{
    const SpnNetwork *network = &metropolis->student.network;
    const int64_t sweep = (int64_t)network->machine.hidden_units * (network->fan_in + 1),
                  end = totals->slot + sweeps * sweep;
    while (totals->slot < end) {
        if (metropolis->rejection_free && metropolis->activity < QUIET &&
            !observed_training(totals)) {
            if (!spn_rejection_free_run(metropolis->rejection_free, temperature, end, totals,
                                        cancel))
                return false;
            if (totals->slot < end)
                metropolis->activity = BUSY;
        } else if (!finish_sweep(metropolis, temperature, (int)((end - totals->slot) / sweep),
                                 totals, cancel)) {
            return false;
        }
    }
    return true;
}

bool spn_metropolis_thermalise(SpnMetropolis *metropolis, int sweeps, double temperature,
                               double cool_from, SpnSweepTotals *totals, const SpnCancel *cancel)
{
    const SpnMachine *machine = &metropolis->student.network.machine;
    const double heat = cool_from > temperature ? cool_from - temperature : 0;
    if (machine->weights == SPN_BINARY && heat == 0)
        return spn_metropolis_run(metropolis, sweeps, temperature, totals, cancel);

    const double weights = spn_machine_weight_count(machine), top = largest_log_step(metropolis);
    for (int left = sweeps; left > 0; left--) {
        const int64_t accepted = totals->accepted;
        if (!finish_sweep(metropolis, temperature + heat * (left - 1) / sweeps, left, totals,
                          cancel))
            return false;
        const double surplus = (double)(totals->accepted - accepted) / weights - TARGET_ACCEPTANCE;
        metropolis->log_step = CLAMP(metropolis->log_step + TUNING_GAIN * surplus, 0, top);
    }
    return true;
}
