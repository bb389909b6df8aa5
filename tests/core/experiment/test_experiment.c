#include "core/analysis/statistics.h"
#include "core/base/number.h"
#include "core/experiment/rules.h"
#include "core/experiment/schedule.h"
#include "core/io/presets.h"
#include "tests/core/experiment/samples.h"

#include <math.h>

static void test_default(void)
{
    g_autoptr(SpnSession) loop = spn_preset_load("Loop", NULL);
    SpnExperiment experiment = spn_experiment_default();
    g_assert_true(
        spn_experiment_same(&experiment, &spn_session_current(loop)->experiment, SPN_EVERYTHING));
}

static void test_validation(void)
{
    static const char *const cases[][2] = {
        {"hidden-units=9 inputs=75", "72 and 81"},
        {"hidden-units=9 inputs=4", "9 and 18"},
        {"hidden-units=4 inputs=16", "3 or 5"},
        {"hidden-units=4 runs=0", "odd K"},
        {"hidden-units=inf", "`runs` 0"},
        {"algorithm=least-action", "`weights` spherical"},
        {"spacing=log alpha=0:1:3", "above 0"},
        {"approximation=expansion", "`approximation`"},
        {"runs=100000 alpha=1:2:6", "at most 83333 runs"},
        {"inputs=999999 alpha=1", "memory"},
        {"inputs=999999 alpha=1000000", "100000000 examples"},
        {"architecture=parity hidden-units=2 inputs=16", NULL},
        {"architecture=full inputs=16", NULL},
        {"hidden-units=inf runs=0", NULL},
        {"hidden-units=7 inputs=1000000 alpha=1000000 runs=0", NULL},
        {"architecture=full hidden-units=100 approximation=expansion runs=0", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        SpnExperiment experiment = sample_experiment(cases[i][0]);
        GError *error = NULL;
        g_assert_cmpint(spn_experiment_validate(&experiment, &error), ==, cases[i][1] == NULL);
        if (cases[i][1])
            assert_refusal(&error, cases[i][1]);
    }
}

static void test_schedules(void)
{
    static const char *const cases[][2] = {
        {"alpha=1:3:3", "up 1, up 2, up 3, down 3, down 2, down 1, "},
        {"alpha=2", "up 2, down 2, "},
        {"alpha=0.1:0.4:4 protocol=up", "up 0.1, up 0.2, up 0.3, up 0.4, "},
        {"alpha=1:2:2 protocol=down", "down 2, down 1, "},
        {"alpha=0.1:100:4 protocol=fresh spacing=log", "fresh 0.1, fresh 1, fresh 10, fresh 100, "},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        SpnExperiment experiment = sample_experiment(cases[i][0]);
        g_autoptr(GString) steps = g_string_new("");
        for (int index = 0; index < spn_schedule_length(&experiment); index++) {
            SpnStep step = spn_schedule_step(&experiment, index);
            g_string_append_printf(steps, "%s %s, ", spn_direction_name(step.direction),
                                   spn_number_text(step.x).chars);
        }
        g_assert_cmpstr(steps->str, ==, cases[i][1]);
    }
}

static void test_nearest(void)
{
    SpnExperiment loop = sample_experiment("alpha=1:3:3");
    g_assert_cmpint(spn_schedule_nearest(&loop, 6, SPN_UP, 1.9), ==, 1);
    g_assert_cmpint(spn_schedule_nearest(&loop, 6, SPN_DOWN, 1.9), ==, 4);
    g_assert_cmpint(spn_schedule_nearest(&loop, 4, SPN_DOWN, 1), ==, 3);
    g_assert_cmpint(spn_schedule_nearest(&loop, 2, SPN_DOWN, 9), ==, 1);
    g_assert_cmpint(spn_schedule_nearest(&loop, 0, SPN_UP, 1), ==, -1);
}

static void test_statistics(void)
{
    SpnExperiment experiment = sample_experiment("runs=4");
    g_autoptr(SpnResults) results = spn_results_new(&experiment);
    const SpnMeasurement measurements[] = {
        {.eps_g = 0.4, .eps_t = 0.1, .acceptance = 1e-5, .passes = 9},
        {.eps_g = 0, .acceptance = 0.9, .passes = 1, .frozen = true},
        {.eps_g = 0.2, .acceptance = NAN, .passes = 2},
    };
    for (int run = 0; run < 3; run++)
        spn_results_append(results, run, &measurements[run], NULL);
    spn_results_append(results, 0, &measurements[1], NULL);

    SpnSummary all = spn_results_summarise(results, 0, SPN_EPS_G, SPN_ALL_RUNS);
    g_assert_cmpint(all.count, ==, 3);
    g_assert_cmpfloat_with_epsilon(all.mean, 0.2, 1e-15);
    g_assert_cmpfloat_with_epsilon(all.error, 0.2 / sqrt(3), 1e-15);
    g_assert_cmpfloat_with_epsilon(
        spn_results_summarise(results, 0, SPN_EPS_G, SPN_UNFROZEN_RUNS).mean, 0.3, 1e-15);
    g_assert_true(isnan(spn_results_summarise(results, 1, SPN_EPS_G, SPN_ALL_RUNS).error));
    g_assert_true(isnan(spn_results_summarise(results, 2, SPN_EPS_G, SPN_ALL_RUNS).mean));
    g_assert_cmpfloat(spn_results_median(results, 0, SPN_PASSES), ==, 2);

    SpnRunCounts counts = spn_results_count_runs(results, 0);
    g_assert_true(counts.finished == 3 && counts.frozen == 1 && counts.unsolved == 1);
    g_assert_cmpint(spn_results_front(results), ==, 1);
    g_assert_cmpfloat_with_epsilon(spn_results_progress(results), 4.0 / 24, 1e-15);
    g_assert_null(spn_results_detail(results, SPN_OVERLAPS, 0, 0));
}

static void test_varying(void)
{
    g_autoptr(SpnSession) session = sample_session("");
    static const struct {
        const char *changes;
        SpnShard shard;
        int kept;
    } cases[] = {
        {"runs=9", {1, 1}, 3}, {"runs=2", {1, 1}, 2},    {"approximation=annealed", {1, 1}, 3},
        {"runs=9", {2, 2}, 1}, {"sweeps=11", {1, 1}, 0}, {"seed=2", {1, 1}, 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        SpnExperiment other = sample_experiment(cases[i].changes);
        g_autoptr(SpnCurve) curve =
            spn_curve_vary(spn_session_current(session), &other, cases[i].shard);
        g_assert_cmpint(spn_results_begun(curve->results), ==, cases[i].kept);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/experiment/the-default-is-the-loop-preset", test_default);
    g_test_add_func("/experiment/validation-says-what-would-do", test_validation);
    g_test_add_func("/experiment/schedules", test_schedules);
    g_test_add_func("/experiment/nearest-step", test_nearest);
    g_test_add_func("/experiment/statistics", test_statistics);
    g_test_add_func("/experiment/a-varied-curve-keeps-only-unchanged-runs", test_varying);
    return g_test_run();
}
