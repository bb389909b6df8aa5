/* One battery for every kernel variant that this processor runs. */
#include "core/learners/amp/signs.h"
#include "core/learners/table.h"
#include "core/model/weights.h"
#include "tests/core/sim/rig.h"

#include <math.h>
#include <string.h>

static void assert_sound(const Rig *rig)
{
    const int n = spn_machine_fan_in(&rig->machine);
    const int64_t scale = spn_weights_scale(&rig->machine);
    g_assert_cmpint(rig->metropolis->student.energy, ==, rig_energy(rig, rig->student));
    for (int k = 0; k < rig->machine.hidden_units; k++) {
        const int32_t *unit = rig->student + (size_t)k * n;
        g_assert_cmpint(spn_weights_dot(unit, unit, n), <=, n * scale * scale);
    }
}

/* Sweeps while the examples come and go, and the temperature wanders. */
static void check_tracking(GRand *random, const SpnChainSetup *setup)
{
    const double temperatures[] = {0, 0.3, 3, SPN_MAX_TEMPERATURE};
    g_autoptr(Rig) rig = rig_new(setup);
    assert_sound(rig);
    for (int training = 0; training < 4; training++) {
        const double temperature = temperatures[plain_random_int(random, 0, 3)];
        spn_student_use_examples(&rig->metropolis->student,
                                 plain_random_int(random, 0, setup->capacity), NULL);
        spn_metropolis_thermalise(rig->metropolis, 5, temperature, training % 2,
                                  &(SpnSweepTotals){0}, NULL);
        spn_metropolis_run(rig->metropolis, 25, temperature, &(SpnSweepTotals){0}, NULL);
        assert_sound(rig);
    }
}

static void test_energy_equals_a_recount(const void *kernel)
{
    static const SpnMachine extremes[] = {
        {SPN_TREE, SPN_BINARY, 255, 510},   {SPN_PARITY, SPN_SPHERICAL, 255, 255},
        {SPN_FULL, SPN_BINARY, 127, 3},     {SPN_TREE, SPN_BINARY, 1, 8200},
        {SPN_TREE, SPN_SPHERICAL, 1, 4200}, {SPN_FULL, SPN_SPHERICAL, 3, 256},
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_setenv("SPINODAL_KERNEL", ((const SpnKernel *)kernel)->name, TRUE);
    g_assert_true(spn_kernel_choose(0) == kernel);

    for (int run = 0; run < 120; run++) {
        const SpnMachine machine = plain_random_machine(random, 9, run % 2 ? 6 : 70);
        check_tracking(random, &(SpnChainSetup){{.machine = machine},
                                                &spn_metropolis_learner,
                                                1,
                                                run,
                                                plain_random_int(random, 0, run % 3 ? 300 : 3500)});
    }
    for (size_t i = 0; i < G_N_ELEMENTS(extremes); i++)
        check_tracking(
            random, &(SpnChainSetup){{.machine = extremes[i]}, &spn_metropolis_learner, 1, 0, 300});
    check_tracking(
        random,
        &(SpnChainSetup){
            {.machine = {SPN_TREE, SPN_SPHERICAL, 3, 12}}, &spn_metropolis_learner, 1, 0, 80000});
}

static void assert_frequency(int count, int trials, double probability)
{
    g_assert_cmpfloat(fabs(count - trials * probability), <=, 4.5 * sqrt(trials * probability));
}

static void test_moves_follow_metropolis(const void *data)
{
    enum { FAN_IN = 6, COSTS = 24, BATCHES = 8000, TRIALS = BATCHES * SPN_MAX_MOVES };
    const SpnKernel *kernel = data;
    const float temperature = 2.5F;
    SpnStream stream = spn_stream((SpnKey){1, 0}, SPN_STREAM_MOVES, 0);
    SpnGenerator generator = spn_generator_seeded(&stream);
    SpnMoves moves = {.count = SPN_MAX_MOVES};
    int passes[COSTS] = {0}, picks[FAN_IN][2] = {0};
    for (int batch = 0; batch < BATCHES; batch++) {
        kernel->draw_moves(&generator, FAN_IN, temperature, &moves);
        for (int j = 0; j < moves.count; j++) {
            picks[moves.input[j]][moves.down[j]] += moves.threshold[j] >= 0;
            for (int cost = 0; cost < COSTS && cost <= moves.threshold[j]; cost++)
                passes[cost]++;
        }
    }
    for (int cost = 0; cost < COSTS; cost++)
        assert_frequency(passes[cost], TRIALS,
                         exp(-cost / (double)temperature) * FAN_IN / (FAN_IN + 1));
    for (int i = 0; i < 2 * FAN_IN; i++)
        assert_frequency(picks[i / 2][i % 2], TRIALS, 0.5 / (FAN_IN + 1));
}

static void test_signed_sums(void)
{
    enum { ROWS = 21, WORDS = 20 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 50; trial++) {
        const SpnSigns shape = {.stride = WORDS,
                                .rows = g_rand_int_range(random, 1, ROWS + 1),
                                .columns = g_rand_int_range(random, 1, 64 * WORDS + 1)};
        uint64_t words[ROWS * WORDS];
        float values[64 * WORDS], sums[ROWS], first[ROWS];
        for (int i = 0; i < ROWS * WORDS; i++)
            words[i] = (uint64_t)g_rand_int(random) << 32 | g_rand_int(random);
        for (int c = 0; c < shape.columns; c++)
            values[c] = (float)g_rand_double_range(random, -1, 1) * (trial > 0);
        for (int v = 0; spn_kernel_available(v); v++) {
            g_setenv("SPINODAL_KERNEL", spn_kernel_available(v)->name, TRUE);
            spn_signs_multiply((SpnSigns){words, WORDS, shape.rows, shape.columns}, values,
                               v ? sums : first, NULL);
            g_assert_true(v == 0 || memcmp(sums, first, shape.rows * sizeof *sums) == 0);
        }
        for (int r = 0; r < shape.rows; r++) {
            double plain = 0;
            for (int c = 0; c < shape.columns; c++)
                plain += words[r * WORDS + c / 64] >> c % 64 & 1 ? -values[c] : values[c];
            g_assert_cmpfloat_with_epsilon(first[r], plain, 5e-5);
        }
    }
    g_unsetenv("SPINODAL_KERNEL");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (int i = 0; spn_kernel_available(i); i++) {
        const SpnKernel *kernel = spn_kernel_available(i);
        g_autofree char *energy = g_strdup_printf("/%s/energy-equals-a-recount", kernel->name);
        g_autofree char *moves = g_strdup_printf("/%s/moves-follow-metropolis", kernel->name);
        g_test_add_data_func(energy, kernel, test_energy_equals_a_recount);
        g_test_add_data_func(moves, kernel, test_moves_follow_metropolis);
    }
    g_test_add_func("/kernels/signed-sums", test_signed_sums);
    return g_test_run();
}
