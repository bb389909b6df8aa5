#include "core/protocols/wang_landau.h"

#include "core/base/error.h"
#include "core/model/matching.h"
#include "core/protocols/protocol.h"
#include "core/sim/student.h"

#include <math.h>
#include <string.h>

enum { STAGES = 64, FIRST_MEASURED_STAGE = 16, LONGEST_REPEAT = 16 };
static const float RESOLUTION = 65536; /* the kernel draws -ln u in whole units of its inverse */

typedef struct {
    double bias;
    int64_t energy, visits;
} Bin;

typedef struct {
    SpnStudent student;
    SpnGenerator generator;
    const int32_t *teacher;
    int units, fan_in;
    int partners; /* the teacher's units that one of the student's may stand for: K or 1 */
    bool folded;  /* a flipped unit is as good as the unit */
    int *wrong;   /* weights, at [unit x partners + partner] */
    int others[SPN_MAX_SIMULATED_K]; /* their share of d, for each partner of the open unit */
    Bin *bins;
    int top, bin;
    int last_end, passages;
    int64_t accepted;
    double temperature, log_f;
} Walk;

/* A fully connected student is matched to the teacher, which keeps it off R = 0. */
int spn_wang_landau_bins(const SpnMachine *machine)
{
    const int units = machine->hidden_units, weights = spn_machine_weight_count(machine);
    if (spn_machine_multiplies_votes(machine))
        return units * (spn_machine_fan_in(machine) / 2) + 1;
    const bool matched = spn_machine_shares_inputs(machine) && units > 1;
    return (matched ? weights * (5 * units - 3) / (10 * units) : weights / 2) + 1;
}

double spn_teacher_log_copies(const SpnMachine *machine)
{
    double log_copies = 0;
    for (int k = 2; k <= machine->hidden_units; k++)
        log_copies += log((spn_machine_multiplies_votes(machine) ? 2 : 1) *
                          (spn_machine_shares_inputs(machine) ? k : 1));
    return log_copies;
}

/* Diffusion over the bins takes M^2 slots, and slows further near the teacher. */
static double first_length(const SpnMachine *machine, int sweeps)
{
    return fmax(sweeps, 1e4 * pow(spn_machine_weight_count(machine) / 100.0, 1.5));
}

static const int32_t *partner_of(const Walk *walk, int k, int partner)
{
    return walk->teacher + (size_t)(walk->partners > 1 ? partner : k) * walk->fan_in;
}

static int share_of(const Walk *walk, int wrong)
{
    return walk->folded ? MIN(wrong, walk->fan_in - wrong) : wrong;
}

/* Matches the other units once for each partner that unit k could take. */
static void find_others(Walk *walk, int k, double *scores)
{
    const int count = walk->partners;
    walk->others[0] = walk->bin - share_of(walk, walk->wrong[k]);
    for (int partner = 0; partner < count && count > 1; partner++) {
        for (int i = 0; i < count * count; i++)
            scores[i] = -walk->wrong[i];
        scores[k * count + partner] = 2.0 * count * walk->fan_in;
        int unit_of[SPN_MAX_SIMULATED_K];
        spn_best_matching(scores, count, unit_of);
        walk->others[partner] = 0;
        for (int l = 0; l < count; l++)
            walk->others[partner] += l == partner ? 0 : walk->wrong[unit_of[l] * count + l];
    }
}

static void try_flip(Walk *walk, int k, SpnMoves *moves, int j)
{
    const uint32_t input = moves->input[j];
    const int32_t *weight = walk->student.visit.unit.weights + input, before = *weight;
    int *wrong = walk->wrong + (size_t)k * walk->partners, next = INT_MAX;
    for (int l = 0; l < walk->partners; l++)
        next = MIN(next, walk->others[l] +
                             share_of(walk, wrong[l] + before * partner_of(walk, k, l)[input]));
    if (next > walk->top)
        return;

    /* The Metropolis rule for the weight exp(-E/T + bias(d)): the flip is accepted if
     * dE/T <= -ln u + the rise of the bias. The offset makes the cast round down. */
    const double far = 1 << 29, chance = (moves->threshold[j] + 0.5) / RESOLUTION;
    const double threshold =
        walk->temperature * (chance + walk->bins[next].bias - walk->bins[walk->bin].bias);
    moves->threshold[j] = (int32_t)(CLAMP(threshold, -far, far) + far) - (int32_t)far;
    spn_student_try(&walk->student, moves, j, j + 1);
    if (*weight == before)
        return;

    for (int l = 0; l < walk->partners; l++)
        wrong[l] += before * partner_of(walk, k, l)[input];
    walk->bin = next;
    if ((next == 0 || next == walk->top) && next != walk->last_end) {
        walk->passages += walk->last_end >= 0;
        walk->last_end = next;
    }
}

static void visit(Walk *walk, int k)
{
    SpnStudent *student = &walk->student;
    SpnMoves moves;
    spn_student_open(student, k, 0);
    for (int left = walk->fan_in + 1; left > 0; left -= moves.count) {
        moves.count = MIN(left, SPN_MAX_MOVES);
        student->network.kernel->draw_moves(&walk->generator, walk->fan_in, RESOLUTION, &moves);
        for (int j = 0; j < moves.count; j++) {
            if (moves.threshold[j] != INT32_MIN)
                try_flip(walk, k, &moves, j);
            Bin *bin = &walk->bins[walk->bin];
            bin->bias -= walk->log_f;
            bin->energy += student->energy + student->visit.energy_change;
            bin->visits++;
        }
    }
    walk->accepted += spn_student_close(student);
}

/* Each visit lowers the bias of its bin by ln f, until the bias equals F(d) and the histogram is
 * flat. ln f falls quickly at first, and then as 1/time, which averages the noise away. */
static bool run_stages(Walk *walk, double sweeps, const SpnCancel *cancel)
{
    const int64_t per_stage = (int64_t)ceil(sweeps / STAGES);
    const double weights = (double)walk->units * walk->fan_in;
    const double last_log_f =
        3.0 * (walk->top + 1) / ((double)per_stage * STAGES * (weights + walk->units));
    g_autofree double *scores = g_new(double, (size_t)walk->partners * walk->partners);
    for (int stage = 0; stage < STAGES; stage++) {
        const double lead = 1 - (double)stage / FIRST_MEASURED_STAGE;
        walk->log_f = last_log_f * (lead > 0 ? 4 * pow(weights / 3, lead) : (double)STAGES / stage);
        for (int d = 0; d <= walk->top && stage == FIRST_MEASURED_STAGE; d++) {
            walk->bins[d].energy = walk->bins[d].visits = walk->accepted = walk->passages = 0;
            walk->last_end = -1;
        }
        for (int64_t turn = 0; turn < per_stage * walk->units; turn++) {
            if (spn_cancelled(cancel))
                return false;
            find_others(walk, (int)(turn % walk->units), scores);
            visit(walk, (int)(turn % walk->units));
        }
    }
    return true;
}

/* The R and eps_t of the equilibrium. */
static void average_over_bins(const Walk *walk, const float *free_energy,
                              SpnMeasurement *measurement)
{
    const int bins = walk->top + 1;
    double least = INFINITY, sum = 0, wrong = 0, eps_t = 0, slots = 0;
    for (int d = 0; d < bins; d++)
        least = fmin(least, free_energy[d]);
    for (int d = 0; d < bins; d++) {
        const double weight = exp(least - free_energy[d]);
        sum += weight;
        wrong += weight * d;
        eps_t += weight * fmax(free_energy[bins + d], 0);
        slots += (double)walk->bins[d].visits;
    }
    *measurement = spn_measurement_blank();
    measurement->passages = walk->passages;
    measurement->acceptance =
        fmin((double)walk->accepted / slots * (walk->fan_in + 1) / walk->fan_in, 1);
    measurement->overlap = 1 - 2 * wrong / sum / (walk->units * walk->fan_in);
    measurement->eps_t = walk->student.count > 0 ? eps_t / sum : NAN;
    measurement->frozen = measurement->overlap > SPN_FROZEN_OVERLAP;
}

/* A walk with too few passages is repeated at 4 and at 16 times the length. */
bool spn_wang_landau(const SpnExamples *examples, const SpnTraining *training,
                     const SpnCancel *cancel, SpnMeasurement *measurement)
{
    const SpnMachine *machine = &examples->teacher.machine;
    const int units = machine->hidden_units, bins = spn_wang_landau_bins(machine);
    const int partners = spn_machine_shares_inputs(machine) ? units : 1;
    float *free_energy = training->landscape;
    g_autofree int32_t *weights = g_new(int32_t, spn_machine_weight_count(machine));
    g_autofree int *wrong = g_new0(int, (size_t)units *partners);
    g_autofree Bin *histogram = g_new0(Bin, bins);
    SpnStream stream = spn_stream(examples->key, SPN_STREAM_MOVES, 1 + (uint64_t)training->step);
    Walk walk = {
        .student = spn_student_make(examples, weights, training->examples),
        .generator = spn_generator_seeded(&stream),
        .teacher = examples->teacher.weights,
        .units = units,
        .fan_in = spn_machine_fan_in(machine),
        .partners = partners,
        .folded = spn_machine_multiplies_votes(machine) && units > 1,
        .wrong = wrong,
        .bins = histogram,
        .top = bins - 1,
        .temperature = training->temperature,
    };
    memcpy(weights, walk.teacher, spn_machine_weight_count(machine) * sizeof *weights);
    for (int pair = 0; pair < units * partners; pair++)
        for (int i = 0; i < walk.fan_in; i++)
            wrong[pair] += weights[pair / partners * walk.fan_in + i] !=
                           partner_of(&walk, pair / partners, pair % partners)[i];

    bool done = spn_student_use_examples(&walk.student, training->examples, cancel);
    for (int length = 1; done && length <= LONGEST_REPEAT && walk.passages < SPN_ENOUGH_PASSAGES;
         length *= 4)
        done = run_stages(&walk, length * first_length(machine, training->sweeps), cancel);
    spn_student_clear(&walk.student);

    for (int d = 0; d < bins; d++) {
        free_energy[d] =
            (float)(histogram[d].bias - histogram[0].bias - spn_teacher_log_copies(machine));
        free_energy[bins + d] =
            (float)((double)histogram[d].energy / (double)histogram[d].visits / training->examples);
    }
    average_over_bins(&walk, free_energy, measurement);
    return done;
}

static bool measure(SpnChain *chain, const SpnTraining *training, const SpnCancel *cancel,
                    SpnMeasurement *measurement)
{
    const SpnExamples *examples = spn_chain_examples(chain, training->examples, cancel);
    return examples && spn_wang_landau(examples, training, cancel, measurement);
}

static bool check(const SpnTask *task, double temperature, int runs, int steps, GError **error)
{
    const SpnMachine *machine = &task->machine;
    if (task->examples != SPN_RANDOM_EXAMPLES)
        return spn_refuse(error, "`examples`: the landscape is measured for random ones");
    if (machine->weights != SPN_BINARY)
        return spn_refuse(
            error, "`weights`: the landscape is measured by counting wrong weights, so they must "
                   "be binary; a spherical student hardly ever crosses between its wells");
    if (temperature == 0)
        return spn_refuse(error, "`temperature`: at 0 a walk over the landscape cannot climb; it "
                                 "must be above 0, and best 1 or more");
    if (spn_machine_weight_count(machine) > SPN_MAX_LANDSCAPE_WEIGHTS ||
        spn_wang_landau_bins(machine) < 3)
        return spn_refuse(error,
                          "`inputs`: the landscape is measured for machines of up to %d weights, "
                          "with enough inputs to get two of them wrong",
                          SPN_MAX_LANDSCAPE_WEIGHTS);
    const int most_runs = SPN_MAX_LANDSCAPE_BINS / (steps * spn_wang_landau_bins(machine));
    return runs <= most_runs ||
           spn_refuse(error,
                      "`runs`: this landscape allows at most %d, since runs x steps x values "
                      "of R is limited to %d",
                      most_runs, SPN_MAX_LANDSCAPE_BINS);
}

const SpnMethod spn_wang_landau_method = {.measures_landscape = true,
                                          .view = "landscape",
                                          .view_of_sizes = "landscape",
                                          .measure = measure,
                                          .check = check,
                                          .sweeps = first_length};
