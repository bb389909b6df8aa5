#include "core/sim/meter.h"

#include "core/model/generalisation.h"
#include "core/model/overlaps.h"

#include <glib.h>
#include <math.h>

enum {
    MAX_ENUMERATED = 12, /* the fan-in up to which a unit is tried on every possible input */
    MAX_TILE = 16,       /* blocks of test inputs held at a time */
    MIN_TEST_BLOCKS = 8,
    MAX_TEST_BLOCKS = 1 << 14,
    MAX_SAMPLES = 1 << 16,
};

static const double SHARE = 0.03; /* of the time of the measured sweeps */

typedef enum {
    BY_DISTANCE,    /* binary units, exactly, from their Hamming distance to the teacher */
    BY_ANGLE,       /* spherical units, as for Gaussian inputs */
    BY_ENUMERATION, /* small spherical units, exactly */
    BY_COUNTING     /* the fully connected machine, on fresh inputs */
} Method;

struct SpnMeter {
    SpnGenerator generator;
    SpnMachine machine;
    Method method;
    int32_t *student_weights, *teacher_weights;
    double *overlaps;
    double eps_g; /* of the weights at the last update; NAN until it is computed */
    double *errors_by_distance;
    SpnRows inputs;
    SpnNetwork student, teacher; /* whole machines when counting, single units when enumerating */
};

static Method method_for(const SpnMachine *machine)
{
    if (spn_machine_shares_inputs(machine) && machine->hidden_units > 1)
        return BY_COUNTING;
    if (machine->weights == SPN_BINARY)
        return BY_DISTANCE;
    return spn_machine_fan_in(machine) <= MAX_ENUMERATED ? BY_ENUMERATION : BY_ANGLE;
}

/* The blocks of inputs that are held. */
static int tile_for(const SpnMachine *machine)
{
    switch (method_for(machine)) {
    case BY_COUNTING:
        return CLAMP((1 << 16) / machine->inputs, 1, MAX_TILE);
    case BY_ENUMERATION:
        return spn_blocks_for(1 << spn_machine_fan_in(machine));
    default:
        return 0;
    }
}

double spn_meter_memory(const SpnMachine *machine)
{
    const double fan_in = spn_machine_fan_in(machine);
    const int tile = tile_for(machine);
    return sizeof(SpnMeter) +
           (2.0 * spn_overlaps_count(machine) + 4 * (fan_in + 2)) * sizeof(double) +
           fan_in * tile * sizeof(SpnBlock) +
           2 * spn_network_memory(machine, tile, SPN_KEEP_OUTPUTS);
}

/* Example m has the binary digits of m as its inputs. */
static void list_all_inputs(SpnRows inputs, int fan_in, int blocks)
{
    static const uint64_t within_word[] = {0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc,
                                           0xf0f0f0f0f0f0f0f0, 0xff00ff00ff00ff00,
                                           0xffff0000ffff0000, 0xffffffff00000000};
    const int words = SPN_BLOCK / 64, low = G_N_ELEMENTS(within_word);
    for (int i = 0; i < fan_in; i++)
        for (int word = 0; word < blocks * words; word++)
            spn_rows_from(inputs, i, word / words).first->words[word % words] =
                i < low ? within_word[i] : -(uint64_t)(word >> (i - low) & 1);
}

SpnMeter *spn_meter_new(const SpnMachine *machine, const SpnKernel *kernel, SpnKey key,
                        int32_t *student, int32_t *teacher)
{
    const int fan_in = spn_machine_fan_in(machine), tile = tile_for(machine);
    SpnMeter *meter = spn_aligned_new0(sizeof *meter);
    SpnStream stream = spn_stream(key, SPN_STREAM_TEST_INPUTS, 0);
    meter->generator = spn_generator_seeded(&stream);
    meter->machine = *machine;
    meter->method = method_for(machine);
    meter->student_weights = student;
    meter->teacher_weights = teacher;
    meter->overlaps = g_new0(double, spn_overlaps_count(machine));

    if (meter->method == BY_DISTANCE)
        meter->errors_by_distance = spn_binary_unit_errors(fan_in);
    if (tile > 0) {
        const SpnMachine unit = {SPN_TREE, machine->weights, 1, fan_in};
        const SpnMachine *tested = meter->method == BY_COUNTING ? machine : &unit;
        meter->inputs = (SpnRows){spn_blocks_new((size_t)fan_in * tile), tile};
        meter->student = spn_network_make(tested, kernel, student, tile, SPN_KEEP_OUTPUTS);
        meter->teacher = spn_network_make(tested, kernel, teacher, tile, SPN_KEEP_OUTPUTS);
    }
    if (meter->method == BY_ENUMERATION)
        list_all_inputs(meter->inputs, fan_in, tile);
    return meter;
}

void spn_meter_free(SpnMeter *meter)
{
    spn_network_clear(&meter->student);
    spn_network_clear(&meter->teacher);
    free(meter->inputs.first);
    g_free(meter->errors_by_distance);
    g_free(meter->overlaps);
    free(meter);
}

/* Spends about SHARE of the time on measuring. The costs below are estimates in nanoseconds. They
 * decide only how many samples are taken, and so bias nothing. */
SpnMeterPlan spn_meter_plan(const SpnMachine *machine, int examples, int sweeps)
{
    const double weights = spn_machine_weight_count(machine), units = machine->hidden_units;
    const double budget = SHARE * sweeps * (weights + 10 * units) * (4 + spn_blocks_for(examples));
    const double block = weights * (machine->weights == SPN_BINARY ? 4 : 40);
    const Method method = method_for(machine);

    double sample = 100 + weights + units * units * units / 4;
    if (method == BY_COUNTING)
        sample += units * weights / 2 + 2 * block;
    if (method == BY_ENUMERATION)
        sample += (tile_for(machine) + 2) * block;

    const int samples = (int)CLAMP(budget / sample, 1, MIN(sweeps, MAX_SAMPLES));
    const double blocks = CLAMP(budget / block, MIN_TEST_BLOCKS, MAX_TEST_BLOCKS);
    return (SpnMeterPlan){samples, (int)ceil(blocks / samples)};
}

bool spn_meter_update_overlaps(SpnMeter *meter, const SpnCancel *cancel)
{
    meter->eps_g = NAN;
    return spn_overlaps_compute(&meter->machine, meter->student_weights, meter->teacher_weights,
                                meter->overlaps, cancel);
}

const double *spn_meter_overlaps(const SpnMeter *meter)
{
    return meter->overlaps;
}

/* On how many of the inputs student and teacher disagree; -1 if cancelled. */
static int count_disagreements(SpnMeter *meter, SpnRows inputs, const SpnCancel *cancel)
{
    const int blocks = (int)inputs.stride;
    if (!spn_network_respond(&meter->student, inputs, 0, blocks, cancel) ||
        !spn_network_respond(&meter->teacher, inputs, 0, blocks, cancel))
        return -1;
    return meter->student.kernel->count_differences(spn_network_outputs(&meter->student),
                                                    spn_network_outputs(&meter->teacher),
                                                    blocks * SPN_BLOCK);
}

/* eps_g as the share of fresh random inputs on which student and teacher disagree. */
static bool count_eps_g(SpnMeter *meter, int blocks, double *eps_g, const SpnCancel *cancel)
{
    const int tile = (int)meter->inputs.stride;
    const bool at_teacher = spn_overlaps_mean(&meter->machine, meter->overlaps) == 1;
    double wrong = 0;
    for (int left = blocks; left > 0; left -= tile) {
        const SpnRows inputs = {meter->inputs.first, MIN(left, tile)};
        meter->student.kernel->draw_blocks(&meter->generator, inputs.first,
                                           inputs.stride * meter->machine.inputs);
        const int count = at_teacher ? 0 : count_disagreements(meter, inputs, cancel);
        if (count < 0)
            return false;
        wrong += count;
    }
    *eps_g = wrong / blocks / SPN_BLOCK;
    return true;
}

/* The probability that unit k disagrees with its teacher unit on a random input. */
static double unit_error(SpnMeter *meter, int k)
{
    const int fan_in = spn_machine_fan_in(&meter->machine);
    const size_t first = (size_t)k * fan_in;
    if (meter->method == BY_DISTANCE)
        return meter
            ->errors_by_distance[2 * lround(fan_in * (1 - meter->overlaps[k]) / 2) +
                                 (meter->student_weights[first] != meter->teacher_weights[first])];
    if (meter->method == BY_ANGLE)
        return spn_spherical_unit_error(meter->overlaps[k]);

    meter->student.weights = meter->student_weights + first;
    meter->teacher.weights = meter->teacher_weights + first;
    return count_disagreements(meter, meter->inputs, NULL) /
           (double)(meter->inputs.stride * SPN_BLOCK);
}

bool spn_meter_eps_g(SpnMeter *meter, int test_blocks, double *eps_g, const SpnCancel *cancel)
{
    if (meter->method == BY_COUNTING)
        return count_eps_g(meter, test_blocks, eps_g, cancel);

    if (isnan(meter->eps_g)) {
        double errors[SPN_MAX_SIMULATED_K];
        for (int k = 0; k < meter->machine.hidden_units; k++)
            errors[k] = unit_error(meter, k);
        meter->eps_g = spn_generalisation_error(&meter->machine, errors);
    }
    *eps_g = meter->eps_g;
    return true;
}
