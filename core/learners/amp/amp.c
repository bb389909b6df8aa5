/* Approximate message passing (AMP), as in Aubin et al., The committee machine, NeurIPS 2018.
 *
 * It estimates the posterior mean m_i of each weight, and the mean variance V of the weights of
 * each hidden unit. With n inputs x_i to a unit and the label y, one iteration is
 *
 *     omega = sum_i x_i m_i/sqrt(n) - V g                  for each example and unit,
 *     g     = d ln Z_out/d omega                           (g_out),
 *     A     = -sum over examples of (dg/d omega)/n         for each unit,
 *     B_i   = sum over examples of x_i g/sqrt(n) + A m_i   for each weight,
 *     m_i   = tanh B_i (binary),    B_i/(1 + A) (spherical).
 *
 * Z_out is the probability of y if the fields are Gaussians of mean omega and variance V. The terms
 * -V g and A m_i, with the previous g and m, are the Onsager terms (reaction terms): they remove a
 * message's own effect from what it gets back. A, B and g are damped.
 *
 * The three units of a fully connected machine are coupled. A and V are then matrices with two
 * eigenvalues: one along the sum of the units ("summed"), and one across it. */
#include "core/learners/amp/belief.h"
#include "core/learners/amp/signs.h"
#include "core/learners/table.h"
#include "core/model/weights.h"

#include <gsl/gsl_randist.h>
#include <math.h>

enum {
    MOST_ITERATIONS = 300, /* a small machine may never converge */
    SAMPLES = 16,          /* students drawn from the belief, to measure eps_g */
    TEST_BLOCKS = 8,
    ITERATIONS_BETWEEN_QUERIES = 3
};
static const float DAMPING = 0.7F; /* the weight of the new value */
static const double TOLERANCE =
    7e-4; /* of the change of m in an iteration, relative to sqrt(V) |m| */
static const double QUERIES_AT_ONCE = 0.02; /* per weight */
static const double KICK = 0.1; /* the standard deviation of a symmetry-breaking kick to B */

typedef struct {
    SpnBelief belief;
    SpnExamples *examples;
    int32_t *student;
    SpnExampleRows rows;
    SpnStream stream;
    int units, n, capacity;
    int in_use;  /* examples that have a g */
    bool placed; /* the student was placed, and has not yet started from there */
    SpnStart start;
    float *fields, *sums; /* B of each weight; and scratch for one unit */
    float *g_out, *work;  /* [unit x capacity + example]: the damped g; and omega, then the new g */
    double precisions[SPN_MAX_SIMULATED_K], summed_precision; /* A */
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
                 messages = (size_t)machine->hidden_units * capacity;
    const Amp amp = {
        .belief = {*machine, .means = g_new0(float, count)},
        .examples = examples,
        .student = weights,
        .rows = spn_example_rows_make(machine, capacity),
        .stream = spn_stream(examples->key, SPN_STREAM_MOVES, 0),
        .units = machine->hidden_units,
        .n = spn_machine_fan_in(machine),
        .capacity = capacity,
        .fields = g_new0(float, count),
        .sums = g_new(float, count),
        .g_out = g_new(float, messages + 1),
        .work = g_new(float, messages + 1),
    };
    return g_memdup2(&amp, sizeof amp);
}

static void destroy(void *self)
{
    Amp *amp = self;
    g_free(amp->belief.means);
    free(amp->rows.words);
    g_free(amp->fields);
    g_free(amp->sums);
    g_free(amp->g_out);
    g_free(amp->work);
    g_free(amp);
}

/* The mean of three units' values at one input. */
static float mean_over_units(const Amp *amp, const float *values, size_t index)
{
    const size_t n = amp->n, i = index % n;
    return (values[i] + values[n + i] + values[2 * n + i]) / 3;
}

/* Mean squares per weight. */
typedef struct {
    double change, size;
    double specialisation; /* of the part of m in which the units differ */
    double variance;
} Update;

/* m and V from B and A. */
static Update update_belief(Amp *amp)
{
    SpnBelief *belief = &amp->belief;
    const bool binary = belief->machine.weights == SPN_BINARY,
               coupled = spn_belief_is_coupled(belief);
    const double count = (double)amp->units * amp->n;
    belief->summed_variance = 1 / (1 + amp->summed_precision);
    Update update = {0};
    for (int k = 0; k < amp->units; k++) {
        const double variance = 1 / (1 + amp->precisions[k]);
        double size = 0;
        for (size_t i = (size_t)k * amp->n; i < (size_t)(k + 1) * amp->n; i++) {
            const double common = coupled ? mean_over_units(amp, amp->fields, i) : 0;
            const double own =
                binary ? tanh((double)amp->fields[i]) : variance * (amp->fields[i] - common);
            const double mean = own + belief->summed_variance * common;
            update.change += (mean - belief->means[i]) * (mean - belief->means[i]) / count;
            update.specialisation += own * own / count;
            size += mean * mean;
            belief->means[i] = (float)mean;
        }
        belief->variances[k] = binary ? fmax(amp->n - size, 1) / amp->n : variance;
        update.size += size / count;
        update.variance += belief->variances[k] / amp->units;
    }
    return update;
}

/* Adds Gaussian noise to B. */
static void kick(Amp *amp, double size)
{
    const gsl_rng generator = spn_stream_as_gsl(&amp->stream);
    for (int i = 0; i < amp->units * amp->n; i++)
        amp->fields[i] += (float)gsl_ran_gaussian_ziggurat(&generator, size);
    update_belief(amp);
}

/* A start at the teacher has a precision of 20 about it. A random start has the prior. */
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
    kick(amp, sqrt(precision));
}

static bool place(void *self, SpnStart start, G_GNUC_UNUSED const SpnCancel *cancel)
{
    Amp *amp = self;
    amp->placed = true;
    amp->start = start;
    return true;
}

/* m = 0 is a fixed point of a parity machine, and so are equal units when fully connected. A
 * symmetry-breaking kick lets the iteration leave such a point if it is unstable. */
static void use_examples(Amp *amp, int count)
{
    const bool coupled = spn_belief_is_coupled(&amp->belief);
    const bool symmetric = spn_machine_has_symmetry(&amp->belief.machine);
    if (count != amp->in_use && symmetric &&
        update_belief(amp).specialisation < (coupled ? 0.007 : 1e-4))
        kick(amp, KICK);
    for (int k = 0; k < amp->units; k++)
        for (int example = amp->in_use; example < count; example++)
            amp->g_out[(size_t)k * amp->capacity + example] = 0;
    amp->in_use = count;
}

/* -dg/d omega, summed over the examples. */
typedef struct {
    double units[SPN_MAX_SIMULATED_K], summed;
} Curvatures;

/* Subtracts the Onsager term V g from one example's fields, in `work`, and replaces them by the new
 * g. With u = omega/sqrt(V), the label noise p and the probability C(u) of the right output,
 *
 *     Z_out = p + (1 - 2p) C,    g = (1 - 2p) (dC/du)/(Z_out sqrt(V)),    -dg/d omega = g (g +
 * omega/V). */
static void update_example(Amp *amp, const SpnFieldCovariance *covariance, int example,
                           Curvatures *curvatures)
{
    const SpnBelief *belief = &amp->belief;
    const size_t stride = amp->capacity;
    float *work = amp->work + example, *g_out = amp->g_out + example;
    const double label = 1 - 2 * spn_blocks_bit(amp->examples->labels, example);
    const double shared_onsager = !covariance->coupled
                                      ? 0
                                      : (belief->summed_variance - belief->variances[0]) *
                                            (g_out[0] + g_out[stride] + g_out[2 * stride]) / 3;

    /* Mirrored so that the label is +1: all units of a committee, or one of a parity machine. */
    const int mirrored = spn_machine_multiplies_votes(&belief->machine) ? 1 : amp->units;
    double u[SPN_MAX_SIMULATED_K], slopes[SPN_MAX_SIMULATED_K];
    for (int k = 0; k < amp->units; k++)
        u[k] = (k < mirrored ? label : 1) *
               (work[k * stride] - belief->variances[k] * g_out[k * stride] - shared_onsager) *
               covariance->inverse_sigma[k];
    const double noise = amp->examples->task.noise,
                 chance = spn_belief_output_chance(covariance, u, slopes);
    const double likelihood = MAX(noise, 1e-12) + (1 - 2 * noise) * chance;
    const double factor =
        covariance->coupled && likelihood < 1e-6 ? 0 : (1 - 2 * noise) / likelihood;

    double total = 0, g_dot_u = 0;
    for (int k = 0; k < amp->units; k++) {
        const double inverse_sigma = covariance->inverse_sigma[k],
                     g = factor * slopes[k] * inverse_sigma;
        curvatures->units[k] += g * (g + u[k] * inverse_sigma);
        total += g;
        g_dot_u += g * u[k] * inverse_sigma;
        work[k * stride] = fabs(g) < 1e-15 ? 0 : (float)(k < mirrored ? label * g : g);
        g_out[k * stride] += DAMPING * (work[k * stride] - g_out[k * stride]);
    }
    if (covariance->coupled) {
        const double cross_curvature = 2 * factor * spn_trio_by_correlation(&covariance->trio, u) *
                                       pow(covariance->inverse_sigma[0], 2);
        curvatures->units[0] += covariance->trio.correlation * cross_curvature;
        curvatures->summed +=
            (total * total + g_dot_u + (covariance->trio.correlation - 1) * cross_curvature) / 3;
    }
}

/* B_i = sum of x_i g/sqrt(n) + A m_i for unit k. The second part is the Onsager term. */
static bool update_unit(Amp *amp, int k, double precision, double summed_precision,
                        const SpnCancel *cancel)
{
    const SpnUnit unit = spn_network_unit(&amp->examples->teacher, k, amp->examples->inputs, 0, 0);
    const SpnSigns inputs = {unit.inputs.first->words, unit.inputs.stride * SPN_BLOCK / 64, amp->n,
                             amp->in_use};
    if (!spn_signs_multiply(inputs, amp->work + (size_t)k * amp->capacity, amp->sums, cancel))
        return false;
    const bool coupled = spn_belief_is_coupled(&amp->belief);
    const double root = sqrt(amp->n);
    for (int i = 0; i < amp->n; i++) {
        const size_t index = (size_t)k * amp->n + i;
        const double votes = unit.casting_vote && i == 0 ? 2 : 1;
        const double common = coupled ? mean_over_units(amp, amp->belief.means, index) : 0;
        const double field = votes * amp->sums[i] / root + summed_precision * common +
                             votes * votes * precision * (amp->belief.means[index] - common);
        amp->fields[index] += DAMPING * ((float)field - amp->fields[index]);
    }
    amp->precisions[k] += DAMPING * (precision - amp->precisions[k]);
    return true;
}

/* Returns whether to go on: false once converged, or if cancelled. */
static bool iterate(Amp *amp, const SpnCancel *cancel)
{
    if (amp->in_use > 0 &&
        !spn_belief_fields(&amp->belief, &amp->rows, amp->in_use, amp->work, cancel))
        return false;
    const SpnFieldCovariance covariance = spn_belief_covariance(&amp->belief);
    Curvatures sums = {0};
    for (int example = 0; example < amp->in_use && !spn_cancelled(cancel); example++)
        update_example(amp, &covariance, example, &sums);

    const double summed = fmax(sums.summed / amp->n, 0);
    const double across = (sums.units[0] + sums.units[1] + sums.units[2] - sums.summed) / 2;
    for (int k = 0; k < amp->units; k++)
        if (!update_unit(amp, k, fmax((covariance.coupled ? across : sums.units[k]) / amp->n, 0),
                         summed, cancel))
            return false;
    amp->summed_precision += DAMPING * (summed - amp->summed_precision);

    const Update update = update_belief(amp);
    const double scale = covariance.coupled ? fmax(update.specialisation, 1e-4) : update.size;
    return update.size >= 1e-10 && update.change >= TOLERANCE * TOLERANCE * scale * update.variance;
}

static void iterate_on(Amp *amp, int count, int most, const SpnCancel *cancel)
{
    use_examples(amp, count);
    while (most-- > 0 && iterate(amp, cancel))
        continue;
}

/* The queries are those of a student that started from the prior, wherever it was just placed. */
static bool make_queries(Amp *amp, const SpnTraining *training, const SpnCancel *cancel)
{
    if (amp->placed)
        begin(amp, SPN_START_RANDOM);
    if (amp->in_use != amp->rows.copied)
        iterate_on(amp, amp->rows.copied, MOST_ITERATIONS, cancel);
    const int batch = (int)ceil(QUERIES_AT_ONCE * amp->units * amp->n);
    while (amp->rows.copied < training->examples) {
        const int first = amp->rows.copied, end = MIN(first + batch, training->examples);
        SpnStream stream = spn_stream(amp->examples->key, SPN_STREAM_QUERIES, first);
        if (!spn_belief_choose_queries(&amp->belief, amp->examples, first, end, &stream, cancel) ||
            !spn_example_rows_extend(&amp->rows, amp->examples, end, cancel))
            return false;
        iterate_on(amp, end, ITERATIONS_BETWEEN_QUERIES, cancel);
    }
    return true;
}

/* Further replicas learn from the queries of the first. */
static bool add_examples(Amp *amp, const SpnTraining *training, const SpnCancel *cancel)
{
    if (training->examples > amp->rows.copied && spn_task_filters(&amp->examples->task) &&
        !amp->examples->borrowed)
        return make_queries(amp, training, cancel);
    return spn_example_rows_extend(&amp->rows, amp->examples, training->examples, cancel);
}

/* Students drawn from the belief generalise as those of the posterior do. They do not fit the
 * examples as those do, so there is no training error to report. */
static bool measure(Amp *amp, SpnProbe *probe)
{
    for (int sample = 0; sample < SAMPLES; sample++) {
        spn_belief_draw(&amp->belief, &amp->stream, amp->student);
        if (spn_cancelled(probe->cancel) || !spn_probe_sample(probe, true, TEST_BLOCKS))
            return false;
        if (sample == 0)
            spn_probe_keep_earlier(probe);
    }
    return spn_belief_bayes_error(&amp->belief, amp->examples->teacher.weights, &amp->stream,
                                  &probe->measurement->eps_bayes, probe->cancel);
}

static bool train(void *self, const SpnTraining *training, SpnProbe *probe)
{
    Amp *amp = self;
    if (!add_examples(amp, training, probe->cancel))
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
            SpnStream same_noise = spn_stream(amp->examples->key, SPN_STREAM_MOVES, 1);
            spn_belief_draw(&amp->belief, &same_noise, amp->student);
            spn_probe_note(probe, NAN);
        }
    }
    probe->measurement->iterations = done;
    return measure(amp, probe);
}

static const char *lacks(const SpnMachine *machine)
{
    const bool coupled = spn_machine_shares_inputs(machine) && machine->hidden_units > 1;
    return !coupled || (machine->hidden_units == 3 && machine->weights == SPN_SPHERICAL)
               ? NULL
               : "K = 3 and `weights` spherical when fully connected";
}

const SpnLearner spn_amp_learner = {
    .choice = {"amp", "message passing"},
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
