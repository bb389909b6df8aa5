/* Lifetimes, measured transitions and loops in T. Sizes that are marked "independent" were measured
 * by a separate scalar program with its own random numbers; brackets are its standard errors. */
#include "core/analysis/critical.h"
#include "core/analysis/lifetime.h"
#include "tests/core/experiment/samples.h"
#include "tests/core/experiment/solved.h"

#include <math.h>

static void assert_agree(double value, double error, double expected, double expected_error)
{
    g_assert_cmpfloat_with_epsilon(value, expected, 3.5 * hypot(error, expected_error));
}

static SpnLifetime lifetime_of(const double *sweeps, int runs)
{
    SpnExperiment experiment = sample_experiment("alpha=2 protocol=escape sweeps=100");
    experiment.runs = runs;
    g_autoptr(SpnResults) results = spn_results_new(&experiment);
    for (int run = 0; run < runs; run++)
        spn_results_append(results, run,
                           &(SpnMeasurement){.lifetime = sweeps[run], .escaped = sweeps[run] < 100},
                           NULL);
    return spn_lifetime_at(results, 0);
}

static void test_censoring(void)
{
    const SpnLifetime most = lifetime_of((const double[]){100, 2, 100, 90, 5}, 5);
    g_assert_cmpfloat(most.median, ==, 90);
    g_assert_true(most.escaped == 3 && isnan(most.log_error));
    g_assert_true(isnan(lifetime_of((const double[]){100, 2, 100, 5}, 4).median));
}

static void test_lifetimes(void)
{
    g_autoptr(SpnCurve) small = sample_curve(sample_experiment(
        "hidden-units=1 inputs=51 temperature=3 alpha=6.2 protocol=escape sweeps=20000 runs=200"));
    g_autoptr(SpnCurve) large = sample_curve(sample_experiment(
        "hidden-units=1 inputs=151 temperature=3 alpha=6.2 protocol=escape sweeps=20000 runs=100"));
    const SpnSolvedCurve curves[] = {solved(small), solved(large)};
    const SpnLifetimes family = spn_compare_lifetimes(curves, 2, curves, 0);
    const SpnLifetime lifetime = family.sizes[1].lifetime;
    assert_agree(log(lifetime.median), lifetime.log_error, log(3400), 0.15); /* independent */
    assert_agree(family.line.slope, family.line.slope_error, family.barrier, 0.001);
    g_assert_cmpfloat(family.line.slope_error, <, 0.004);
}

static void test_critical(void)
{
    static const struct {
        const char *settings;
        double alpha, error, barrier, barrier_error; /* independent */
    } cases[] = {
        {"hidden-units=1 inputs=51 alpha=5.7", 5.764, 0.006, 1.78, 0.02},
        {"hidden-units=3 inputs=63 alpha=5.1", 5.151, 0.009, 1.22, 0.03},
        {"architecture=parity hidden-units=2 inputs=62 alpha=4.5", 4.493, 0.005, 6.14, 0.06},
        {"hidden-units=1 inputs=401 alpha=0:5.7:13 protocol=up sweeps=300 runs=20", 5.68, 0.01, NAN,
         NAN},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *all =
            g_strconcat("temperature=3 protocol=landscape runs=100 ", cases[i].settings, NULL);
        g_autoptr(SpnCurve) curve = sample_curve(sample_experiment(all));
        const SpnCritical found = spn_measure_critical(SOLVED(curve));
        g_assert_true(spn_critical_is_sound(&found) && found.error < 0.03);
        assert_agree(found.alpha, found.error, cases[i].alpha, cases[i].error);
        if (!isnan(cases[i].barrier))
            assert_agree(found.barrier, found.barrier_error, cases[i].barrier,
                         cases[i].barrier_error);
    }
}

/* The theory along T is a cut through the theories along alpha. */
static void test_theory_along_temperature(void)
{
    g_autoptr(SpnCurve) loop =
        sample_curve(sample_experiment("hidden-units=9 alpha=8 temperature=2:12:6 runs=0"));
    SpnExperiment fixed = loop->experiment;
    fixed.temperature = spn_range_at(4);
    g_autoptr(SpnCurve) at_four = sample_curve(fixed);
    SpnState cut[SPN_MAX_STATES], direct[SPN_MAX_STATES];
    const int count = spn_solution_solve_states(solved(at_four).solution, 8, direct);
    g_assert_cmpint(count, ==, 3);
    g_assert_cmpint(spn_solution_solve_states(solved(loop).solution, 4, cut), ==, count);
    for (int i = 0; i < count; i++)
        for (int j = 0; j < count; j++)
            if (cut[i].branch == direct[j].branch)
                g_assert_true(cut[i].stability == direct[j].stability &&
                              fabs(cut[i].eps_g - direct[j].eps_g) < 1e-5);

    for (SpnTransition which = SPN_ALPHA_C; which <= SPN_ALPHA_S; which++) {
        fixed.temperature =
            spn_range_at(spn_solution_info(solved(loop).solution)->transitions[which]);
        g_autoptr(SpnCurve) there = sample_curve(fixed);
        g_assert_cmpfloat_with_epsilon(
            spn_solution_info(solved(there).solution)->transitions[which], 8, 1e-3);
    }
}

/* Only the first runs note their course, so a shard must not depend on it. */
static void test_course_changes_no_number(void)
{
    const SpnExperiment experiment = sample_experiment("architecture=full weights=spherical");
    const SpnChainSetup setup = spn_experiment_chain_setup(&experiment, 0);
    float course[100];
    SpnMeasurement results[2];
    for (int noted = 0; noted < 2; noted++) {
        g_autoptr(SpnChain) chain = spn_chain_new(&setup, NULL);
        spn_chain_start(chain, SPN_START_RANDOM, 0);
        spn_chain_train(chain, &(SpnTraining){100, 300, 1, .course = noted ? course : NULL}, NULL,
                        &results[noted]);
    }
    g_assert_cmpmem(&results[0], sizeof results[0], &results[1], sizeof results[1]);
    g_assert_cmpfloat_with_epsilon(course[2 * spn_course_moments(300) - 1], results[1].eps_t, 0.1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/measured/censored-runs-rank-last", test_censoring);
    g_test_add_func("/measured/lifetimes-follow-the-barrier", test_lifetimes);
    g_test_add_func("/measured/transitions", test_critical);
    g_test_add_func("/measured/theory-along-temperature", test_theory_along_temperature);
    g_test_add_func("/measured/course-changes-no-number", test_course_changes_no_number);
    return g_test_run();
}
