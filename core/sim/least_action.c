#include "core/sim/least_action.h"

#include "core/model/weights.h"

#include <glib.h>
#include <math.h>

static const float STEP = 0.1F; /* on weights that start at about 1 and are never renormalised */

enum {
    BYTE_VALUES = 256,
    GROUPS_PER_POLL = 1 << 16,
    DRAWS = 16, /* blocks of random bits that the shuffle takes at a time */
};

struct SpnLeastAction {
    _Alignas(SpnBlock) float signs[BYTE_VALUES][SPN_LANES];
    _Alignas(SpnBlock) float last_step[SPN_LANES];
    SpnGenerator generator;
    const SpnExamples *examples;
    SpnLesson lesson;
    uint8_t *records;
    int recorded;
    int *order;
};

static int group_count(const SpnMachine *machine)
{
    return (spn_machine_fan_in(machine) + SPN_LANES - 1) / SPN_LANES;
}

static size_t record_size(const SpnMachine *machine)
{
    const size_t fields = machine->architecture == SPN_FULL ? 1 : machine->hidden_units;
    return 1 + fields * group_count(machine);
}

double spn_least_action_memory(const SpnMachine *machine, int capacity)
{
    return sizeof(SpnLeastAction) +
           (double)capacity * (double)(record_size(machine) + sizeof(int)) +
           (double)machine->hidden_units * group_count(machine) * sizeof(SpnBlock);
}

SpnLeastAction *spn_least_action_new(const SpnExamples *examples, int capacity)
{
    const SpnMachine *machine = &examples->teacher.machine;
    const int groups = group_count(machine);
    SpnLeastAction *learner = g_aligned_alloc0(1, sizeof *learner, _Alignof(SpnLeastAction));
    SpnStream stream = spn_stream(examples->key, SPN_STREAM_MOVES, 0);
    learner->generator = spn_generator_seeded(&stream);
    learner->examples = examples;
    learner->records = g_malloc_n(capacity, record_size(machine));
    learner->order = g_new(int, capacity);

    for (int byte = 0; byte < BYTE_VALUES; byte++)
        for (int lane = 0; lane < SPN_LANES; lane++)
            learner->signs[byte][lane] = (float)(1 - 2 * (byte >> lane & 1));
    for (int lane = 0; lane <= (spn_machine_fan_in(machine) - 1) % SPN_LANES; lane++)
        learner->last_step[lane] = STEP;

    learner->lesson = (SpnLesson){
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

void spn_least_action_free(SpnLeastAction *learner)
{
    g_aligned_free(learner->lesson.weights);
    g_free(learner->records);
    g_free(learner->order);
    g_aligned_free(learner);
}

static float *unit_weights(const SpnLeastAction *learner, int k)
{
    return learner->lesson.weights + (size_t)k * learner->lesson.groups * SPN_LANES;
}

bool spn_least_action_place(SpnLeastAction *learner, const int32_t *weights,
                            const SpnCancel *cancel)
{
    const int n = learner->examples->teacher.fan_in;
    for (int k = 0; k < learner->lesson.units; k++, weights += n) {
        if (spn_cancelled(cancel))
            return false;
        const double factor = sqrt(n / (double)spn_weights_dot(weights, weights, n));
        float *unit = unit_weights(learner, k);
        for (int i = 0; i < learner->lesson.groups * SPN_LANES; i++)
            unit[i] = i < n ? (float)(factor * weights[i]) : 0;
    }
    return true;
}

/* The rule takes one example at a time, so it needs each one's inputs side by side. */
static bool write_record(SpnLeastAction *learner, int example, const SpnCancel *cancel)
{
    const SpnExamples *examples = learner->examples;
    const SpnBlock *row = examples->inputs.first;
    const int n = examples->teacher.fan_in;
    uint8_t *byte = learner->records + example * learner->lesson.record_size;
    *byte++ = spn_blocks_get(spn_examples_labels(examples), example);
    for (int input = 0; input < examples->teacher.machine.inputs; input += n) {
        for (int first = 0; first < n; first += SPN_LANES) {
            if (spn_cancelled(cancel))
                return false;
            unsigned bits = 0;
            for (int lane = 0; lane < MIN(SPN_LANES, n - first); lane++) {
                bits |= spn_blocks_get(row, example) << lane;
                row += examples->inputs.stride;
            }
            *byte++ = bits;
        }
    }
    return true;
}

/* Fisher and Yates, inside out. gsl_ran_shuffle would take longer than the pass itself. */
static bool shuffle(SpnLeastAction *learner, int count, const SpnCancel *cancel)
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

static bool make_pass(SpnLeastAction *learner, int count, int *errors, const SpnCancel *cancel)
{
    const SpnLesson *lesson = &learner->lesson;
    const int batch = MAX(GROUPS_PER_POLL / (lesson->units * lesson->groups), 1);
    if (!shuffle(learner, count, cancel))
        return false;
    *errors = 0;
    for (int first = 0; first < count; first += batch) {
        if (spn_cancelled(cancel))
            return false;
        *errors += learner->examples->teacher.kernel->teach(lesson, learner->order + first,
                                                            MIN(batch, count - first));
    }
    return true;
}

bool spn_least_action_train(SpnLeastAction *learner, int count, int limit, int *passes,
                            int32_t *weights, const SpnCancel *cancel)
{
    for (; learner->recorded < count; learner->recorded++)
        if (!write_record(learner, learner->recorded, cancel))
            return false;

    int errors = 1;
    for (*passes = 0; errors > 0 && *passes < limit; ++*passes)
        if (!make_pass(learner, count, &errors, cancel))
            return false;

    const SpnNetwork *teacher = &learner->examples->teacher;
    for (int k = 0; k < learner->lesson.units; k++, weights += teacher->fan_in) {
        if (spn_cancelled(cancel))
            return false;
        spn_weights_from_direction(&teacher->machine, unit_weights(learner, k), weights);
    }
    return true;
}
