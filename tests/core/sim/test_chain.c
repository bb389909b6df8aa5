#include "core/learners/table.h"
#include "core/sim/meter.h"
#include "tests/core/sim/rig.h"

#include <math.h>

static SpnChainSetup random_setup(GRand *random, int run)
{
    const SpnMachine machine = plain_random_machine(random, 7, run % 2 ? 8 : 60);
    const bool least_action = machine.weights == SPN_SPHERICAL && run % 3 == 0;
    return (SpnChainSetup){{.machine = machine},
                           least_action ? &spn_least_action_learner : &spn_metropolis_learner,
                           g_rand_int(random),
                           run,
                           plain_random_int(random, 0, 2500)};
}

/* Every number that a chain gives on a way up and down to `examples`. */
static GBytes *record_loop(const SpnChainSetup *setup, int examples)
{
    const double temperatures[] = {2, 0, 0.4, 0.4};
    const int counts[] = {examples / 3, examples, examples, examples / 2};
    const size_t size = spn_overlaps_count(&setup->task.machine) * sizeof(float);
    g_autofree float *overlaps = g_malloc(size);
    g_autoptr(SpnChain) chain = spn_chain_new(setup, NULL);
    GByteArray *record = g_byte_array_new();
    spn_chain_start(chain, SPN_START_RANDOM, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        SpnMeasurement m;
        spn_chain_train(chain,
                        &(SpnTraining){counts[i], 30, temperatures[i], NAN, .sweeps_done = NULL},
                        NULL, &m);
        spn_chain_get_overlaps(chain, overlaps);
        const double values[] = {m.eps_g,          m.eps_t,      m.overlap,
                                 m.signed_overlap, m.acceptance, m.passes};
        g_byte_array_append(record, (const guint8 *)values, sizeof values);
        g_byte_array_append(record, (const guint8 *)overlaps, size);
    }
    return g_byte_array_free_to_bytes(record);
}

static void test_numbers_ignore_variant_and_capacity(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int run = 0; run < 80; run++) {
        SpnChainSetup setup = random_setup(random, run);
        const int examples = setup.capacity;
        g_unsetenv("SPINODAL_KERNEL");
        g_autoptr(GBytes) expected = record_loop(&setup, examples);
        for (int i = -1; i < 0 || spn_kernel_available(i); i++) {
            g_setenv("SPINODAL_KERNEL", i < 0 ? "wide" : spn_kernel_available(i)->name, TRUE);
            setup.capacity += plain_random_int(random, 1, 3000);
            g_autoptr(GBytes) record = record_loop(&setup, examples);
            g_assert_true(g_bytes_equal(record, expected));
        }
    }
}

static float start_overlap(SpnChain *chain, SpnStart start, int draw)
{
    float overlap;
    spn_chain_start(chain, start, draw);
    spn_chain_get_overlaps(chain, &overlap);
    return overlap;
}

static void test_training_keeps_teacher_and_start(void)
{
    SpnChainSetup setup = {
        {.machine = {SPN_TREE, SPN_SPHERICAL, 1, 40}}, &spn_metropolis_learner, 7, 3, 100};
    g_autoptr(SpnChain) chain = spn_chain_new(&setup, NULL);
    const float first = start_overlap(chain, SPN_START_RANDOM, 0);
    for (int temperature = 0; temperature < 3; temperature++) {
        SpnMeasurement measurement;
        spn_chain_train(chain, &(SpnTraining){100, 10, temperature, 0, .sweeps_done = NULL}, NULL,
                        &measurement);
        g_assert_cmpfloat(start_overlap(chain, SPN_START_TEACHER, 0), ==, 1);
        g_assert_cmpfloat(start_overlap(chain, SPN_START_RANDOM, 1), !=, first);
        g_assert_cmpfloat(start_overlap(chain, SPN_START_RANDOM, 0), ==, first);
    }

    /* With no examples, Least Action only measures its start. */
    setup.learner = &spn_least_action_learner;
    setup.capacity = 0;
    g_assert_cmpfloat_with_epsilon(train_once(&setup, SPN_START_RANDOM, 1, 0).overlap, first, 1e-5);
}

/* A rig knows no temperature, so a chain that matches it has the same data at every T. */
static void test_temperature_keeps_the_examples(void)
{
    const SpnChainSetup setup = {
        {.machine = {SPN_TREE, SPN_BINARY, 3, 33}}, &spn_metropolis_learner, 7, 3, 300};
    for (int temperature = 0; temperature < 9; temperature += 2) {
        g_autoptr(Rig) rig = rig_new(&setup);
        spn_metropolis_run(rig->metropolis, 1, temperature, &(SpnSweepTotals){0}, NULL);
        g_assert_cmpfloat(train_once(&setup, SPN_START_RANDOM, 1, temperature).eps_t, ==,
                          rig_energy(rig, rig->student) / 300.0);
    }
}

static void test_eps_g_equals_enumeration(void)
{
    enum { TEST_BLOCKS = 200 };
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int run = 0; run < 300; run++) {
        const SpnMachine machine = plain_random_machine(random, 5, 12);
        if (machine.inputs > 12)
            continue;
        g_autoptr(Rig) rig =
            rig_new(&(SpnChainSetup){{.machine = machine}, &spn_metropolis_learner, 1, run, 20});
        spn_metropolis_run(rig->metropolis, run % 5, 1, &(SpnSweepTotals){0}, NULL);
        SpnMeter *meter = spn_meter_new(&machine, spn_kernel_choose(0), rig->examples.key,
                                        rig->student, rig->teacher);
        double eps_g;
        spn_meter_update_overlaps(meter, NULL);
        spn_meter_eps_g(meter, TEST_BLOCKS, &eps_g, NULL);
        spn_meter_free(meter);

        const double sampling =
            machine.architecture == SPN_FULL ? 0.5 / sqrt(TEST_BLOCKS * SPN_BLOCK) : 0;
        g_assert_cmpfloat_with_epsilon(eps_g, plain_eps_g(&machine, rig->student, rig->teacher),
                                       4.5 * sampling + 1e-12);
    }
}

static void test_teacher_is_at_rest(void)
{
    static const SpnChainSetup setups[] = {
        {{.machine = {SPN_TREE, SPN_BINARY, 3, 60}}, &spn_metropolis_learner, 1, 0, 3000},
        {{.machine = {SPN_FULL, SPN_BINARY, 5, 20}}, &spn_metropolis_learner, 1, 0, 3000},
        {{.machine = {SPN_PARITY, SPN_BINARY, 2, 42}}, &spn_metropolis_learner, 1, 0, 3000},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(setups); i++) {
        const SpnMeasurement m = train_once(&setups[i], SPN_START_TEACHER, 1000, 0);
        g_assert_true(m.eps_g == 0 && m.eps_t == 0 && m.overlap == 1 && m.acceptance == 0);
        g_assert_true(m.frozen == 1 && isnan(m.passes));
    }
}

static void test_thermalisation_frees_a_glassy_student(void)
{
    const SpnChainSetup setup = {
        {.machine = {SPN_TREE, SPN_SPHERICAL, 3, 150}}, &spn_metropolis_learner, 1, 0, 1350};
    g_autoptr(SpnChain) chain = spn_chain_new(&setup, NULL);
    SpnMeasurement quenched;
    spn_chain_start(chain, SPN_START_RANDOM, 0);
    spn_chain_train(chain, &(SpnTraining){setup.capacity, 4000, 0, 0, .sweeps_done = NULL}, NULL,
                    &quenched);
    g_assert_cmpfloat(quenched.eps_t, >, 0.1);

    /* The replica theory has eps_g = 0.073. */
    SpnMeasurement cooled;
    spn_chain_train(chain, &(SpnTraining){setup.capacity, 4000, 0, 1.5, .sweeps_done = NULL}, NULL,
                    &cooled);
    g_assert_cmpfloat(cooled.eps_t, <, 0.01);
    g_assert_cmpfloat_with_epsilon(cooled.eps_g, 0.073, 0.025);
    const SpnMeasurement automatic = train_once(&setup, SPN_START_RANDOM, 400, 0);
    g_assert_cmpfloat(automatic.eps_t, ==, 0);
    g_assert_cmpfloat_with_epsilon(automatic.eps_g, 0.073, 0.025);
    g_assert_cmpfloat(train_once(&setup, SPN_START_TEACHER, 200, 0).eps_t, ==, 0);
}

static void assert_in_range(const SpnChainSetup *setup, int sweeps, double temperature)
{
    const SpnMeasurement m = train_once(setup, setup->run % 2, sweeps, temperature);
    g_assert_true(m.eps_g >= 0 && m.eps_g <= 1);
    g_assert_true(setup->capacity == 0 ? isnan(m.eps_t) : m.eps_t >= 0 && m.eps_t <= 1);
    g_assert_true(m.overlap >= m.signed_overlap && m.signed_overlap >= -1 && m.overlap <= 1);
    if (setup->learner == &spn_metropolis_learner)
        g_assert_true(m.acceptance >= 0 && m.acceptance <= 1 && isnan(m.passes));
    else
        g_assert_true(m.passes >= 1 && m.passes <= sweeps && isnan(m.acceptance));
}

static void test_corners_give_numbers(void)
{
    const double temperatures[] = {0, 1e-300, 1e-3, 1, SPN_MAX_TEMPERATURE};
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int run = 0; run < 600; run++) {
        SpnChainSetup setup = random_setup(random, run / 2);
        setup.run = run;
        setup.capacity = (int[]){0, 1, 256, 257}[plain_random_int(random, 0, 3)];
        assert_in_range(&setup, (int[]){1, 2, 40}[plain_random_int(random, 0, 2)],
                        temperatures[run % 5]);
    }
    for (int weights = SPN_BINARY; weights <= SPN_SPHERICAL; weights++) {
        assert_in_range(
            &(SpnChainSetup){
                {.machine = {SPN_TREE, weights, 1, SPN_MAX_N}}, &spn_metropolis_learner, 1, 0, 3},
            3, 0.5);
        assert_in_range(&(SpnChainSetup){{.machine = {SPN_FULL, weights, SPN_MAX_SOFT_UNITS, 6}},
                                         &spn_metropolis_learner,
                                         1,
                                         0,
                                         300},
                        30, 0);
        assert_in_range(
            &(SpnChainSetup){
                {.machine = {SPN_TREE, weights, 255, 510}}, &spn_metropolis_learner, 1, 0, 9},
            2, 1);
        assert_in_range(
            &(SpnChainSetup){
                {.machine = {SPN_FULL, weights, 255, 4}}, &spn_metropolis_learner, 1, 0, 9},
            2, 1);
    }
}

static void test_cancelling_stops_everything(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    SpnCancel cancel = {0};
    spn_cancel_raise(&cancel);
    for (int run = 0; run < 40; run++) {
        const SpnChainSetup setup = random_setup(random, run);
        g_assert_null(spn_chain_new(&setup, &cancel));

        g_autoptr(SpnChain) chain = spn_chain_new(&setup, NULL);
        SpnTraining training = {setup.capacity, 50, 0, 0, .sweeps_done = NULL};
        SpnMeasurement measurement;
        spn_chain_start(chain, run % 2, 0);
        if (run % 4 > 1)
            spn_chain_train(chain, &training, NULL, &measurement);
        training.sweeps = INT_MAX;
        g_assert_false(spn_chain_train(chain, &training, &cancel, &measurement));
    }
}

static void test_every_sweep_is_reported(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int run = 0; run < 30; run++) {
        SpnChainSetup setup = random_setup(random, run);
        setup.learner = &spn_metropolis_learner;
        g_autoptr(SpnChain) chain = spn_chain_new(&setup, NULL);
        atomic_int done = 0;
        SpnMeasurement measurement;
        spn_chain_train(chain, &(SpnTraining){setup.capacity, 101, 0.3, NAN, .sweeps_done = &done},
                        NULL, &measurement);
        g_assert_cmpint(atomic_load(&done), ==, 101);
    }
}

static void test_memory_is_two_bits_per_input(void)
{
    const SpnChainSetup setup = {
        {.machine = {SPN_TREE, SPN_BINARY, 9, 4095}}, &spn_metropolis_learner, 1, 0, 14 * 4095};
    const double inputs = 4095.0 * setup.capacity / 8;
    g_assert_cmpfloat(spn_chain_memory(&setup), >, 2 * inputs); /* with the copy by examples */
    g_assert_cmpfloat(spn_chain_memory(&setup), <, 2.2 * inputs);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/chain/numbers-ignore-variant-and-capacity",
                    test_numbers_ignore_variant_and_capacity);
    g_test_add_func("/chain/training-keeps-teacher-and-start",
                    test_training_keeps_teacher_and_start);
    g_test_add_func("/chain/temperature-keeps-the-examples", test_temperature_keeps_the_examples);
    g_test_add_func("/chain/eps-g-equals-enumeration", test_eps_g_equals_enumeration);
    g_test_add_func("/chain/teacher-is-at-rest", test_teacher_is_at_rest);
    g_test_add_func("/chain/thermalisation-frees-a-glassy-student",
                    test_thermalisation_frees_a_glassy_student);
    g_test_add_func("/chain/corners-give-numbers", test_corners_give_numbers);
    g_test_add_func("/chain/cancelling-stops-everything", test_cancelling_stops_everything);
    g_test_add_func("/chain/every-sweep-is-reported", test_every_sweep_is_reported);
    g_test_add_func("/chain/memory-is-two-bits-per-input", test_memory_is_two_bits_per_input);
    return g_test_run();
}
