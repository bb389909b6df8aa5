#include "core/learners/metropolis/langevin.h"

#include "core/model/weights.h"

#include <math.h>
#include <string.h>

/* A smaller unit has so few different inputs that many walls coincide, and Metropolis is fast. */
enum { LEAST_FAN_IN = 6 };

/* The walls harden in two geometric stages. The first, with three quarters of the steps, ends at
 * KNEE_WIDTH times the spread of a field, and brings the student to the right overlap. The second
 * ends at LAST_WIDTH, and takes it off the wrong side of the walls: ending at ten times that width
 * leaves six times the training error at T = 0. */
static const double KNEE_WIDTH = 0.1, LAST_WIDTH = 0.002;
static const double LEAST_WIDTH = 1e-6; /* which floats still resolve */

/* The share of the velocity that outlasts a step, in each stage. With a third of this friction the
 * perceptron's eps_g comes out 0.003 too low. */
static const float PERSISTENCE[] = {0.9F, 0.75F};

/* Moves are whole multiples of dt/MOVE_LEVELS, so the largest is four standard deviations. */
enum { MOVE_LEVELS = 8 };
enum { REFRESH_STEPS = 1024 }; /* after which rounding errors are cleared from the fields */

struct SpnLangevin {
    SpnGenerator generator, generator_of_copies;
    SpnSoftWalls walls;
    const SpnKernel *kernel;
    const SpnMachine *machine;
    float *weights, *velocities; /* laid out as the moves are, with |w|^2 = n in each unit */
    void *scratch;               /* 32 bits for each weight of one unit */
};

bool spn_langevin_takes(const SpnMachine *machine)
{
    return machine->weights == SPN_SPHERICAL && machine->hidden_units <= SPN_MAX_SOFT_UNITS &&
           spn_machine_fan_in(machine) >= LEAST_FAN_IN;
}

static size_t stride_of(const SpnMachine *machine)
{
    return ((size_t)spn_machine_fan_in(machine) + 31) / 32 * 32;
}

static size_t field_bytes(const SpnMachine *machine, int examples)
{
    return sizeof(float) * machine->hidden_units * spn_blocks_for(examples) * SPN_BLOCK;
}

double spn_langevin_memory(const SpnMachine *machine, int capacity)
{
    const double entry = 17.0 * machine->hidden_units + 4; /* bytes, over the arrays below */
    return spn_langevin_takes(machine) ? sizeof(SpnLangevin) + entry * (double)stride_of(machine) +
                                             (double)field_bytes(machine, capacity)
                                       : 0;
}

SpnLangevin *spn_langevin_new(const SpnExamples *examples, int capacity)
{
    const SpnMachine *machine = &examples->teacher.machine;
    const size_t stride = stride_of(machine), entries = machine->hidden_units * stride;
    const int n = spn_machine_fan_in(machine);
    SpnStream stream = spn_stream(examples->key, SPN_STREAM_LANGEVIN, 0);
    SpnStream stream_of_copies = spn_stream(examples->key, SPN_STREAM_LANGEVIN, 1);
    SpnLangevin *langevin = spn_aligned_new(sizeof *langevin);
    *langevin = (SpnLangevin){
        .generator = spn_generator_seeded(&stream),
        .generator_of_copies = spn_generator_seeded(&stream_of_copies),
        .walls = {.units = machine->hidden_units,
                  .fan_in = n,
                  .parity = spn_machine_multiplies_votes(machine) && machine->hidden_units > 1,
                  .inputs = examples->inputs,
                  .unit_rows = spn_machine_shares_inputs(machine) ? 0 : n,
                  .labels = examples->labels,
                  .fields = spn_aligned_new(field_bytes(machine, capacity)),
                  .stride = stride,
                  .moves = spn_aligned_new0(entries),
                  .tables = spn_aligned_new(4 * entries),
                  .gradient = spn_aligned_new(entries * sizeof(int32_t))},
        .kernel = examples->teacher.kernel,
        .machine = machine,
        .weights = spn_aligned_new(entries * sizeof(float)),
        .velocities = spn_aligned_new(entries * sizeof(float)),
        .scratch = spn_aligned_new(stride * sizeof(float)),
    };
    return langevin;
}

void spn_langevin_free(SpnLangevin *langevin)
{
    free(langevin->walls.fields);
    free(langevin->walls.moves);
    free(langevin->walls.tables);
    free(langevin->walls.gradient);
    free(langevin->weights);
    free(langevin->velocities);
    free(langevin->scratch);
    free(langevin);
}

/* l = min(1, 1.5 n/(P s tanh(1/(2T)))), where s is the probability that a unit decides the output:
 * 1 in a parity machine, and (1 x 3 ... (K - 2))/(2 x 4 ... (K - 1)) in a committee. */
double spn_langevin_spread(const SpnMachine *machine, const SpnTraining *training)
{
    double deciding = training->examples * tanh(0.5 / training->temperature);
    for (int j = 2; j < machine->hidden_units && !spn_machine_multiplies_votes(machine); j += 2)
        deciding *= (j - 1.0) / j;
    return fmin(1, 1.5 * spn_machine_fan_in(machine) / deciding);
}

/* Eight running sums in a fixed order, which the compiler may keep in vectors. Both arrays have
 * zeros as padding. */
static float dot(const float *a, const float *b, int count)
{
    typedef float Quad __attribute__((vector_size(16), may_alias));
    Quad low = {0}, high = {0};
    for (int i = 0; 4 * i < count; i += 2) {
        low += ((const Quad *)a)[i] * ((const Quad *)b)[i];
        high += ((const Quad *)a)[i + 1] * ((const Quad *)b)[i + 1];
    }
    low += high;
    return (low[0] + low[2]) + (low[1] + low[3]);
}

/* Returns the factor that it took to make |w|^2 = n. */
static float normalise(float *weights, int n)
{
    const float factor = sqrtf((float)n / dot(weights, weights, n));
    for (int i = 0; i < n; i++)
        weights[i] *= factor;
    return factor;
}

/* The nearest whole number within +-SPN_MAX_BYTE_FACTOR. */
static inline int8_t round_move(float move)
{
    const int16_t nearest = (int16_t)((int32_t)(move + 1024.5F) - 1024);
    return (int8_t)CLAMP(nearest, -SPN_MAX_BYTE_FACTOR, SPN_MAX_BYTE_FACTOR);
}

/* Uniform on [-2^31, 2^31), for each weight of a unit. */
static const int32_t *draw_noise(SpnLangevin *langevin)
{
    langevin->kernel->draw_blocks(&langevin->generator, langevin->scratch,
                                  (langevin->walls.fan_in + SPN_LANES - 1) / SPN_LANES);
    return langevin->scratch;
}

/* Computes h = w.x/sqrt(n). The kernel takes small integers, so the weights go in as digits to base
 * 60, until the rest is below `precision`. They are rounded to those digits, and so match the
 * fields. Leaves a move of zero. */
static bool compute_fields(SpnLangevin *langevin, double precision, const SpnCancel *cancel)
{
    SpnSoftWalls *walls = &langevin->walls;
    const int n = walls->fan_in;
    const size_t entries = walls->units * walls->stride;
    g_autofree float *rest = g_memdup2(langevin->weights, entries * sizeof *rest);
    float largest = 0;
    for (size_t i = 0; i < entries; i++)
        largest = MAX(largest, fabsf(rest[i]));

    memset(walls->fields, 0, field_bytes(langevin->machine, walls->examples));
    walls->width = 0;
    for (float digit = largest / SPN_MAX_BYTE_FACTOR;; digit /= 60) {
        for (size_t i = 0; i < entries; i++) {
            walls->moves[i] = round_move(rest[i] / digit);
            rest[i] -= digit * (float)walls->moves[i];
        }
        for (int k = 0; k < walls->units; k++) {
            walls->keep[k] = 1;
            walls->gain[k] = digit / sqrtf((float)n);
        }
        if (!langevin->kernel->soft_wall_gradient(walls, cancel))
            return false;
        if (digit < precision)
            break;
    }
    for (size_t i = 0; i < entries; i++)
        langevin->weights[i] -= rest[i];
    memset(walls->moves, 0, entries);
    return true;
}

/* One step of underdamped Langevin dynamics for unit k, on the sphere |w|^2 = n:
 *
 *     v  <- v - dt dU/dw, without its part along w, and scaled to |v|^2 = n - 1,
 *     v' =  c v + sqrt(1 - c^2) noise,
 *     w  <- w + dt (v + v')/2, scaled back to the sphere.
 *
 * U is the potential of the walls in units of T, c the persistence, and the noise has variance 1.
 * This is the BAOAB splitting (Leimkuhler and Matthews, Appl. Math. Res. Express 2013, 34) with the
 * kinetic energy held at its mean, which keeps a long step stable. The move is rounded, and the
 * next call of the kernel gives the fields the same rounded move. */
static void move_unit(SpnLangevin *langevin, int k, float dt, float persistence)
{
    SpnSoftWalls *walls = &langevin->walls;
    const int n = walls->fan_in;
    float *restrict w = langevin->weights + k * walls->stride;
    float *restrict v = langevin->velocities + k * walls->stride;
    int8_t *restrict moves = walls->moves + k * walls->stride;
    const int32_t *gradient = walls->gradient + k * walls->stride, *noise = draw_noise(langevin);
    const float root = sqrtf((float)n), push = dt / (walls->force_scale * walls->width * root);
    for (int i = 0; i < n; i++)
        v[i] += push * (float)gradient[i];

    const float radial = dot(v, w, n) / (float)n;
    for (int i = 0; i < n; i++)
        v[i] -= radial * w[i];
    const float scale = sqrtf((float)(n - 1) / fmaxf(dot(v, v, n), 1e-6F));
    const float kick = sqrtf(3 * (1 - persistence * persistence)) * 0x1p-31F;
    const float level = dt / MOVE_LEVELS;
    for (int i = 0; i < n; i++) {
        const float before = scale * v[i];
        v[i] = persistence * before + kick * (float)noise[i];
        moves[i] = round_move((before + v[i]) * (MOVE_LEVELS / 2.0F));
        w[i] += level * (float)moves[i];
    }
    walls->keep[k] = normalise(w, n);
    walls->gain[k] = walls->keep[k] * level / root;
}

static void load_student(SpnLangevin *langevin, const int32_t *weights)
{
    const size_t n = langevin->walls.fan_in, stride = langevin->walls.stride;
    for (int k = 0; k < langevin->walls.units; k++) {
        float *w = langevin->weights + k * stride, *v = langevin->velocities + k * stride;
        const int32_t *noise = draw_noise(langevin);
        for (size_t i = 0; i < stride; i++) {
            w[i] = i < n ? (float)weights[k * n + i] : 0;
            v[i] = i < n ? (float)noise[i] * sqrtf(3) * 0x1p-31F : 0;
        }
        normalise(w, (int)n);
    }
}

static void store_student(const SpnLangevin *langevin, int32_t *weights)
{
    const SpnSoftWalls *walls = &langevin->walls;
    for (int k = 0; k < walls->units; k++)
        spn_weights_from_direction(langevin->machine, langevin->weights + k * walls->stride,
                                   weights + (size_t)k * walls->fan_in);
}

static double width_at(int step, int steps, int knee, double first_width, double spread)
{
    const double middle = KNEE_WIDTH * spread;
    const double width =
        step < knee ? first_width * pow(middle / first_width, (double)step / knee)
                    : middle * pow(LAST_WIDTH / KNEE_WIDTH, (step + 1.0 - knee) / (steps - knee));
    return fmax(width, LEAST_WIDTH);
}

bool spn_langevin_run(SpnLangevin *langevin, int32_t *weights, const SpnTraining *training,
                      int steps, double first_width, SpnProbe *probe)
{
    SpnSoftWalls *walls = &langevin->walls;
    const double beta = 1 / training->temperature;
    const double spread = spn_langevin_spread(langevin->machine, training);
    const int knee = steps - steps / 4;
    walls->examples = training->examples;
    walls->least = (float)(1 / expm1(beta) + 1e-30);
    walls->force_scale = (float)(SPN_MAX_BYTE_FACTOR / tanh(beta / 4));
    load_student(langevin, weights);

    for (int step = 0; step < steps; step++) {
        const double width = width_at(step, steps, knee, first_width, spread);
        if (step % REFRESH_STEPS == 0 && !compute_fields(langevin, width / 4, probe->cancel))
            return false;
        walls->width = (float)width;
        if (!langevin->kernel->soft_wall_gradient(walls, probe->cancel))
            return false;
        for (int k = 0; k < walls->units; k++)
            move_unit(langevin, k, (float)fmin(2 * width, 0.8), PERSISTENCE[step >= knee]);
        spn_probe_report(probe, SPN_SWEEPS_PER_LANGEVIN_STEP);
    }
    store_student(langevin, weights);
    return true;
}

bool spn_langevin_run_copy(SpnLangevin *langevin, int32_t *copy, const SpnTraining *training,
                           int steps, double first_width, const SpnCancel *cancel)
{
    const SpnGenerator own = langevin->generator;
    langevin->generator = langevin->generator_of_copies;
    const bool finished = spn_langevin_run(langevin, copy, training, steps, first_width,
                                           &(SpnProbe){.cancel = cancel});
    langevin->generator_of_copies = langevin->generator;
    langevin->generator = own;
    return finished;
}
