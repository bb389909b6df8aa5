/* Lifetimes, measured transitions and loops in T. Sizes that are marked "independent" were measured
 * by a separate scalar program with its own random numbers; brackets are its standard errors. */
#include "core/analysis/lifetime.h"
#include "core/protocols/transition/critical.h"
#include "core/protocols/transition/plan.h"
#include "core/protocols/transition/thermodynamic_integration.h"
#include "tests/core/experiment/samples.h"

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
    g_autoptr(SpnCurve) small = sample_simulated(
        "hidden-units=1 inputs=51 temperature=3 alpha=6.2 protocol=escape sweeps=20000 runs=200");
    g_autoptr(SpnCurve) large = sample_simulated(
        "hidden-units=1 inputs=151 temperature=3 alpha=6.2 protocol=escape sweeps=20000 runs=100");
    const SpnSolvedCurve curves[] = {solved(small), solved(large)};
    const SpnLifetimes family = spn_compare_lifetimes(curves, 2, curves, 0);
    const SpnLifetime lifetime = family.sizes[1].lifetime;
    assert_agree(log(lifetime.median), lifetime.log_error, log(3400), 0.15); /* independent */
    assert_agree(family.line.slope, family.line.slope_error, family.barrier, 0.001);
    g_assert_cmpfloat(family.line.slope_error, <, 0.004);
}

/* Past the spinodal there is no barrier, and the traps beside the teacher are no part of it. */
static void test_lifetime_falls_with_alpha(void)
{
    g_autoptr(SpnCurve) curve =
        sample_simulated("hidden-units=9 inputs=405 temperature=2 alpha=6,8,12 "
                         "protocol=escape sweeps=2000 runs=20");
    for (int step = 0; step < 3; step++)
        g_assert_cmpint(spn_lifetime_at(curve->results, step).escaped, >=, 19);
    for (int step = 1; step < 3; step++)
        g_assert_cmpfloat(spn_lifetime_at(curve->results, step).median, <,
                          spn_lifetime_at(curve->results, step - 1).median);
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
        g_autoptr(SpnCurve) curve =
            sample_curve_of("temperature=3 protocol=landscape runs=100", cases[i].settings);
        const SpnCritical found = spn_measure_critical(SOLVED(curve));
        g_assert_true(spn_critical_is_sound(&found) && found.error < 0.03);
        assert_agree(found.alpha, found.error, cases[i].alpha, cases[i].error);
        if (!isnan(cases[i].barrier))
            assert_agree(found.barrier, found.barrier_error, cases[i].barrier,
                         cases[i].barrier_error);
    }
}

static SpnCritical critical_of(const char *settings)
{
    g_autoptr(SpnCurve) curve = sample_simulated(settings);
    return spn_measure_critical(SOLVED(curve));
}

/* By definition it is the slope in alpha of the theory's beta f, which the formula does not use. */
static void test_free_energy_of_an_example(void)
{
    static const char *const cases[] = {
        "hidden-units=1 temperature=0.5", "hidden-units=1 temperature=1.2 noise=0.3",
        "hidden-units=3 temperature=1 noise=0.1", "architecture=parity hidden-units=2 inputs=22"};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(SpnCurve) curve = sample_curve_of("runs=0", cases[i]);
        const SpnSolution *solution = solved(curve).solution;
        const double alpha = 0.8 * spn_solution_info(solution)->transitions[SPN_ALPHA_C];
        SpnState states[3][SPN_MAX_STATES];
        for (int side = 0; side < 3; side++)
            spn_solution_solve_states(solution, alpha + 0.01 * (side - 1), states[side]);
        const double slope = (states[2]->free_energy - states[0]->free_energy) / 0.02;
        g_assert_cmpfloat_with_epsilon(spn_example_free_energy(curve->experiment.temperature.from,
                                                               curve->experiment.noise,
                                                               states[1]->eps_g, states[1]->eps_t),
                                       slope, 0.003 * slope);
    }
}

static void test_unsound(void)
{
    const SpnCritical first = critical_of(
                          "protocol=landscape inputs=33 temperature=2 alpha=3.7 runs=100"),
                      second = critical_of(
                          "protocol=landscape inputs=33 temperature=2 alpha=3.54 runs=100 seed=2");
    g_assert_cmpint(first.status, ==, SPN_CRITICAL_LOW_BARRIER);
    g_assert_cmpint(second.status, ==, SPN_CRITICAL_LOW_BARRIER);
    assert_agree(first.alpha, first.error, second.alpha, second.error);

    static const struct {
        const char *settings;
        SpnCriticalStatus status;
    } cases[] = {
        /* Its barrier is above T only where the poor well is the deeper one. */
        {"protocol=landscape inputs=45 temperature=3 alpha=4.6 runs=50", SPN_CRITICAL_LOW_BARRIER},
        {"protocol=landscape hidden-units=1 inputs=51 temperature=3 alpha=4 runs=20",
         SPN_CRITICAL_FAR_OFF},
        {"protocol=landscape hidden-units=1 inputs=51 temperature=0.1 alpha=1.3 runs=2",
         SPN_CRITICAL_UNCONVERGED},
        {"protocol=up hidden-units=1 inputs=1201 temperature=1 alpha=0:2.3:13 sweeps=100 runs=4",
         SPN_CRITICAL_UNCONVERGED},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        g_assert_cmpint(critical_of(cases[i].settings).status, ==, cases[i].status);
}

/* The two methods share nothing but the examples. */
static void test_methods_agree_under_noise(void)
{
    const SpnCritical walked = critical_of("hidden-units=1 inputs=75 temperature=3 noise=0.1 "
                                           "protocol=landscape alpha=7.3 runs=40"),
                      integrated = critical_of("hidden-units=1 inputs=75 temperature=3 noise=0.1 "
                                               "protocol=up alpha=0:5:9 sweeps=200 runs=100");
    g_assert_true(spn_critical_is_sound(&walked) && spn_critical_is_sound(&integrated));
    g_assert_cmpfloat(hypot(walked.error, integrated.error), <, 0.15);
    assert_agree(walked.alpha, walked.error, integrated.alpha, integrated.error);
}

/* 5.665 is the replica theory's value. The smallest machine has no two wells, and the largest is
 * far from equilibrium. */
static void test_limit_is_of_sound_sizes(void)
{
    static const char *const sizes[] = {"inputs=21 protocol=landscape alpha=5.7 runs=50",
                                        "inputs=51 protocol=landscape alpha=5.7 runs=100",
                                        "inputs=301 protocol=up alpha=0:5.7:9 sweeps=200 runs=30",
                                        "inputs=1001 protocol=up alpha=0:5.7:9 sweeps=10 runs=7"};
    enum { SIZES = G_N_ELEMENTS(sizes) };
    g_autoptr(GPtrArray) curves = g_ptr_array_new_with_free_func((GDestroyNotify)spn_curve_free);
    SpnSolvedCurve all[SIZES];
    for (int i = 0; i < SIZES; i++) {
        g_ptr_array_add(curves, sample_curve_of("hidden-units=1 temperature=3", sizes[i]));
        all[i] = solved(curves->pdata[i]);
    }
    const SpnCriticalLimit limit = spn_extrapolate_critical(all, SIZES, &all->experiment);
    g_assert_true(spn_critical_is_sound(&limit.critical) && limit.critical.error < 0.03);
    g_assert_cmpint(limit.critical.runs, ==, 130);
    assert_agree(limit.critical.alpha, limit.critical.error, 5.665, 0);
    g_assert_false(spn_extrapolate_critical(all, 2, &all->experiment).has_alpha);
}

static void test_choice_of_method(void)
{
    static const struct {
        const char *settings;
        bool must_walk;
        const SpnProtocol *protocol;
    } cases[] = {
        {"hidden-units=1 inputs=201 temperature=3", false, &spn_landscape_protocol},
        {"hidden-units=1 inputs=101 temperature=3 noise=0.1", false, &spn_landscape_protocol},
        {"hidden-units=1 inputs=301 temperature=3", false, &spn_up_protocol},
        {"hidden-units=1 inputs=301 temperature=3", true, &spn_landscape_protocol},
        {"hidden-units=1 inputs=101 temperature=0.5", false, &spn_up_protocol},
        {"hidden-units=1 inputs=1201 temperature=1 noise=0.1", false, &spn_up_protocol},
        {"hidden-units=3 inputs=255 temperature=3", false, &spn_up_protocol},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        SpnExperiment experiment = sample_experiment(cases[i].settings);
        g_assert_true(spn_experiment_plan_measurement(&experiment, cases[i].must_walk, 0, NULL));
        g_assert_true(experiment.protocol == cases[i].protocol);
        g_assert_true(spn_measures_critical(&experiment));
    }
}

/* The theory along T is a cut through the theories along alpha. */
static void test_theory_along_temperature(void)
{
    g_autoptr(SpnCurve) loop = sample_simulated("hidden-units=9 alpha=8 temperature=2:12:6 runs=0");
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

/* Only the first runs note their time_series, so a shard must not depend on it. */
static void test_course_changes_no_number(void)
{
    const SpnExperiment experiment = sample_experiment("architecture=full weights=spherical");
    const SpnChainSetup setup = spn_experiment_chain_setup(&experiment, 0);
    float time_series[100];
    SpnMeasurement results[2];
    for (int noted = 0; noted < 2; noted++) {
        g_autoptr(SpnChain) chain = spn_chain_new(&setup, NULL);
        spn_chain_start(chain, SPN_START_RANDOM, 0);
        spn_chain_train(chain,
                        &(SpnTraining){100, 300, 1, .time_series = noted ? time_series : NULL},
                        NULL, &results[noted]);
    }
    g_assert_cmpmem(&results[0], sizeof results[0], &results[1], sizeof results[1]);
    g_assert_cmpfloat_with_epsilon(time_series[2 * spn_time_series_points(300) - 1],
                                   results[1].eps_t, 0.1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/measured/censored-runs-rank-last", test_censoring);
    g_test_add_func("/measured/lifetimes-follow-the-barrier", test_lifetimes);
    g_test_add_func("/measured/lifetime-falls-with-alpha", test_lifetime_falls_with_alpha);
    g_test_add_func("/measured/transitions", test_critical);
    g_test_add_func("/measured/free-energy-of-an-example", test_free_energy_of_an_example);
    g_test_add_func("/measured/unsound-values", test_unsound);
    g_test_add_func("/measured/methods-agree-under-noise", test_methods_agree_under_noise);
    g_test_add_func("/measured/limit-is-of-sound-sizes", test_limit_is_of_sound_sizes);
    g_test_add_func("/measured/choice-of-method", test_choice_of_method);
    g_test_add_func("/measured/theory-along-temperature", test_theory_along_temperature);
    g_test_add_func("/measured/course-changes-no-number", test_course_changes_no_number);
    return g_test_run();
}
