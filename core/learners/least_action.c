/* The Least Action Algorithm of Mitchison and Durbin, for spherical weights. On a wrong example,
 * the hidden unit that is nearest to changing its mind takes a perceptron step towards doing so. */
#include "core/learners/table.h"
#include "core/model/weights.h"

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
    SpnDrill drill;
    uint8_t *records;
    int recorded;
    int *order;
    int32_t *student; /* the weights in the form of the model */
} LeastAction;

static int group_count(const SpnMachine *machine)
{
    return (spn_machine_fan_in(machine) + SPN_LANES - 1) / SPN_LANES;
}

static size_t record_size(const SpnMachine *machine)
{
    const size_t fields = machine->architecture == SPN_FULL ? 1 : machine->hidden_units;
    return 1 + fields * group_count(machine);
}

static double memory(const SpnMachine *machine, int capacity)
{
    return sizeof(LeastAction) + (double)capacity * (double)(record_size(machine) + sizeof(int)) +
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
    learner->records = g_malloc_n(capacity + 8, record_size(machine));
    learner->order = g_new(int, capacity);

    for (int byte = 0; byte < BYTE_VALUES; byte++)
        for (int lane = 0; lane < SPN_LANES; lane++)
            learner->signs[byte][lane] = (float)(1 - 2 * (byte >> lane & 1));
    for (int lane = 0; lane <= (spn_machine_fan_in(machine) - 1) % SPN_LANES; lane++)
        learner->last_step[lane] = STEP;

    learner->drill = (SpnDrill){
        .units = machine->hidden_units,
        .parity = machine->architecture == SPN_PARITY,
        .groups = groups,
        .weights = (float *)spn_blocks_new((size_t)machine->hidden_units * groups),
        .last_step = learner->last_step,
        .step = STEP,
        .signs = learner->signs[0],
        .records = learner->records,
        .record_size = record_size(machine),
        .unit_stride = machine->architecture == SPN_FULL ? 0 : groups,
    };
    return learner;
}

static void destroy(void *self)
{
    LeastAction *learner = self;
    free(learner->drill.weights);
    g_free(learner->records);
    g_free(learner->order);
    free(learner);
}

static float *unit_weights(const LeastAction *learner, int k)
{
    return learner->drill.weights + (size_t)k * learner->drill.groups * SPN_LANES;
}

/* Starts from weights of about unit size. */
static bool place_student(void *self, G_GNUC_UNUSED SpnStart start, const SpnCancel *cancel)
{
    const LeastAction *learner = self;
    const int32_t *weights = learner->student;
    const int n = learner->examples->teacher.fan_in;
    for (int k = 0; k < learner->drill.units; k++, weights += n) {
        if (spn_cancelled(cancel))
            return false;
        const double factor = sqrt(n / (double)spn_weights_dot(weights, weights, n));
        float *unit = unit_weights(learner, k);
        for (int i = 0; i < learner->drill.groups * SPN_LANES; i++)
            unit[i] = i < n ? (float)(factor * weights[i]) : 0;
    }
    return true;
}

/* Exchanges the rows and columns of an 8 x 8 matrix of bits. */
static uint64_t transpose(uint64_t bits)
{
    static const uint64_t corners[] = {0x00aa00aa00aa00aa, 0x0000cccc0000cccc, 0x00000000f0f0f0f0};
    for (int level = 0; level < 3; level++) {
        const int distance = 7 << level;
        const uint64_t change = (bits ^ bits >> distance) & corners[level];
        bits ^= change ^ change << distance;
    }
    return bits;
}

/* Writes one byte of each of the eight records from `example` on, with the bits of `count` rows. */
static void write_bytes(LeastAction *learner, int example, size_t byte, SpnRows rows, int count)
{
    uint64_t bits = 0;
    for (int lane = 0; lane < count; lane++)
        bits |= (uint64_t)spn_blocks_byte(rows.first + lane * rows.stride, example) << 8 * lane;
    bits = transpose(bits);
    for (size_t i = example; i < (size_t)example + 8; i++, bits >>= 8)
        learner->records[i * learner->drill.record_size + byte] = (uint8_t)bits;
}

/* The rule takes one example at a time, so it needs each one's inputs side by side. */
static bool write_eight_records(LeastAction *learner, int example, const SpnCancel *cancel)
{
    const SpnExamples *examples = learner->examples;
    const SpnNetwork *teacher = &examples->teacher;
    const int n = teacher->fan_in;
    size_t byte = 0;
    write_bytes(learner, example, byte++, (SpnRows){examples->labels, 0}, 1);
    for (int input = 0; input < teacher->machine.inputs; input += n) {
        for (int first = 0; first < n; first += SPN_LANES) {
            if (spn_cancelled(cancel))
                return false;
            write_bytes(learner, example, byte++, spn_rows_from(examples->inputs, input + first, 0),
                        MIN(SPN_LANES, n - first));
        }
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
    const SpnDrill *drill = &learner->drill;
    const int batch = MAX(GROUPS_PER_POLL / (drill->units * drill->groups), 1);
    if (!shuffle(learner, count, cancel))
        return false;
    *errors = 0;
    for (int first = 0; first < count; first += batch) {
        if (spn_cancelled(cancel))
            return false;
        *errors += learner->examples->teacher.kernel->teach(drill, learner->order + first,
                                                            MIN(batch, count - first));
    }
    return true;
}

/* Gives the student the present weights. Returns false if cancelled. */
static bool publish(const LeastAction *learner, const SpnProbe *probe)
{
    const size_t n = learner->examples->teacher.fan_in;
    for (int k = 0; k < learner->drill.units && !spn_cancelled(probe->cancel); k++)
        spn_weights_from_direction(probe->machine, unit_weights(learner, k),
                                   learner->student + k * n);
    return !spn_cancelled(probe->cancel);
}

/* Passes over the examples, shuffled each time, until one pass has no error. */
static bool train(void *self, const SpnTraining *training, SpnProbe *probe)
{
    LeastAction *learner = self;
    const int count = training->examples;
    for (; learner->recorded < count; learner->recorded += 8)
        if (!write_eight_records(learner, learner->recorded, probe->cancel))
            return false;

    int errors = 1, passes = 0;
    for (; errors > 0 && passes < training->sweeps; passes++) {
        if (!make_pass(learner, count, &errors, probe->cancel))
            return false;
        if (spn_probe_pass(probe, 1) && publish(learner, probe))
            spn_probe_note(probe, spn_examples_count_errors(learner->examples, learner->student,
                                                            count, probe->cancel));
    }

    if (!publish(learner, probe))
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
    .covers = SPN_COVERS_NOISE,
    .lacks = lacks,
    .memory = memory,
    .make = make,
    .place = place_student,
    .train = train,
    .free = destroy,
};
