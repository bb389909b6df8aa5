/* The loop forms wherever it can, and where it cannot, the advice mends that. */
#include "core/analysis/advice.h"
#include "core/analysis/hysteresis.h"
#include "core/experiment/rules.h"
#include "core/experiment/run/forecast.h"
#include "core/experiment/run/run.h"
#include "tests/core/experiment/samples.h"

#include <math.h>

static void test_branches_part(void)
{
    static const char *const machines[] = {
        "hidden-units=1 inputs=135",
        "hidden-units=5 inputs=225",
        "architecture=parity hidden-units=2 inputs=90",
        "architecture=parity hidden-units=7 inputs=315",
        "architecture=parity weights=spherical hidden-units=4 inputs=180",
        "architecture=full inputs=45",
        "architecture=full weights=spherical inputs=60",
        "architecture=full weights=spherical hidden-units=7 inputs=25",
    };
    static const double temperatures[] = {0.5, 2, 5};
    for (size_t i = 0; i < 3 * G_N_ELEMENTS(machines); i++) {
        g_autofree char *changes =
            g_strconcat("alpha=auto protocol=branches runs=2 sweeps=1000 ", machines[i / 3], NULL);
        SpnExperiment experiment = sample_experiment(changes);
        experiment.temperature = spn_range_at(temperatures[i % 3]);
        g_autoptr(SpnCurve) curve = sample_curve(experiment);
        g_assert_cmpint(spn_count_open_points(SOLVED(curve)), >=, 2);
        const double critical = spn_solution_info(solved(curve).solution)->transitions[SPN_ALPHA_C];
        g_assert_true(curve->experiment.alpha.to > 1.3 * critical &&
                      curve->experiment.alpha.to < 4 * critical);
    }
}

/* The way up is the loop's, and only a student without the rule is helped. */
static void test_branches_is_a_loop_with_help(void)
{
    g_autoptr(SpnCurve) loop =
        sample_simulated("inputs=99 temperature=2 alpha=1:4.3:5 sweeps=200 runs=30");
    SpnExperiment experiment = loop->experiment;
    experiment.protocol = &spn_branches_protocol;
    g_autoptr(SpnCurve) branches = sample_curve(experiment);
    for (int run = 0; run < experiment.runs; run++) {
        const bool helped = spn_results_get(loop->results, run, 4)->eps_g >= 0.05;
        for (int step = 0; step < 10; step++) {
            const SpnMeasurement *ours = spn_results_get(branches->results, run, step);
            g_assert_true(ours->placed == (helped && step >= 5));
            g_assert_true(ours->placed > 0 ||
                          ours->eps_g == spn_results_get(loop->results, run, step)->eps_g);
        }
    }
    const SpnSummary helped = summary_of(branches, 5, SPN_EPS_G);
    const SpnSummary alone = summary_of(loop, 5, SPN_EPS_G);
    g_assert_cmpfloat(helped.mean + 2 * hypot(helped.error, alone.error), <, alone.mean);
    const int placed = spn_results_count_runs(branches->results, 5).placed;
    g_assert_true(placed > 0 && placed < experiment.runs);
}

static void test_machine_defaults(void)
{
    const SpnExperiment from = spn_experiment_default();
    for (int i = 0; i < 6; i++) {
        g_autoptr(SpnCurve) curve = sample_curve(spn_machine_defaults(i / 2, i % 2, &from));
        const bool smooth = i / 2 == SPN_TREE && i % 2 == SPN_SPHERICAL;
        g_assert_cmpint(spn_advise(SOLVED(curve)).kind, ==, smooth ? SPN_SMOOTH : SPN_NO_ADVICE);
        if (smooth)
            continue;
        g_assert_cmpint(spn_count_open_points(SOLVED(curve)), >=, 4);
        const SpnStep telling = spn_most_informative_step(SOLVED(curve));
        g_assert_true(telling.direction == SPN_UP && telling.x < curve->experiment.alpha.to);
        g_assert_cmpfloat(telling.x, >,
                          spn_solution_info(solved(curve).solution)->transitions[SPN_ALPHA_C]);
    }
}

static void test_one_step_mends(void)
{
    static const struct {
        const char *changes;
        SpnAdviceKind kind;
    } cases[] = {
        {"temperature=0.2", SPN_BINARY_GLASS},
        {"architecture=parity temperature=0.2", SPN_TOO_COLD},
        {"sweeps=4", SPN_TOO_SHORT},
        {"inputs=15", SPN_TOO_SMALL},
        {"hidden-units=1 inputs=21", SPN_TOO_SMALL},
        {"alpha=0.1:1:10", SPN_MISSES_TRANSITION},
        {"alpha=20:200:10", SPN_MISSES_TRANSITION},
        {"weights=spherical hidden-units=1 inputs=60", SPN_SMOOTH},
        {"architecture=parity protocol=loop", SPN_NOT_FOUND},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(SpnCurve) curve =
            sample_curve_of("hidden-units=5 inputs=225 temperature=3 alpha=auto "
                            "protocol=branches sweeps=1000 runs=4",
                            cases[i].changes);
        const SpnAdvice advice = spn_advise(SOLVED(curve));
        g_assert_cmpint(advice.kind, ==, cases[i].kind);
        g_autoptr(SpnCurve) advised = sample_curve(advice.advised);
        g_assert_cmpint(spn_advise(SOLVED(advised)).kind, ==, SPN_NO_ADVICE);
        g_assert_cmpint(spn_count_open_points(SOLVED(advised)), >=, 2);
    }
}

static void test_barriers_too_high_to_cross(void)
{
    g_autoptr(SpnCurve) waiting = sample_simulated(
        "hidden-units=1 inputs=201 temperature=3 alpha=5.8 protocol=escape sweeps=50");
    g_autoptr(SpnCurve) walking =
        sample_simulated("hidden-units=1 inputs=61 temperature=0.1 alpha=1.3 protocol=landscape");
    const SpnAdvice wait = spn_advise(SOLVED(waiting)), walk = spn_advise(SOLVED(walking));
    g_assert_true(wait.kind == SPN_NOT_ESCAPED && walk.kind == SPN_NOT_CONVERGED);
    g_autoptr(SpnCurve) escaped = sample_curve(wait.advised),
                        converged = sample_curve(walk.advised);
    g_assert_cmpint(spn_advise(SOLVED(escaped)).kind, ==, SPN_NO_ADVICE);
    g_assert_cmpint(spn_advise(SOLVED(converged)).kind, ==, SPN_NO_ADVICE);
}

/* A job of 100 s whose first three seconds go into setting up. */
static void test_forecast(void)
{
    SpnForecast forecast = {0};
    for (int tick = 1; tick < 1000; tick++) {
        const double now = tick / 10.0;
        spn_forecast_update(&forecast, now, 1e-7 * tick + fmax(now - 3, 0) / 97);
        if (now > 1 && now < 2)
            g_assert_cmpfloat(forecast.left, ==, 0);
        if (now > 6)
            g_assert_cmpfloat_with_epsilon(forecast.left, 100 - now, 1.5);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/advice/the-branches-part", test_branches_part);
    g_test_add_func("/advice/branches-is-a-loop-with-help", test_branches_is_a_loop_with_help);
    g_test_add_func("/advice/machine-defaults-show-their-effect", test_machine_defaults);
    g_test_add_func("/advice/one-step-mends", test_one_step_mends);
    g_test_add_func("/advice/barriers-too-high-to-cross", test_barriers_too_high_to_cross);
    g_test_add_func("/advice/forecast", test_forecast);
    return g_test_run();
}
