/* The measured landscape of tiny machines against a sum over all of their students. */
#include "core/learners/table.h"
#include "core/protocols/wang_landau.h"
#include "tests/core/sim/rig.h"
#include <math.h>

enum { MAX_WEIGHTS = 15, EXAMPLES = 40 };
static const double TEMPERATURE = 2;

static const SpnMachine machines[] = {
    {SPN_TREE, SPN_BINARY, 1, 13},   {SPN_TREE, SPN_BINARY, 3, 15},   {SPN_TREE, SPN_BINARY, 3, 12},
    {SPN_PARITY, SPN_BINARY, 2, 14}, {SPN_PARITY, SPN_BINARY, 3, 15}, {SPN_FULL, SPN_BINARY, 3, 5},
};

static void test_landscape(const void *data)
{
    const SpnMachine *machine = data;
    const SpnChainSetup setup = {{.machine = *machine}, spn_learners[0], 3, 0, EXAMPLES};
    const int count = spn_machine_weight_count(machine), bins = spn_wang_landau_bins(machine);
    g_autoptr(Rig) rig = rig_new(&setup);
    double sums[MAX_WEIGHTS + 1] = {0}, errors[MAX_WEIGHTS + 1] = {0};
    for (int state = 0; state < 1 << count; state++) {
        int32_t weights[MAX_WEIGHTS];
        double overlaps[MAX_WEIGHTS];
        for (int i = 0; i < count; i++)
            weights[i] = state >> i & 1 ? -1 : 1;
        spn_overlaps_compute(machine, weights, rig->teacher, overlaps, NULL);
        const long wrong = lround((1 - spn_overlaps_mean(machine, overlaps)) * count / 2);
        const int energy = rig_energy(rig, weights);
        sums[wrong] += exp(-energy / TEMPERATURE);
        errors[wrong] += exp(-energy / TEMPERATURE) * energy / EXAMPLES;
    }

    float free_energy[2 * (MAX_WEIGHTS + 1)];
    const SpnTraining training = {EXAMPLES, 400000, .temperature = TEMPERATURE,
                                  .landscape = free_energy};
    SpnMeasurement measurement;
    g_assert_true(spn_wang_landau(&rig->examples, &training, NULL, &measurement));
    g_assert_cmpfloat(measurement.passages, >, 100);
    /* One walk of this length scatters by about 0.025. */
    for (int wrong = 0; wrong < bins; wrong++) {
        g_assert_cmpfloat_with_epsilon(free_energy[wrong], -log(sums[wrong]), 0.1);
        g_assert_cmpfloat_with_epsilon(free_energy[bins + wrong], errors[wrong] / sums[wrong],
                                       0.005);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (const SpnMachine *machine = machines; machine < machines + G_N_ELEMENTS(machines);
         machine++) {
        g_autofree char *path =
            g_strdup_printf("/wang-landau/equals-enumeration/%s-%d-%d",
                            spn_architectures[machine->architecture].choice.name,
                            machine->hidden_units, machine->inputs);
        g_test_add_data_func(path, machine, test_landscape);
    }
    return g_test_run();
}
