/* The Least Action Algorithm (Mitchison and Durbin, Biol. Cybern. 60, 345, 1989), for spherical
 * weights. On a wrong example x, the hidden unit k with the smallest |h_k| = |w_k.x| takes a
 * perceptron step towards changing its sign:
 *
 *     w_k <- w_k - STEP sign(h_k) x.
 *
 * In a committee, only the units that vote wrongly are considered. */
#include "core/learners/table.h"
#include "core/model/weights.h"
#include "core/sim/example_rows.h"

#include <glib.h>
#include <math.h>

static const float STEP = 0.1F; /* on weights that start at about 1 and are never renormalised */

enum {
    BYTE_VALUES = 256,
    TEST_BLOCKS = 32,
    GROUPS_PER_POLL = 1 << 16,
    DRAWS = 16, /* blocks of random bits that the shuffle takes at a time */
};

typedef struct {
    _Alignas(SpnBlock) float signs[BYTE_VALUES][SPN_LANES];
    _Alignas(SpnBlock) float last_step[SPN_LANES];
    SpnGenerator generator;
    const SpnExamples *examples;
    SpnPerceptronPass pass;
    SpnExampleRows rows;
    int *order;
    int32_t *student; /* the weights in the form of the model */
} LeastAction;

static int group_count(const SpnMachine *machine)
{
    return (spn_machine_fan_in(machine) + SPN_LANES - 1) / SPN_LANES;
}

static double memory(const SpnMachine *machine, int capacity)
{
    return sizeof(LeastAction) + spn_example_rows_memory(machine, capacity) +
           (double)capacity * sizeof(int) +
           (double)machine->hidden_units * group_count(machine) * sizeof(SpnBlock) +
           spn_network_memory(machine, spn_blocks_for(capacity), SPN_KEEP_OUTPUTS);
}

static void *make(SpnExamples *examples, int32_t *weights, int capacity)
{
    const SpnMachine *machine = &examples->teacher.machine;
    const int groups = group_count(machine);
    LeastAction *learner = spn_aligned_new0(sizeof *learner);
    SpnStream stream = spn_stream(examples->key, SPN_STREAM_MOVES, 0);
    learner->generator = spn_generator_seeded(&stream);
    learner->examples = examples;
    learner->student = weights;
    learner->rows = spn_example_rows_make(machine, capacity);
    learner->order = g_new(int, capacity);

    for (int byte = 0; byte < BYTE_VALUES; byte++)
        for (int lane = 0; lane < SPN_LANES; lane++)
            learner->signs[byte][lane] = (float)(1 - 2 * (byte >> lane & 1));
    for (int lane = 0; lane <= (spn_machine_fan_in(machine) - 1) % SPN_LANES; lane++)
        learner->last_step[lane] = STEP;

    learner->pass = (SpnPerceptronPass){
        .units = machine->hidden_units,
        .parity = spn_machine_multiplies_votes(machine),
        .groups = groups,
        .weights = (float *)spn_blocks_new((size_t)machine->hidden_units * groups),
        .last_step = learner->last_step,
        .step = STEP,
        .signs = learner->signs[0],
        .labels = examples->labels,
        .rows = learner->rows.words,
        .example_stride = learner->rows.stride,
        .unit_stride = spn_machine_shares_inputs(machine) ? 0 : capacity * learner->rows.stride,
    };
    return learner;
}

static void destroy(void *self)
{
    LeastAction *learner = self;
    free(learner->pass.weights);
    free(learner->rows.words);
    g_free(learner->order);
    free(learner);
}

static float *unit_weights(const LeastAction *learner, int k)
{
    return learner->pass.weights + (size_t)k * learner->pass.groups * SPN_LANES;
}

/* Starts from weights of about unit size. */
static bool place_student(void *self, G_GNUC_UNUSED SpnStart start, const SpnCancel *cancel)
{
    const LeastAction *learner = self;
    const int32_t *weights = learner->student;
    const int n = learner->examples->teacher.fan_in;
    for (int k = 0; k < learner->pass.units; k++, weights += n) {
        if (spn_cancelled(cancel))
            return false;
        const double factor = sqrt(n / (double)spn_weights_dot(weights, weights, n));
        float *unit = unit_weights(learner, k);
        for (int i = 0; i < learner->pass.groups * SPN_LANES; i++)
            unit[i] = i < n ? (float)(factor * weights[i]) : 0;
    }
    return true;
}

/* Fisher and Yates, inside out. gsl_ran_shuffle would take longer than the pass itself. */
static bool shuffle(LeastAction *learner, int count, const SpnCancel *cancel)
{
    const int words = SPN_BLOCK / 64;
    SpnBlock random[DRAWS];
    for (int i = 0; i < count; i++) {
        const int draw = i % (DRAWS * words);
        if (draw == 0) {
            if (spn_cancelled(cancel))
                return false;
            learner->examples->teacher.kernel->draw_blocks(&learner->generator, random, DRAWS);
        }
        const uint64_t fraction = random[draw / words].words[draw % words] >> 27;
        const size_t place = fraction * (i + 1) >> 37; /* i < 2^27 */
        learner->order[i] = i;
        learner->order[i] = learner->order[place];
        learner->order[place] = i;
    }
    return true;
}

static bool make_pass(LeastAction *learner, int count, int *errors, const SpnCancel *cancel)
{
    const SpnPerceptronPass *pass = &learner->pass;
    const int batch = MAX(GROUPS_PER_POLL / (pass->units * pass->groups), 1);
    if (!shuffle(learner, count, cancel))
        return false;
    *errors = 0;
    for (int first = 0; first < count; first += batch) {
        if (spn_cancelled(cancel))
            return false;
        *errors += learner->examples->teacher.kernel->perceptron_steps(pass, learner->order + first,
                                                                       MIN(batch, count - first));
    }
    return true;
}

/* Gives the student the present weights. Returns false if cancelled. */
static bool copy_to_student(const LeastAction *learner, const SpnProbe *probe)
{
    const size_t n = learner->examples->teacher.fan_in;
    for (int k = 0; k < learner->pass.units && !spn_cancelled(probe->cancel); k++)
        spn_weights_from_direction(probe->machine, unit_weights(learner, k),
                                   learner->student + k * n);
    return !spn_cancelled(probe->cancel);
}

/* Passes over the examples, shuffled each time, until one pass has no error. */
static bool train(void *self, const SpnTraining *training, SpnProbe *probe)
{
    LeastAction *learner = self;
    const int count = training->examples;
    if (!spn_example_rows_extend(&learner->rows, learner->examples, count, probe->cancel))
        return false;

    int errors = 1, passes = 0;
    for (; errors > 0 && passes < training->sweeps; passes++) {
        if (!make_pass(learner, count, &errors, probe->cancel))
            return false;
        if (spn_probe_pass(probe, 1) && copy_to_student(learner, probe))
            spn_probe_note(probe, spn_examples_count_errors(learner->examples, learner->student,
                                                            count, probe->cancel));
    }

    if (!copy_to_student(learner, probe))
        return false;
    if (passes == training->sweeps)
        errors =
            spn_examples_count_errors(learner->examples, learner->student, count, probe->cancel);
    probe->measurement->passes = passes;
    probe->measurement->eps_t = (double)errors / count;
    return errors >= 0 && spn_probe_sample(probe, true, TEST_BLOCKS);
}

static const char *lacks(const SpnMachine *machine)
{
    return machine->weights == SPN_SPHERICAL ? NULL : "`weights` spherical";
}

const SpnLearner spn_least_action_learner = {
    .choice = {"least-action", "Least Action"},
    .effort = "passes",
    .solves = true,
    .covers = SPN_COVERS_NOISE | SPN_COVERS_RANDOM_LABELS,
    .lacks = lacks,
    .memory = memory,
    .make = make,
    .place = place_student,
    .train = train,
    .free = destroy,
};
