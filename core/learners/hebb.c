/* Hebb's rule: w_i = sum over the examples of y x_i, with the label y and the input x_i. A binary
 * weight is the sign of that sum (the clipped Hebb rule). */
#include "core/learners/table.h"
#include "core/model/weights.h"

enum { TEST_BLOCKS = 32 };

typedef struct {
    const SpnExamples *examples;
    int32_t *weights;
} Hebb;

static double memory(const SpnMachine *machine, int capacity)
{
    return (double)spn_machine_fan_in(machine) * sizeof(float) +
           spn_network_memory(machine, spn_blocks_for(capacity), SPN_KEEP_OUTPUTS);
}

static void *make(SpnExamples *examples, int32_t *weights, G_GNUC_UNUSED int capacity)
{
    return g_memdup2(&(Hebb){examples, weights}, sizeof(Hebb));
}

/* Where the sum is 0 the weight keeps its sign. */
static bool correlate(const Hebb *hebb, int k, int count, const SpnCancel *cancel)
{
    const SpnNetwork *teacher = &hebb->examples->teacher;
    const SpnUnit unit = spn_network_unit(teacher, k, hebb->examples->inputs, 0, 0);
    int32_t *weights = hebb->weights + (size_t)k * unit.fan_in;
    g_autofree float *sums = g_new(float, unit.fan_in);
    for (int i = 0; i < unit.fan_in; i++) {
        if (spn_cancelled(cancel))
            return false;
        const int against = teacher->kernel->count_differences(
            spn_rows_from(unit.inputs, i, 0).first, hebb->examples->labels, count);
        sums[i] = (float)(count - 2 * against);
        if (sums[i] != 0)
            weights[i] = sums[i] > 0 ? 1 : -1;
    }
    if (teacher->machine.weights == SPN_SPHERICAL)
        spn_weights_from_direction(&teacher->machine, sums, weights);
    return true;
}

static bool train(void *self, const SpnTraining *training, SpnProbe *probe)
{
    const Hebb *hebb = self;
    for (int k = 0; k < probe->machine->hidden_units && training->examples > 0; k++)
        if (!correlate(hebb, k, training->examples, probe->cancel))
            return false;
    const int errors =
        spn_examples_count_errors(hebb->examples, hebb->weights, training->examples, probe->cancel);
    if (spn_probe_pass(probe, training->sweeps))
        spn_probe_note(probe, errors);
    probe->measurement->eps_t = (double)errors / training->examples;
    return errors >= 0 && spn_probe_sample(probe, true, TEST_BLOCKS);
}

const SpnLearner spn_hebb_learner = {
    .choice = {"hebb", "Hebb's rule"},
    .learning = SPN_CORRELATION,
    .deterministic = true,
    .covers = SPN_COVERS_NOISE | SPN_COVERS_RANDOM_LABELS,
    .memory = memory,
    .make = make,
    .train = train,
    .free = g_free,
};
