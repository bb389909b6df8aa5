/* A field for each unit and example, and one loop over the examples for each proposal. This file is
 * built without vectorisation. */
#include "tests/bench/reference.h"

#include "tests/bench/bench.h"

#include <glib.h>
#include <gsl/gsl_randist.h>
#include <math.h>

typedef struct {
    SpnMachine machine;
    int fan_in, count, examples;
    const gsl_rng *random;
    signed char *inputs; /* [input][example] */
    bool *labels;
    double *weights, *fields; /* [unit][input], [unit][example] */
    int *negatives;           /* units that say -1 on each example */
    bool output[SPN_MAX_SIMULATED_K + 1];
} Plain;

static const signed char *inputs_of(const Plain *plain, int weight)
{
    return plain->inputs + (size_t)(weight % plain->machine.inputs) * plain->examples;
}

static double *fields_of(const Plain *plain, int weight)
{
    return plain->fields + (size_t)(weight / plain->fan_in) * plain->examples;
}

static double draw_sign(const Plain *plain)
{
    return gsl_ran_bernoulli(plain->random, 0.5) ? 1 : -1;
}

static void add_to_weight(Plain *plain, int weight, double change)
{
    const signed char *inputs = inputs_of(plain, weight);
    double *fields = fields_of(plain, weight);
    int *negatives = plain->negatives;
    plain->weights[weight] += change;
    for (int mu = 0, end = plain->examples; mu < end; mu++) {
        const double old = fields[mu];
        fields[mu] += change * inputs[mu];
        negatives[mu] += (fields[mu] < 0) - (old < 0);
    }
}

static void draw_weights(Plain *plain)
{
    for (int weight = 0; weight < plain->count; weight++) {
        const double value = plain->machine.weights == SPN_BINARY
                                 ? draw_sign(plain)
                                 : gsl_ran_ugaussian(plain->random);
        add_to_weight(plain, weight, value - plain->weights[weight]);
    }
}

static int cost_of(const Plain *plain, int weight, double change)
{
    const signed char *inputs = inputs_of(plain, weight);
    const double *fields = fields_of(plain, weight);
    int cost = 0;
    for (int mu = 0; mu < plain->examples; mu++) {
        const int turn = (fields[mu] + change * inputs[mu] < 0) - (fields[mu] < 0);
        if (turn) {
            const bool *output = plain->output + plain->negatives[mu];
            cost += (output[turn] != plain->labels[mu]) - (*output != plain->labels[mu]);
        }
    }
    return cost;
}

/* A spherical weight takes a step that keeps a Gaussian prior. Returns whether it moved. */
static bool propose(Plain *plain, double step, double temperature)
{
    const int weight = (int)gsl_rng_uniform_int(plain->random, plain->count);
    const double old = plain->weights[weight];
    const double change =
        plain->machine.weights == SPN_BINARY
            ? -2 * old
            : old * (sqrt(1 - step * step) - 1) + gsl_ran_gaussian_ziggurat(plain->random, step);
    const int cost = cost_of(plain, weight, change);
    if (cost > 0 && gsl_rng_uniform(plain->random) >= exp(-cost / temperature))
        return false;
    add_to_weight(plain, weight, change);
    return true;
}

static void set_up(Plain *plain)
{
    const int units = plain->machine.hidden_units;
    for (int count = 0; count <= units; count++)
        plain->output[count] =
            plain->machine.architecture == SPN_PARITY ? count % 2 : 2 * count > units;
    for (size_t i = 0; i < (size_t)plain->machine.inputs * plain->examples; i++)
        plain->inputs[i] = (signed char)draw_sign(plain);

    draw_weights(plain); /* the teacher */
    for (int mu = 0; mu < plain->examples; mu++)
        plain->labels[mu] = plain->output[plain->negatives[mu]];
    draw_weights(plain);
}

double bench_reference_seconds(const SpnMachine *machine, int examples, double temperature,
                               int sweeps)
{
    const int count = spn_machine_weight_count(machine);
    gsl_rng *random = gsl_rng_alloc(gsl_rng_taus2);
    g_autofree signed char *inputs = g_malloc0_n(machine->inputs, examples);
    g_autofree bool *labels = g_new(bool, examples);
    g_autofree double *weights = g_new0(double, count);
    const size_t field_count = (size_t)machine->hidden_units * examples;
    g_autofree double *fields = g_new0(double, field_count);
    g_autofree int *negatives = g_new0(int, examples);
    Plain plain = {.machine = *machine,
                   .fan_in = spn_machine_fan_in(machine),
                   .count = count,
                   .examples = examples,
                   .random = random,
                   .inputs = inputs,
                   .labels = labels,
                   .weights = weights,
                   .fields = fields,
                   .negatives = negatives};
    set_up(&plain);

    const double start = bench_thread_seconds();
    double step = 0.5;
    for (int sweep = 0; sweep < sweeps; sweep++) {
        double accepted = 0;
        for (int i = 0; i < count; i++)
            accepted += propose(&plain, step, temperature);
        if (sweep < sweeps / 2)
            step = fmin(step * exp(accepted / count - 0.2), 1);
    }
    gsl_rng_free(random);
    return (bench_thread_seconds() - start) / sweeps / count;
}
