/* Approximate message passing. Each weight has a field B and each unit a precision A, which give
 * its posterior mean and variance. Each example has a pull g on each unit. Both are corrected for
 * their own echo (Onsager's terms), and damped. */
#include "core/learners/amp/belief.h"
#include "core/learners/amp/signs.h"
#include "core/learners/table.h"
#include "core/model/weights.h"

#include <gsl/gsl_randist.h>
#include <math.h>

enum {
    MOST_ITERATIONS = 300,
    /* a small machine may circle for ever */ SAMPLES = 16,
    TEST_BLOCKS = 8,
    ITERATIONS_BETWEEN_QUESTIONS = 3
};
static const float DAMPING = 0.7F;
static const double TOLERANCE = 7e-4;
static const double QUESTIONS_AT_ONCE = 0.02; /* per weight */
static const double SEED = 0.1;               /* of a field that must leave a symmetric point */

typedef struct {
    SpnBelief belief;
    SpnExamples *examples;
    int32_t *student;
    SpnExampleRows sheet;
    SpnStream stream;
    int units, n, capacity;
    int known, in_use; /* examples: in the sheet, and with a pull */
    bool placed;       /* and not yet started there */
    SpnStart start;
    float *fields, *sums;   /* of each weight; and a unit's scratch */
    float *pulls, *answers; /* [unit x capacity + example]: damped, and fields or new pulls */
    double precisions[SPN_MAX_SIMULATED_K], summed_precision;
} Amp;

static double memory(const SpnMachine *machine, int capacity)
{
    return sizeof(Amp) + spn_example_rows_memory(machine, capacity) + spn_belief_memory(machine) +
           (3.0 * spn_machine_weight_count(machine) + 2.0 * machine->hidden_units * capacity) *
               sizeof(float);
}

static void *make(SpnExamples *examples, int32_t *weights, int capacity)
{
    const SpnMachine *machine = &examples->task.machine;
    const size_t count = spn_machine_weight_count(machine),
                 pulls = (size_t)machine->hidden_units * capacity;
    const Amp amp = {
        .belief = {*machine, .means = g_new0(float, count)},
        .examples = examples,
        .student = weights,
        .sheet = spn_example_rows_make(machine, capacity),
        .stream = spn_stream(examples->key, SPN_STREAM_MOVES, 0),
        .units = machine->hidden_units,
        .n = spn_machine_fan_in(machine),
        .capacity = capacity,
        .fields = g_new0(float, count),
        .sums = g_new(float, count),
        .pulls = g_new(float, pulls + 1),
        .answers = g_new(float, pulls + 1),
    };
    return g_memdup2(&amp, sizeof amp);
}

static void destroy(void *self)
{
    Amp *amp = self;
    g_free(amp->belief.means);
    free(amp->sheet.words);
    g_free(amp->fields);
    g_free(amp->sums);
    g_free(amp->pulls);
    g_free(amp->answers);
    g_free(amp);
}

/* The mean of three units' values at one input. */
static float mean_of_trio(const Amp *amp, const float *values, size_t index)
{
    const size_t n = amp->n, i = index % n;
    return (values[i] + values[n + i] + values[2 * n + i]) / 3;
}

/* Mean squares per weight. */
typedef struct {
    double change, size;
    double apart; /* the size of what sets the units apart */
    double variance;
} Motion;

static Motion update_belief(Amp *amp)
{
    SpnBelief *belief = &amp->belief;
    const bool binary = belief->machine.weights == SPN_BINARY,
               coupled = spn_belief_is_coupled(belief);
    const double count = (double)amp->units * amp->n;
    belief->summed_variance = 1 / (1 + amp->summed_precision);
    Motion motion = {0};
    for (int k = 0; k < amp->units; k++) {
        const double variance = 1 / (1 + amp->precisions[k]);
        double size = 0;
        for (size_t i = (size_t)k * amp->n; i < (size_t)(k + 1) * amp->n; i++) {
            const double common = coupled ? mean_of_trio(amp, amp->fields, i) : 0;
            const double own =
                binary ? tanh((double)amp->fields[i]) : variance * (amp->fields[i] - common);
            const double mean = own + belief->summed_variance * common;
            motion.change += (mean - belief->means[i]) * (mean - belief->means[i]) / count;
            motion.apart += own * own / count;
            size += mean * mean;
            belief->means[i] = (float)mean;
        }
        belief->variances[k] = binary ? fmax(amp->n - size, 1) / amp->n : variance;
        motion.size += size / count;
        motion.variance += belief->variances[k] / amp->units;
    }
    return motion;
}

static void jolt(Amp *amp, double size)
{
    const gsl_rng generator = spn_stream_as_gsl(&amp->stream);
    for (int i = 0; i < amp->units * amp->n; i++)
        amp->fields[i] += (float)gsl_ran_gaussian_ziggurat(&generator, size);
    update_belief(amp);
}

/* A student at the teacher is fairly sure of it; any other knows nothing. */
static void begin(Amp *amp, SpnStart start)
{
    const double precision = start == SPN_START_TEACHER ? 20 : 0;
    const int32_t *teacher = amp->examples->teacher.weights;
    for (int k = 0; k < amp->units; k++, teacher += amp->n) {
        const double scale = sqrt(amp->n / (double)spn_weights_dot(teacher, teacher, amp->n));
        for (int i = 0; i < amp->n; i++)
            amp->fields[(size_t)k * amp->n + i] = (float)(precision * scale * teacher[i]);
        amp->summed_precision = amp->precisions[k] = precision;
    }
    amp->in_use = 0;
    jolt(amp, sqrt(precision));
}

static bool place(void *self, SpnStart start, G_GNUC_UNUSED const SpnCancel *cancel)
{
    Amp *amp = self;
    amp->placed = true;
    amp->start = start;
    return true;
}

/* Guessing is a fixed point of a parity machine, and so are equal units when fully connected. */
static void use_examples(Amp *amp, int count)
{
    const bool coupled = spn_belief_is_coupled(&amp->belief);
    const bool symmetric = amp->units > 1 && amp->belief.machine.architecture != SPN_TREE;
    if (count != amp->in_use && symmetric && update_belief(amp).apart < (coupled ? 0.007 : 1e-4))
        jolt(amp, SEED);
    for (int k = 0; k < amp->units; k++)
        for (int example = amp->in_use; example < count; example++)
            amp->pulls[(size_t)k * amp->capacity + example] = 0;
    amp->in_use = count;
}

/* The curvatures of ln Z, summed over the examples. */
typedef struct {
    double units[SPN_MAX_SIMULATED_K], summed;
} Curvatures;

/* Turns one example's fields, in `answers`, into its new pulls. */
static void weigh_example(Amp *amp, const SpnScatter *scatter, int example, Curvatures *curvatures)
{
    const SpnBelief *belief = &amp->belief;
    const size_t stride = amp->capacity;
    float *answers = amp->answers + example, *pulls = amp->pulls + example;
    const double label = 1 - 2 * spn_blocks_bit(amp->examples->labels, example);
    const double shared_echo = !scatter->coupled
                                   ? 0
                                   : (belief->summed_variance - belief->variances[0]) *
                                         (pulls[0] + pulls[stride] + pulls[2 * stride]) / 3;

    /* Mirrored so that the label is +1: all units of a committee, or one of a parity machine. */
    const int mirrored = belief->machine.architecture == SPN_PARITY ? 1 : amp->units;
    double u[SPN_MAX_SIMULATED_K], slopes[SPN_MAX_SIMULATED_K];
    for (int k = 0; k < amp->units; k++)
        u[k] = (k < mirrored ? label : 1) *
               (answers[k * stride] - belief->variances[k] * pulls[k * stride] - shared_echo) *
               scatter->sharpness[k];
    const double noise = amp->examples->task.noise, chance = spn_scatter_chance(scatter, u, slopes);
    const double likelihood = MAX(noise, 1e-12) + (1 - 2 * noise) * chance;
    const double factor = scatter->coupled && likelihood < 1e-6 ? 0 : (1 - 2 * noise) / likelihood;

    double total = 0, inward = 0;
    for (int k = 0; k < amp->units; k++) {
        const double sharpness = scatter->sharpness[k], pull = factor * slopes[k] * sharpness;
        curvatures->units[k] += pull * (pull + u[k] * sharpness);
        total += pull;
        inward += pull * u[k] * sharpness;
        answers[k * stride] = fabs(pull) < 1e-15 ? 0 : (float)(k < mirrored ? label * pull : pull);
        pulls[k * stride] += DAMPING * (answers[k * stride] - pulls[k * stride]);
    }
    if (scatter->coupled) {
        const double bend =
            2 * factor * spn_trio_by_correlation(&scatter->trio, u) * pow(scatter->sharpness[0], 2);
        curvatures->units[0] += scatter->trio.correlation * bend;
        curvatures->summed += (total * total + inward + (scatter->trio.correlation - 1) * bend) / 3;
    }
}

/* Gathers the new pulls into the fields of unit k. */
static bool update_unit(Amp *amp, int k, double precision, double summed_precision,
                        const SpnCancel *cancel)
{
    const SpnUnit unit = spn_network_unit(&amp->examples->teacher, k, amp->examples->inputs, 0, 0);
    const SpnSigns inputs = {unit.inputs.first->words, unit.inputs.stride * SPN_BLOCK / 64, amp->n,
                             amp->in_use};
    if (!spn_signs_multiply(inputs, amp->answers + (size_t)k * amp->capacity, amp->sums, cancel))
        return false;
    const bool coupled = spn_belief_is_coupled(&amp->belief);
    const double root = sqrt(amp->n);
    for (int i = 0; i < amp->n; i++) {
        const size_t index = (size_t)k * amp->n + i;
        const double votes = unit.casting_vote && i == 0 ? 2 : 1;
        const double common = coupled ? mean_of_trio(amp, amp->belief.means, index) : 0;
        const double field = votes * amp->sums[i] / root + summed_precision * common +
                             votes * votes * precision * (amp->belief.means[index] - common);
        amp->fields[index] += DAMPING * ((float)field - amp->fields[index]);
    }
    amp->precisions[k] += DAMPING * (precision - amp->precisions[k]);
    return true;
}

/* Returns whether to go on: false at a rest, or if cancelled. */
static bool iterate(Amp *amp, const SpnCancel *cancel)
{
    if (amp->in_use > 0 &&
        !spn_belief_fields(&amp->belief, &amp->sheet, amp->in_use, amp->answers, cancel))
        return false;
    const SpnScatter scatter = spn_belief_scatter(&amp->belief);
    Curvatures sums = {0};
    for (int example = 0; example < amp->in_use && !spn_cancelled(cancel); example++)
        weigh_example(amp, &scatter, example, &sums);

    const double summed = fmax(sums.summed / amp->n, 0);
    const double across = (sums.units[0] + sums.units[1] + sums.units[2] - sums.summed) / 2;
    for (int k = 0; k < amp->units; k++)
        if (!update_unit(amp, k, fmax((scatter.coupled ? across : sums.units[k]) / amp->n, 0),
                         summed, cancel))
            return false;
    amp->summed_precision += DAMPING * (summed - amp->summed_precision);

    const Motion motion = update_belief(amp);
    const double scale = scatter.coupled ? fmax(motion.apart, 1e-4) : motion.size;
    return motion.size >= 1e-10 && motion.change >= TOLERANCE * TOLERANCE * scale * motion.variance;
}

static void iterate_on(Amp *amp, int count, int most, const SpnCancel *cancel)
{
    use_examples(amp, count);
    while (most-- > 0 && iterate(amp, cancel))
        continue;
}

/* The questions are those of a student that began knowing nothing, wherever it was just placed. */
static bool ask_questions(Amp *amp, const SpnTraining *training, const SpnCancel *cancel)
{
    if (amp->placed)
        begin(amp, SPN_START_RANDOM);
    if (amp->in_use != amp->known)
        iterate_on(amp, amp->known, MOST_ITERATIONS, cancel);
    const int batch = (int)ceil(QUESTIONS_AT_ONCE * amp->units * amp->n);
    while (amp->known < training->examples) {
        const int end = MIN(amp->known + batch, training->examples);
        SpnStream stream = spn_stream(amp->examples->key, SPN_STREAM_QUERIES, amp->known);
        if (!spn_belief_ask(&amp->belief, amp->examples, amp->known, end, &stream, cancel) ||
            !spn_example_rows_copy(&amp->sheet, amp->examples, amp->known, end, cancel))
            return false;
        iterate_on(amp, amp->known = end, ITERATIONS_BETWEEN_QUESTIONS, cancel);
    }
    return true;
}

static bool acquire(Amp *amp, const SpnTraining *training, const SpnCancel *cancel)
{
    if (training->examples <= amp->known)
        return true;
    if (spn_task_filters(&amp->examples->task))
        return ask_questions(amp, training, cancel);
    const int first = amp->known;
    amp->known = training->examples;
    return spn_example_rows_copy(&amp->sheet, amp->examples, first, amp->known, cancel);
}

/* Students drawn from the belief generalise as those of the posterior do. They do not fit the
 * examples as those do, so there is no training error to report. */
static bool measure(Amp *amp, SpnProbe *probe)
{
    for (int sample = 0; sample < SAMPLES; sample++) {
        spn_belief_draw(&amp->belief, &amp->stream, amp->student);
        if (spn_cancelled(probe->cancel) || !spn_probe_sample(probe, true, TEST_BLOCKS))
            return false;
    }
    return spn_belief_bayes_error(&amp->belief, amp->examples->teacher.weights, &amp->stream,
                                  &probe->measurement->eps_bayes, probe->cancel);
}

static bool train(void *self, const SpnTraining *training, SpnProbe *probe)
{
    Amp *amp = self;
    if (!acquire(amp, training, probe->cancel))
        return false;
    if (amp->placed)
        begin(amp, amp->start);
    amp->placed = false;
    use_examples(amp, training->examples);

    int done = 0;
    for (bool moving = true; moving && done < training->sweeps; done++) {
        moving = iterate(amp, probe->cancel) && done + 1 < MOST_ITERATIONS;
        if (spn_probe_pass(probe, moving ? 1 : training->sweeps - done)) {
            /* With the same random numbers each time, so that only the belief moves. */
            SpnStream onlooker = spn_stream(amp->examples->key, SPN_STREAM_MOVES, 1);
            spn_belief_draw(&amp->belief, &onlooker, amp->student);
            spn_probe_note(probe, NAN);
        }
    }
    probe->measurement->iterations = done;
    return measure(amp, probe);
}

static const char *lacks(const SpnMachine *machine)
{
    const bool coupled = machine->architecture == SPN_FULL && machine->hidden_units > 1;
    return !coupled || (machine->hidden_units == 3 && machine->weights == SPN_SPHERICAL)
               ? NULL
               : "K = 3 and `weights` spherical when fully connected";
}

const SpnLearner spn_amp_learner = {
    .choice = {"amp", "AMP"},
    .effort = "iterations",
    .learning = SPN_POSTERIOR,
    .covers = SPN_COVERS_NOISE | SPN_COVERS_FILTERS,
    .lacks = lacks,
    .memory = memory,
    .make = make,
    .place = place,
    .train = train,
    .free = destroy,
};
