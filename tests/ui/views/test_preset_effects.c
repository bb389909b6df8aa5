/* Each preset shows its effect. The bounds leave room for other random streams. */
#include "core/analysis/hysteresis.h"
#include "core/analysis/lifetime.h"
#include "core/analysis/measured_landscape.h"
#include "core/analysis/statistics.h"
#include "core/analysis/verdict.h"
#include "core/io/presets.h"
#include "core/model/cover.h"
#include "tests/ui/views/scene.h"

#include <math.h>
#include <string.h>

static SpnCurve *curve_of(const SpnSession *session, guint index)
{
    g_assert_cmpuint(index, <, session->curves->len);
    return session->curves->pdata[index];
}

static void change(SpnCurve *curve, const char *settings)
{
    sample_set(spn_experiment_parameters, &curve->experiment, settings);
    spn_curve_forget_runs(curve);
}

static SpnSession *load(const char *name)
{
    g_autoptr(GError) error = NULL;
    SpnSession *session = spn_preset_load(name, &error);
    g_assert_no_error(error);
    return session;
}

/* `savings` cuts the runs, or the alphas, of every curve; NULL leaves the preset as it is. */
static SpnSession *compute(const char *name, const char *savings)
{
    SpnSession *session = load(name);
    for (guint i = 0; savings && i < session->curves->len; i++)
        change(curve_of(session, i), savings);
    scene_compute(session);
    for (int panel = 0; panel < session->display.panels.count; panel++) {
        g_autoptr(SpnFigure) figure = scene_view(session, session->display.panels.views[panel]);
        g_assert_null(figure->notice);
    }
    return session;
}

static int step_at(const SpnCurve *curve, SpnDirection direction, double alpha)
{
    int step = spn_schedule_nearest(&curve->experiment, G_MAXINT, direction, alpha);
    g_assert_cmpfloat(spn_schedule_step(&curve->experiment, step).x, ==, alpha);
    return step;
}

static double median(const SpnCurve *curve, SpnQuantity quantity, SpnDirection direction,
                     double alpha)
{
    return spn_results_median(curve->results, step_at(curve, direction, alpha), quantity);
}

/* The median, since the mean of runs that have jumped and runs that have not is on no branch. */
static double eps_g(const SpnCurve *curve, SpnDirection direction, double alpha)
{
    return median(curve, SPN_EPS_G, direction, alpha);
}

static double transition(const SpnSolution *solution, SpnTransition which)
{
    return spn_solution_info(solution)->transitions[which];
}

static void assert_follows(const SpnCurve *curve, SpnDirection direction, SpnStability stability,
                           double alpha, double tolerance)
{
    g_assert_cmpfloat_with_epsilon(eps_g(curve, direction, alpha),
                                   state_of(curve, stability, alpha).eps_g, tolerance);
}

static void test_catalogue(void)
{
    g_auto(GStrv) names = spn_preset_names();
    g_assert_cmpstr(names[0], ==, "perceptron");
    int from_papers = 0;
    for (GStrv name = names; *name; name++) {
        g_autoptr(SpnSession) session = load(*name);
        g_assert_true(*session->title && g_str_has_suffix(session->caption, "."));
        g_assert_true(*session->source || from_papers == 0); /* the lecture comes first */
        from_papers += *session->source != '\0';

        g_autofree char *picture = g_strconcat(*name, ".png", NULL);
        g_autofree char *path =
            g_test_build_filename(G_TEST_DIST, "..", "data", "docs", "gallery", picture, NULL);
        g_assert_true(g_file_test(path, G_FILE_TEST_EXISTS));
    }
    g_assert_cmpint(from_papers, ==, 13);
}

static void test_perceptron(void)
{
    g_autoptr(SpnSession) session = compute("perceptron", NULL);
    for (int alpha = 1; alpha <= 5; alpha++)
        assert_follows(curve_of(session, 0), SPN_UP, SPN_STABLE, alpha, 0.025);
}

static void test_binary_perceptron(void)
{
    g_autoptr(SpnSession) session = compute("binary-perceptron", "runs=5");
    g_assert_cmpfloat(eps_g(curve_of(session, 1), SPN_UP, 1.5), >, 0.3);
    g_assert_cmpfloat(eps_g(curve_of(session, 1), SPN_UP, 4), <, 0.07);
    g_assert_cmpfloat(eps_g(curve_of(session, 0), SPN_UP, 4), >, 0.2);
}

static void test_loop(void)
{
    g_autoptr(SpnSession) session = compute("loop", "runs=5");
    const SpnCurve *curve = curve_of(session, 0);
    assert_follows(curve, SPN_UP, SPN_METASTABLE, 3.5, 0.025);
    g_assert_cmpfloat(eps_g(curve, SPN_UP, 8), <, 0.05);
    g_assert_cmpfloat(eps_g(curve, SPN_DOWN, 3), <, 0.03);
    g_assert_cmpfloat(eps_g(curve, SPN_DOWN, 1), >, 0.45);
}

/* In units of eps_g times the step in alpha. */
static double loop_area(const SpnCurve *curve)
{
    double area = 0;
    for (int point = 0; point < curve->experiment.alpha.points; point++) {
        double alpha = spn_schedule_point(&curve->experiment, point);
        area += eps_g(curve, SPN_UP, alpha) - eps_g(curve, SPN_DOWN, alpha);
    }
    return area;
}

static void test_larger_n(void)
{
    g_autoptr(SpnSession) session = compute("larger-n", "runs=3");
    g_assert_cmpfloat(loop_area(curve_of(session, 1)), >, loop_area(curve_of(session, 0)) + 0.4);
}

static void test_memorising(gconstpointer name)
{
    g_autoptr(SpnSession) session = compute(name, "alpha=1:6:6 runs=11");
    const SpnCurve *curve = curve_of(session, 0);
    g_assert_cmpfloat_with_epsilon(transition(solved(curve).solution, SPN_ALPHA_ONSET),
                                   G_PI * G_PI / 8, 1e-4);
    g_assert_cmpfloat(median(curve, SPN_EPS_T, SPN_FRESH, 2), ==, 0);
    g_assert_cmpfloat(eps_g(curve, SPN_FRESH, 2), >, 0.47);
    g_assert_cmpfloat(eps_g(curve, SPN_FRESH, 6), <, 0.14);
}

static void test_tree_hysteresis(void)
{
    g_autoptr(SpnSession) session = compute("tree-hysteresis", "runs=3");
    const SpnCurve *curve = curve_of(session, 0);
    assert_follows(curve, SPN_UP, SPN_METASTABLE, 2, 0.04);
    g_assert_cmpfloat(eps_g(curve, SPN_UP, 4), ==, 0);
    g_assert_cmpfloat(eps_g(curve, SPN_DOWN, 2), <, 0.1);
    g_assert_cmpfloat(eps_g(curve, SPN_DOWN, 1), >, 0.4);
    int astray = 0;
    for (int step = 0; step < 40; step++) {
        const SpnVerdictCounts counts = spn_count_verdicts(SOLVED(curve), step, false);
        astray += counts.verdicts[SPN_UNSETTLED] + counts.verdicts[SPN_GLASS] > 0;
    }
    g_assert_cmpint(astray, <=, 4);
    g_assert_cmpint(count_comparisons(solved(curve)), ==, 2);
    g_assert_cmpfloat_with_epsilon(transition(solved(curve).comparisons[0], SPN_ALPHA_C), 1.98,
                                   0.01);
    g_assert_cmpfloat_with_epsilon(transition(solved(curve).comparisons[0], SPN_ALPHA_S), 3.56,
                                   0.01);
    g_assert_nonnull(strstr(session->caption, "N = 75"));
}

static void test_tree_phase_diagram(void)
{
    g_autoptr(SpnSession) session = compute("tree-phase-diagram", NULL);
    const SpnPhases *phases = solved(curve_of(session, 0)).phases;
    g_assert_cmpint(phases->row_count, >, 10);
    for (const SpnPhaseRow *row = phases->rows; row < phases->rows + phases->row_count; row++) {
        g_assert_cmpfloat(row->transitions[SPN_ALPHA_C], <, row->transitions[SPN_ALPHA_S]);
        if (fabs(row->temperature - 0.642) > 0.01)
            g_assert_true(!isnan(row->transitions[SPN_ALPHA_ZERO_ENTROPY]) ==
                          (row->temperature < 0.642));
    }
}

static void test_tree_spherical(void)
{
    g_autoptr(SpnSession) session = compute("tree-spherical", NULL);
    const SpnCurve *finite = curve_of(session, 0);
    g_autoptr(SpnFigure) figure = scene_view(session, SPN_VIEW_EPS_G);
    g_assert_nonnull(scene_find(figure, SPN_MARK_LABEL, "1.25/α"));
    g_assert_nonnull(scene_find(figure, SPN_MARK_LABEL, "0.625/α"));
    g_assert_cmpfloat_with_epsilon(32 * eps_g(finite, SPN_UP, 32), 0.625, 0.2);
}

static void test_full_plateau(void)
{
    g_autoptr(SpnSession) session = compute("full-plateau", NULL);
    double above = 0.5;
    for (guint i = 0; i < 4; i++) {
        double plateau = state_of(curve_of(session, i), SPN_STABLE, 15).eps_g;
        g_assert_cmpfloat(plateau, <, above);
        above = plateau;
    }
    g_assert_cmpfloat_with_epsilon(above, 0.206, 0.0005);
    g_assert_cmpfloat(state_of(curve_of(session, 3), SPN_STABLE, 30).eps_g, <, 0.1);
}

static void test_full_freezing(void)
{
    g_autoptr(SpnSession) session = compute("full-freezing", "alpha=8:40:5 runs=30");
    const SpnCurve *curve = curve_of(session, 0);
    g_assert_cmpint(count_comparisons(solved(curve)), ==, 2);
    g_assert_true(session->display.layers & SPN_LAYER_UNLOCKED);
    g_assert_cmpint(spn_results_count_runs(curve->results, 0).frozen, ==, 0);
    assert_follows(curve, SPN_FRESH, SPN_STABLE, 8, 0.015);

    double gap = 0;
    for (int step = 3; step <= 4; step++) {
        double unfrozen =
            spn_results_summarise(curve->results, step, SPN_EPS_G, SPN_UNLOCKED_RUNS).mean;
        /* The plateau, less the shift of N = 45 that shows at alpha = 8. */
        g_assert_cmpfloat_with_epsilon(
            unfrozen, state_of(curve, SPN_METASTABLE, 8.0 * (step + 1)).eps_g, 0.015);
        gap += unfrozen - summary_of(curve, step, SPN_EPS_G).mean;
    }
    g_assert_cmpfloat(gap, >, 0.01);
}

static void test_full_specialisation(void)
{
    g_autoptr(SpnSession) session = compute("full-specialisation", "runs=7");
    const SpnCurve *curve = curve_of(session, 0);
    assert_follows(curve, SPN_UP, SPN_METASTABLE, 50, 0.02);
    assert_follows(curve, SPN_DOWN, SPN_STABLE, 60, 0.02);
    g_assert_cmpfloat(median(curve, SPN_OVERLAP, SPN_DOWN, 60), >, 0.9);
    g_assert_cmpfloat(median(curve, SPN_OVERLAP, SPN_DOWN, 20), <, 0.6);
}

static void test_parity_overlap(void)
{
    g_autoptr(SpnSession) session = compute("parity-overlap", "alpha=2:8:3 runs=15");
    const SpnCurve *curve = curve_of(session, 0);
    g_assert_cmpfloat(state_of(curve, SPN_STABLE, 2).overlap, >, 0.6);
    g_assert_cmpfloat(median(curve, SPN_OVERLAP, SPN_FRESH, 2), <, 0.3);
    for (int alpha = 5; alpha <= 8; alpha += 3)
        g_assert_cmpfloat_with_epsilon(median(curve, SPN_OVERLAP, SPN_FRESH, alpha),
                                       state_of(curve, SPN_STABLE, alpha).overlap, 0.02);
}

static double share_within(const SpnCurve *curve, double alpha, double low, double high)
{
    g_autoptr(GArray) values =
        spn_results_sorted(curve->results, step_at(curve, SPN_FRESH, alpha), SPN_SIGNED_OVERLAP);
    int count = 0;
    for (guint i = 0; i < values->len; i++)
        count += g_array_index(values, double, i) > low && g_array_index(values, double, i) < high;
    return (double)count / values->len;
}

static void test_parity_histogram(void)
{
    g_autoptr(SpnSession) session = load("parity-histogram");
    SpnCurve *last = spn_session_current(session);
    for (guint i = 0; i < 4; i++)
        change(curve_of(session, i), "runs=1000");
    change(last, "runs=50");
    scene_compute(session);
    g_assert_cmpfloat(share_within(last, 1.5, -0.4, 0.4), >, 0.85);
    g_assert_cmpfloat(share_within(last, 4.5, -1, -0.8), >, 0.2);
    g_assert_cmpfloat(share_within(last, 4.5, 0.8, 1), >, 0.2);
    g_assert_cmpfloat(share_within(last, 4.5, -0.6, 0.6), <, 0.2);

    /* A thousand runs give the slope to 0.045. */
    g_autoptr(SpnFigure) figure = scene_view(session, SPN_VIEW_VARIANCE);
    const char *slope = scene_find(figure, SPN_MARK_SERIES, "slope")->text;
    g_assert_cmpfloat_with_epsilon(g_ascii_strtod(slope + strlen("slope"), NULL), 1.08, 0.18);
}

static void test_parity_slowing(void)
{
    g_autoptr(SpnSession) session = compute("parity-slowing", "runs=15");
    const SpnCurve *curve = curve_of(session, 0);
    double peak = median(curve, SPN_PASSES, SPN_FRESH, 3);
    g_assert_cmpfloat(peak, >, 15 * median(curve, SPN_PASSES, SPN_FRESH, 1));
    g_assert_cmpfloat(peak, >, 2 * median(curve, SPN_PASSES, SPN_FRESH, 4.4));

    g_autoptr(SpnFigure) figure = scene_view(session, SPN_VIEW_PASSES);
    g_assert_nonnull(scene_find(figure, SPN_MARK_SERIES, "unsolved"));
    g_assert_nonnull(scene_find(figure, SPN_MARK_SERIES, "γ ="));
}

static void test_cooling(void)
{
    g_autoptr(SpnSession) session = compute("cooling", "runs=6");
    const SpnSolvedCurve curve = solved(curve_of(session, 0));
    const double freezes = spn_find_jump(&curve, 0, G_MAXINT).mean,
                 melts = spn_find_jump(&curve, 1, G_MAXINT).mean;
    g_assert_cmpfloat(transition(curve.solution, SPN_ALPHA_S), <, freezes);
    g_assert_cmpfloat(freezes + 0.5, <, transition(curve.solution, SPN_ALPHA_C));
    g_assert_cmpfloat(transition(curve.solution, SPN_ALPHA_C) + 1, <, melts);
}

static void test_glass(void)
{
    g_autoptr(SpnSession) session = compute("glass", "runs=3 temperature=0.25:1.25:2");
    const SpnCurve *curve = curve_of(session, 0);
    g_assert_cmpfloat_with_epsilon(median(curve, SPN_Q_SELF, SPN_DOWN, 1.25),
                                   median(curve, SPN_Q, SPN_DOWN, 1.25), 0.06);
    g_assert_cmpfloat(median(curve, SPN_Q_SELF, SPN_DOWN, 0.25), >, 0.9);
    g_assert_cmpfloat(median(curve, SPN_Q, SPN_DOWN, 0.25), <, 0.45);
}

static void test_waiting(void)
{
    g_autoptr(SpnSession) session = compute("waiting", NULL);
    const SpnResults *results = curve_of(session, 0)->results;
    g_assert_cmpint(spn_count_escaped(results, 0, 300), <=, 3);
    g_assert_cmpint(spn_count_escaped(results, 0, 2e5), >=, 16);
    g_autoptr(SpnFigure) figure = scene_view(session, SPN_VIEW_TIME);
    g_assert_nonnull(strstr(figure->title, "of 20 have escaped"));
}

static void test_measured_landscape(void)
{
    g_autoptr(SpnSession) session = compute("measured-landscape", "runs=40");
    const SpnSolvedCurve curve = solved(curve_of(session, 0));
    g_autofree SpnMeasuredLandscape *measured = spn_measure_landscape(&curve, 0);
    const SpnLandscapeBin *floor = &measured->bins[measured->floor];
    g_assert_cmpfloat_with_epsilon(floor->height,
                                   state_of(curve_of(session, 0), SPN_METASTABLE, 5.7).free_energy,
                                   0.003 + 3 * floor->error);
}

static void test_parity_binary(void)
{
    g_autoptr(SpnSession) session = compute("parity-binary", "runs=5");
    const SpnCurve *teacher = curve_of(session, 0), *random = curve_of(session, 1);
    g_assert_cmpfloat_with_epsilon(transition(solved(random).solution, SPN_ALPHA_C), 20 * G_LN2,
                                   1e-4);
    g_assert_cmpfloat(eps_g(random, SPN_FRESH, 16), >, 0.48);
    g_assert_cmpfloat(eps_g(random, SPN_FRESH, 28), <, 0.1);
    g_assert_cmpfloat(eps_g(teacher, SPN_FRESH, 12), <, 0.02);
    g_assert_cmpfloat(eps_g(teacher, SPN_FRESH, 4), >, 0.48);
}

static void test_parity_three(void)
{
    g_autoptr(SpnSession) session = compute("parity-three", "runs=5");
    const SpnCurve *teacher = curve_of(session, 0), *random = curve_of(session, 1);
    g_assert_cmpfloat(transition(solved(random).solution, SPN_ALPHA_ONSET), <,
                      transition(solved(random).solution, SPN_ALPHA_C));
    for (int alpha = 8; alpha <= 12; alpha += 2) {
        assert_follows(teacher, SPN_FRESH, SPN_STABLE, alpha, 0.04);
        assert_follows(random, SPN_FRESH, SPN_METASTABLE, alpha, 0.01);
    }
}

static void test_race(void)
{
    g_autoptr(SpnSession) session = compute("race", "runs=5 alpha=1:6:6");
    g_assert_cmpfloat(eps_g(curve_of(session, 2), SPN_UP, 2), <, 0.01);
    g_assert_cmpfloat(eps_g(curve_of(session, 1), SPN_UP, 3), >,
                      eps_g(curve_of(session, 0), SPN_UP, 3));
    g_assert_cmpfloat(eps_g(curve_of(session, 1), SPN_UP, 6), <,
                      eps_g(curve_of(session, 0), SPN_UP, 6));
}

static void test_hard_phase(void)
{
    g_autoptr(SpnSession) session = compute("hard-phase", "runs=3 alpha=1.3:1.7:2");
    g_assert_cmpfloat(eps_g(curve_of(session, 0), SPN_UP, 1.3), >, 0.2);
    g_autoptr(SpnFigure) figure = scene_view(session, SPN_VIEW_EPS_G);
    g_assert_nonnull(scene_find(figure, SPN_MARK_LABEL, "hard"));
}

static void test_noisy_teacher(void)
{
    g_autoptr(SpnSession) session = compute("noisy-teacher", "runs=12 temperature=0.1:1.6:3");
    const SpnCurve *curve = curve_of(session, 0);
    g_assert_cmpfloat(eps_g(curve, SPN_FRESH, 0.4) + 0.04, <,
                      fmin(eps_g(curve, SPN_FRESH, 0.1), eps_g(curve, SPN_FRESH, 1.6)));
    const double best = spn_solution_stable_error(solved(curve).solution, 0.35);
    g_assert_cmpfloat(best, <, spn_solution_stable_error(solved(curve).solution, 0.25));
    g_assert_cmpfloat(best, <, spn_solution_stable_error(solved(curve).solution, 0.45));
}

static void test_parity_queries(void)
{
    g_autoptr(SpnSession) session = compute("parity-queries", "runs=5 alpha=0.5:1:2");
    g_assert_cmpfloat(eps_g(curve_of(session, 0), SPN_UP, 1), <, 0.47);
    g_assert_cmpfloat(eps_g(curve_of(session, 1), SPN_UP, 1), >, 0.49);
}

/* Within three standard errors of Cover's count, for the smallest machine. */
static void test_capacity(void)
{
    g_autoptr(SpnSession) session = load("capacity");
    g_ptr_array_set_size(session->curves, 1);
    SpnCurve *curve = curve_of(session, 0);
    change(curve, "alpha=1.6:2.4:3");
    scene_compute(session);
    for (int step = 0; step < 3; step++) {
        const double chance = spn_cover_probability(15, 24 + 6 * step);
        g_assert_cmpfloat_with_epsilon(100 - spn_results_count_runs(curve->results, step).unsolved,
                                       100 * chance, 3 * sqrt(100 * chance * (1 - chance)));
    }
}

static void test_parity_random_labels(void)
{
    g_autoptr(SpnSession) session =
        compute("parity-random-labels", "runs=9 alpha=1.5:4.5:2 sweeps=500");
    const SpnCurve *random = curve_of(session, 0), *taught = curve_of(session, 1);
    g_assert_cmpfloat_with_epsilon(median(random, SPN_PASSES, SPN_FRESH, 1.5) /
                                       median(taught, SPN_PASSES, SPN_FRESH, 1.5),
                                   1, 0.3);
    g_assert_cmpint(spn_results_count_runs(random->results, 1).unsolved, ==, 9);
    g_assert_cmpint(spn_results_count_runs(taught->results, 1).unsolved, <, 5);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/presets/catalogue", test_catalogue);
    g_test_add_func("/presets/perceptron", test_perceptron);
    g_test_add_func("/presets/binary-perceptron", test_binary_perceptron);
    g_test_add_func("/presets/loop", test_loop);
    g_test_add_func("/presets/larger-n", test_larger_n);
    g_test_add_func("/presets/cooling", test_cooling);
    g_test_add_func("/presets/glass", test_glass);
    g_test_add_func("/presets/waiting", test_waiting);
    g_test_add_func("/presets/measured-landscape", test_measured_landscape);
    g_test_add_data_func("/presets/rote-learning", "rote-learning", test_memorising);
    g_test_add_func("/presets/capacity", test_capacity);
    g_test_add_func("/presets/race", test_race);
    g_test_add_func("/presets/hard-phase", test_hard_phase);
    g_test_add_func("/presets/noisy-teacher", test_noisy_teacher);
    g_test_add_func("/presets/parity-queries", test_parity_queries);
    g_test_add_func("/presets/tree-hysteresis", test_tree_hysteresis);
    g_test_add_func("/presets/tree-phase-diagram", test_tree_phase_diagram);
    g_test_add_func("/presets/tree-spherical", test_tree_spherical);
    g_test_add_func("/presets/full-plateau", test_full_plateau);
    g_test_add_func("/presets/full-freezing", test_full_freezing);
    g_test_add_func("/presets/full-specialisation", test_full_specialisation);
    g_test_add_data_func("/presets/parity-memorisation", "parity-memorisation", test_memorising);
    g_test_add_func("/presets/parity-overlap", test_parity_overlap);
    g_test_add_func("/presets/parity-histogram", test_parity_histogram);
    g_test_add_func("/presets/parity-slowing", test_parity_slowing);
    g_test_add_func("/presets/parity-random-labels", test_parity_random_labels);
    g_test_add_func("/presets/parity-binary", test_parity_binary);
    g_test_add_func("/presets/parity-three", test_parity_three);
    return g_test_run();
}
