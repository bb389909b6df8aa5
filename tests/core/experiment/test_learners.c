/* Each learner, each teacher and each way of asking, beside its theory. */
#include "core/analysis/verdict.h"
#include "core/experiment/rules.h"
#include "core/sim/example_rows.h"
#include "tests/core/experiment/samples.h"

#include <math.h>

#define SPHERICAL "weights=spherical protocol=up "
#define PERCEPTRON "hidden-units=1 "

static const struct {
    const char *name, *settings;
} cases[] = {
    {"hebb-perceptron", SPHERICAL PERCEPTRON "algorithm=hebb inputs=500 alpha=1:5:3 runs=20"},
    {"hebb-binary-tree-noisy",
     "algorithm=hebb hidden-units=5 inputs=1005 alpha=2:20:3 noise=0.15 runs=20 protocol=up"},
    {"hebb-parity",
     SPHERICAL "algorithm=hebb architecture=parity hidden-units=2 inputs=400 alpha=2:6:2 runs=20"},
    {"amp-tree", SPHERICAL "algorithm=amp inputs=450 alpha=1:5:3 runs=10"},
    {"amp-even-binary-noisy",
     PERCEPTRON "algorithm=amp inputs=500 alpha=0.5:1.5:3 noise=0.05 runs=10 protocol=up"},
    {"amp-parity",
     SPHERICAL "algorithm=amp architecture=parity hidden-units=2 inputs=500 alpha=1:4:2 runs=8"},
    {"amp-full",
     SPHERICAL "algorithm=amp architecture=full inputs=100 alpha=2:10:2 runs=4 sweeps=100"},
    {"committee",
     SPHERICAL PERCEPTRON "algorithm=amp examples=committee inputs=300 alpha=1:4:2 runs=10"},
    {"uncertain-tree-noisy",
     SPHERICAL "algorithm=amp examples=uncertain noise=0.05 inputs=300 alpha=2:4:2 runs=10"},
    {"one-unit", SPHERICAL "architecture=parity hidden-units=3 examples=one-unit inputs=210 "
                           "temperature=0 alpha=1:3:3 sweeps=3000 runs=16"},
    {"one-unit-even", SPHERICAL "architecture=parity hidden-units=2 examples=one-unit inputs=160 "
                                "temperature=0.5 alpha=0:6:4 sweeps=600 runs=16"},
    {"metropolis-noisy",
     SPHERICAL PERCEPTRON "inputs=100 temperature=1 noise=0.1 alpha=3:9:2 sweeps=2000 runs=20"},
    {"metropolis-noisy-binary-tree",
     "inputs=153 temperature=3 noise=0.1 alpha=3:20:2 sweeps=2000 runs=20 protocol=up"},
    {"metropolis-noisy-full",
     SPHERICAL "architecture=full inputs=60 temperature=10 noise=0.1 alpha=20 sweeps=500 runs=10"},
};

/* The last term is the shift of a finite machine. */
static void assert_agrees(SpnSummary measured, double predicted)
{
    g_assert_cmpint(measured.count, >, 1);
    g_assert_true(isfinite(measured.mean) && isfinite(measured.error) && isfinite(predicted));
    g_assert_cmpfloat_with_epsilon(measured.mean, predicted, 3.5 * measured.error + 0.006);
}

static void test_beside_theory(const void *settings)
{
    g_autoptr(SpnCurve) curve = sample_curve_of("sweeps=300", settings);
    const SpnLearner *learner = curve->experiment.learner;
    for (int step = 0; step < spn_schedule_length(&curve->experiment); step++) {
        const SpnState state =
            state_of(curve, SPN_STABLE, spn_schedule_step(&curve->experiment, step).x);
        g_assert_cmpfloat(summary_of(curve, step, SPN_EPS_G).error, <, 0.02);
        assert_agrees(summary_of(curve, step, SPN_EPS_G), state.eps_g);
        if (learner->learning == SPN_POSTERIOR)
            assert_agrees(summary_of(curve, step, SPN_EPS_BAYES), state.eps_bayes);
        if (learner->thermal && state.valid &&
            !spn_solution_info(solved(curve).solution)->rough_training_error && state.x > 0)
            assert_agrees(summary_of(curve, step, SPN_EPS_T), state.eps_t);
    }
}

/* Between alpha_c = 1.245 and alpha_s = 1.493 it keeps the teacher, but does not find it. */
static void test_hard_phase(void)
{
    g_autoptr(SpnCurve) curve = sample_simulated(
        PERCEPTRON "algorithm=amp inputs=2001 alpha=1.3:1.7:2 sweeps=300 runs=4 protocol=loop");
    for (int run = 0; run < 4; run++) {
        g_assert_cmpfloat(spn_results_get(curve->results, run, 0)->eps_g, >, 0.2);
        g_assert_cmpfloat(spn_results_get(curve->results, run, 1)->eps_g, ==, 0);
        g_assert_cmpfloat(spn_results_get(curve->results, run, 3)->eps_g, ==, 0);
    }
}

/* With an even K the opposite rule, at eps_g = 1, fits every example but the first. */
static void test_no_run_learns_the_opposite_rule(void)
{
    static const char *const settings[] = {
        "hidden-units=2 inputs=42",
        "hidden-units=2 inputs=40 protocol=fresh",
        "hidden-units=4 inputs=44 temperature=2 protocol=loop",
        "hidden-units=3 inputs=33 start=teacher",
        "hidden-units=2 inputs=40 weights=spherical cool-from=3",
        "hidden-units=4 inputs=40 weights=spherical temperature=0",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        g_autoptr(SpnCurve) curve =
            sample_curve_of("architecture=parity examples=one-unit temperature=1 protocol=up "
                            "alpha=0:20:6 sweeps=200 runs=30",
                            settings[i]);
        for (int run = 0; run < 30; run++)
            g_assert_cmpfloat(spn_results_get(curve->results, run, 5)->eps_g, <, 0.5);
        g_assert_cmpfloat(summary_of(curve, 5, SPN_EPS_G).mean, <, 0.25);
        g_assert_null(spn_correction_lacked(SPN_VERSION, &curve->experiment));
        g_assert_nonnull(spn_correction_lacked("1.1", &curve->experiment));
    }
}

static void test_noisy_teacher_is_perfect_with_its_errors(void)
{
    g_autoptr(SpnCurve) curve = sample_simulated(
        PERCEPTRON
        "inputs=51 temperature=5 noise=0.1 alpha=20 sweeps=5000 runs=20 protocol=escape");
    g_assert_cmpfloat(summary_of(curve, 0, SPN_ESCAPED).mean, ==, 1);
    assert_agrees(summary_of(curve, 0, SPN_EPS_T), 0.1);

    g_autoptr(SpnCurve) resting =
        sample_simulated(PERCEPTRON "inputs=101 temperature=0.5 noise=0.1 alpha=6 "
                                    "sweeps=200 runs=20 protocol=up start=teacher");
    g_assert_cmpint(spn_count_verdicts(SOLVED(resting), 0, false).verdicts[SPN_SETTLED], ==, 20);
}

/* No rule does better than the Bayes error, which at alpha = 1 is 0.254 for the spherical
 * perceptron (Opper and Haussler, 1991). A student that remembered the examples of alpha = 8 would.
 */
static void test_least_action_keeps_nothing_on_the_way_down(void)
{
    static const char *const protocols[] = {"protocol=loop", "protocol=branches", "protocol=down"};
    for (size_t i = 0; i < G_N_ELEMENTS(protocols); i++) {
        g_autoptr(SpnCurve) curve = sample_curve_of(
            "algorithm=least-action weights=spherical hidden-units=1 inputs=201 alpha=1:8:3 "
            "sweeps=2000 runs=10",
            protocols[i]);
        const int last = spn_schedule_length(&curve->experiment) - 1;
        g_assert_cmpfloat(summary_of(curve, last, SPN_EPS_G).mean, >, 0.254);
    }
}

static void test_refusals_and_neighbours(void)
{
    static const char *const refused[][3] = {
        {"algorithm=amp architecture=full", "algorithm", "K = 3"},
        {"examples=committee", "examples", "needs `algorithm` amp"},
        {"examples=one-unit", "examples", "`architecture` parity"},
        {"examples=one-unit architecture=parity noise=0.1", "noise", "`noise` 0"},
        {"examples=uncertain algorithm=hebb", "algorithm", "not hebb"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        SpnExperiment wish = sample_experiment(refused[i][0]);
        const SpnParameter *chosen = spn_parameter_find(spn_experiment_parameters, refused[i][1]);
        g_autofree char *asked = spn_parameter_format(chosen, &wish);
        GError *error = NULL;
        g_assert_false(spn_experiment_validate(&wish, &error));
        assert_refusal(&error, refused[i][2]);

        spn_experiment_accommodate(&wish, chosen);
        const SpnExperiment nearest = spn_experiment_repair(&wish);
        g_autofree char *given = spn_parameter_format(chosen, &nearest);
        g_assert_true(spn_experiment_validate(&nearest, NULL));
        g_assert_cmpstr(given, ==, asked);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/beside-theory/", cases[i].name, NULL);
        g_test_add_data_func(path, cases[i].settings, test_beside_theory);
    }
    g_test_add_func("/amp/hard-phase", test_hard_phase);
    g_test_add_func("/one-unit/no-opposite-rule", test_no_run_learns_the_opposite_rule);
    g_test_add_func("/noise/perfect-with-its-errors",
                    test_noisy_teacher_is_perfect_with_its_errors);
    g_test_add_func("/rules/least-action-keeps-nothing-on-the-way-down",
                    test_least_action_keeps_nothing_on_the_way_down);
    g_test_add_func("/rules/refusals-and-neighbours", test_refusals_and_neighbours);
    return g_test_run();
}
