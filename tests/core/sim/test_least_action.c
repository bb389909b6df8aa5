#include "core/learners/table.h"
#include "core/model/weights.h"
#include "tests/core/sim/rig.h"

#include <gsl/gsl_statistics.h>
#include <math.h>

static SpnChainSetup parity_setup(double alpha, int run)
{
    return (SpnChainSetup){{.machine = {SPN_PARITY, SPN_SPHERICAL, 2, 100}},
                           &spn_least_action_learner,
                           1,
                           run,
                           (int)lround(100 * alpha)};
}

static void test_solutions_have_no_errors(void)
{
    enum { LIMIT = 500 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int solved = 0;
    for (int run = 0; run < 100; run++) {
        SpnMachine machine = plain_random_machine(random, 5, 40);
        machine.weights = SPN_SPHERICAL;
        const int count = spn_machine_weight_count(&machine);
        g_autoptr(Rig) rig =
            rig_new(&(SpnChainSetup){{.machine = machine}, &spn_metropolis_learner, 1, run, count});
        const SpnLearner *rule = &spn_least_action_learner;
        void *learner = rule->make(&rig->examples, rig->student, count);
        SpnMeasurement result = spn_measurement_blank();
        SpnProbe probe = {&machine,
                          spn_meter_new(&machine, spn_kernel_choose(0), rig->examples.key,
                                        rig->student, rig->examples.teacher.weights),
                          .measurement = &result};
        rule->place(learner, SPN_START_RANDOM, NULL);
        rule->train(learner, &(SpnTraining){.examples = count, .sweeps = LIMIT}, &probe);
        rule->free(learner);
        spn_meter_free(probe.meter);
        if (result.passes < LIMIT) {
            g_assert_cmpint(rig_energy(rig, rig->student), ==, 0);
            solved++;
        }
    }
    g_assert_cmpint(solved, >, 90);
}

static void test_unsolved_samples_are_reported(void)
{
    const SpnChainSetup setup = parity_setup(3, 0);
    const SpnMeasurement cut_short = train_once(&setup, SPN_START_RANDOM, 5, 0);
    g_assert_cmpfloat(cut_short.passes, ==, 5);
    g_assert_cmpfloat(cut_short.eps_t, >, 0.1);

    const SpnMeasurement at_teacher = train_once(&setup, SPN_START_TEACHER, 5, 0);
    g_assert_cmpfloat(at_teacher.passes, ==, 1);
    g_assert_cmpfloat(at_teacher.eps_t, ==, 0);
}

/* A student that has only memorised points in a random direction, so N var(R) is near 1. A separate
 * scalar program gives 1.04, and Hansel, Mato and Meunier measured 1.08. */
static void test_memorising_leaves_a_random_overlap(void)
{
    enum { SAMPLES = 4000 };
    static double squares[SAMPLES];
    for (int run = 0; run < SAMPLES; run++) {
        const SpnChainSetup setup = parity_setup(0.1, run);
        squares[run] = 100 * pow(train_once(&setup, SPN_START_RANDOM, 1000, 0).signed_overlap, 2);
    }
    assert_mean(squares, SAMPLES, 1.04, 0.015, 0.04);
}

/* The expected medians are from a separate scalar program, over 60 samples. */
static void test_learning_slows_at_the_transition(void)
{
    enum { SAMPLES = 41 };
    static const struct {
        double alpha, passes, overlap, tolerance;
    } expected[] = {
        {1, 14, 0.12, 0.06}, {2.5, 151, 0.22, 0.12}, {4, 89, 0.953, 0.02}, {6, 117, 0.988, 0.004}};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        double passes[SAMPLES], overlaps[SAMPLES];
        for (int run = 0; run < SAMPLES; run++) {
            const SpnChainSetup setup = parity_setup(expected[i].alpha, run);
            const SpnMeasurement measurement = train_once(&setup, SPN_START_RANDOM, 1000, 0);
            passes[run] = measurement.passes;
            overlaps[run] = fabs(measurement.signed_overlap);
        }
        g_assert_cmpfloat_with_epsilon(gsl_stats_median(passes, 1, SAMPLES) / expected[i].passes, 1,
                                       0.3);
        g_assert_cmpfloat_with_epsilon(gsl_stats_median(overlaps, 1, SAMPLES), expected[i].overlap,
                                       expected[i].tolerance);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/least-action/solutions-have-no-errors", test_solutions_have_no_errors);
    g_test_add_func("/least-action/unsolved-samples-are-reported",
                    test_unsolved_samples_are_reported);
    g_test_add_func("/least-action/memorising-leaves-a-random-overlap",
                    test_memorising_leaves_a_random_overlap);
    g_test_add_func("/least-action/learning-slows-at-the-transition",
                    test_learning_slows_at_the_transition);
    return g_test_run();
}
