/* The views beside the learning curve. */
#include "tests/ui/views/scene.h"

#include <gsl/gsl_cdf.h>
#include <math.h>
#include <string.h>

#define PARITY "architecture=parity weights=spherical hidden-units=2 temperature=0 protocol=fresh "

static SpnFigure *view_at(const SpnSession *session, SpnView view, SpnCursor cursor)
{
    SpnViewContext context = spn_view_context(session, solutions_for(session));
    context.cursor = cursor;
    return spn_view_build(view, &context);
}

/* The depth of the poor well is read off the same scale at every alpha, against a teacher at 0. */
static void test_one_scale_for_a_sweep(void)
{
    g_autoptr(SpnSession) session = spn_session_new();
    const SpnSolution *solution = solved(scene_add(session, "runs=0")).solution;
    g_autoptr(SpnFigure) first = view_at(session, SPN_VIEW_LANDSCAPE, (SpnCursor){.x = 1});
    for (int half = 1; half <= 11; half++) {
        SpnState states[SPN_MAX_STATES];
        spn_solution_solve_states(solution, half / 2.0, states);
        g_autoptr(SpnFigure) figure =
            view_at(session, SPN_VIEW_LANDSCAPE, (SpnCursor){.x = half / 2.0});
        g_assert_true(figure->y.min == first->y.min && figure->y.max == first->y.max &&
                      !figure->y.log);
        g_assert_true(figure->y.min < states->free_energy && states->free_energy < figure->y.max);
        const SpnMark *free_energy = scene_find(figure, SPN_MARK_SERIES, "free energy");
        g_assert_cmpfloat(scene_datum(free_energy, free_energy->data->len - 1).y, ==, 0);
    }
}

static void test_runs_sit_in_their_wells(void)
{
    g_autoptr(SpnSession) session = scene_filled("runs=4", scene_loop);
    g_autoptr(SpnFigure) up = view_at(session, SPN_VIEW_LANDSCAPE, (SpnCursor){4.2, SPN_UP, 0});
    g_assert_nonnull(scene_find(up, SPN_MARK_LABEL, "poor\nmetastable, 4 runs"));
    g_assert_cmpfloat(scene_datum(scene_find(up, SPN_MARK_SERIES, "a run"), 3).x, ==, 0.406);

    g_autoptr(SpnFigure) down = view_at(session, SPN_VIEW_LANDSCAPE, (SpnCursor){4.2, SPN_DOWN, 0});
    g_assert_nonnull(scene_find(down, SPN_MARK_LABEL, "perfect\nstable, 4 runs"));
    g_autoptr(SpnFigure) far = view_at(session, SPN_VIEW_LANDSCAPE, (SpnCursor){30, SPN_UP, 0});
    g_assert_null(scene_find(far, SPN_MARK_SERIES, "a run"));
}

/* The height of a line of the phase diagram is T. */
static double alpha_on_line(const SpnMark *line, double temperature)
{
    guint upper = 1;
    while (scene_datum(line, upper).y < temperature)
        upper++;
    SpnDatum a = scene_datum(line, upper - 1), b = scene_datum(line, upper);
    return a.x + (b.x - a.x) * (temperature - a.y) / (b.y - a.y);
}

static void test_phase_diagram(void)
{
    g_autoptr(SpnSession) session = spn_session_new();
    SpnCurve *curve =
        scene_add(session, "architecture=full temperature=1 approximation=high-t hidden-units=1");
    scene_fill(curve, 5, scene_loop);
    solve_phases(curve);
    g_autoptr(SpnFigure) figure = view_at(session, SPN_VIEW_PHASE, (SpnCursor){2.5, SPN_UP, 0});

    g_assert_null(scene_find(figure, SPN_MARK_LABEL, "plateau")); /* a perceptron has none */
    const SpnMark *transition = scene_find(figure, SPN_MARK_SERIES, "transition");
    const SpnMark *spinodal = scene_find(figure, SPN_MARK_SERIES, "spinodal");
    g_assert_cmpfloat_with_epsilon(alpha_on_line(transition, 1), 1.696, 0.002);
    g_assert_cmpfloat_with_epsilon(alpha_on_line(spinodal, 1), 2.082, 0.002);
    g_assert_cmpfloat(scene_datum(scene_find(figure, SPN_MARK_Y_RULE, "T = 1"), 0).y, ==, 1);
    SpnDatum present = scene_datum(scene_find(figure, SPN_MARK_SERIES, "present"), 0);
    g_assert_true(present.x == 2.5 && present.y == 1);
    g_assert_cmpfloat(scene_datum(scene_find(figure, SPN_MARK_SERIES, "more examples"), 1).x, ==,
                      2.5);
}

static void test_units_follow_the_cursor(void)
{
    g_autoptr(SpnSession) session = scene_filled("hidden-units=3", scene_loop);
    SpnViewContext context = spn_view_context(session, solutions_for(session));
    context.cursor = (SpnCursor){4, SPN_UP, 2};
    g_autoptr(SpnFigure) figure = spn_view_build(SPN_VIEW_UNITS, &context);
    const SpnMark *cells = scene_find(figure, SPN_MARK_CELLS, "");
    for (guint i = 0; i < 9; i++) {
        SpnDatum cell = scene_datum(cells, i);
        g_assert_cmpfloat_with_epsilon(cell.low, cell.x == cell.y ? 0.2 : 0, 1e-6);
    }

    context.hands_on = true;
    const float overlaps[] = {0.5F, -0.25F, 1};
    float *details[SPN_DETAIL_COUNT] = {[SPN_OVERLAPS] = g_memdup2(overlaps, sizeof overlaps)};
    spn_trail_extend(spn_session_current(session)->trail, &(SpnTrailPoint){.alpha = 4}, details);
    g_autoptr(SpnFigure) hands_on = spn_view_build(SPN_VIEW_UNITS, &context);
    g_assert_cmpfloat(scene_datum(scene_find(hands_on, SPN_MARK_CELLS, ""), 4).low, ==, -0.25);
}

static SpnMeasurement at_either_teacher(const SpnExperiment *experiment G_GNUC_UNUSED, int run,
                                        int step G_GNUC_UNUSED)
{
    return (SpnMeasurement){.overlap = 1, .signed_overlap = run % 4 ? 1 : -1, .passes = NAN};
}

static void test_histogram_keeps_both_ends(void)
{
    g_autoptr(SpnSession) session = scene_filled(PARITY "inputs=100 runs=100", at_either_teacher);
    session->display.at_x = 6;
    g_autoptr(SpnFigure) figure = scene_view(session, SPN_VIEW_HISTOGRAM);
    const SpnMark *bars = scene_find(figure, SPN_MARK_BARS, "runs");
    g_assert_cmpuint(bars->data->len, ==, 2);
    g_assert_cmpfloat_with_epsilon(scene_datum(bars, 0).x, -1, 1e-9);
    g_assert_cmpfloat(scene_datum(bars, 0).y, ==, 25);
    g_assert_cmpfloat(scene_datum(bars, 1).y, ==, 75);
}

/* The quantiles of a Gaussian of variance 2/N. */
static SpnMeasurement gaussian(const SpnExperiment *experiment, int run, int step G_GNUC_UNUSED)
{
    double deviation = sqrt(2.0 / experiment->machine.inputs);
    double overlap = gsl_cdf_gaussian_Pinv((run + 0.5) / experiment->runs, deviation);
    return (SpnMeasurement){.overlap = fabs(overlap), .signed_overlap = overlap, .passes = NAN};
}

static void test_variance_slope(void)
{
    g_autoptr(SpnSession) session = spn_session_new();
    scene_fill(scene_add(session, PARITY "inputs=100 runs=2000 alpha=0.5"), 1, gaussian);
    g_autoptr(SpnFigure) lone = scene_view(session, SPN_VIEW_VARIANCE);
    g_assert_nonnull(lone->notice);

    scene_fill(scene_add(session, PARITY "inputs=200 runs=9 alpha=0.7"), 1, at_either_teacher);
    scene_fill(scene_add(session, PARITY "inputs=400 runs=2000 alpha=0.25:1:4"), 4, gaussian);
    g_autoptr(SpnFigure) figure = scene_view(session, SPN_VIEW_VARIANCE);
    /* Each variance is known to sqrt(2/2000), so the slope to 0.087. */
    assert_legend_has(figure, "slope 2.00 ± 0.09");
    g_assert_nonnull(scene_find(figure, SPN_MARK_LABEL, "N = 400"));
    g_assert_null(scene_find(figure, SPN_MARK_SERIES, "N = 200"));
}

/* One run in four never solves the last alpha, and no run the one after. */
static SpnMeasurement diverging(const SpnExperiment *experiment, int run, int step)
{
    double alpha = spn_schedule_step(experiment, step).x;
    bool unsolved = alpha > 2.9 || (alpha > 2.7 && run % 4 == 0);
    return (SpnMeasurement){.eps_t = unsolved ? 0.01 : 0,
                            .passes = unsolved ? experiment->sweeps : 500 / pow(3 - alpha, 2)};
}

static void test_passes_count_the_unsolved(void)
{
    g_autoptr(SpnSession) session =
        scene_filled(PARITY "inputs=100 runs=8 alpha=1:3:11 algorithm=least-action "
                            "sweeps=50000",
                     diverging);
    g_autoptr(SpnFigure) figure = scene_view(session, SPN_VIEW_PASSES);
    assert_legend_has(figure, "unsolved: 10 of 88");
    assert_legend_has(figure, "α0 = 3.000");
    assert_legend_has(figure, "γ = 2.000");
    g_assert_cmpfloat(scene_datum(scene_find(figure, SPN_MARK_SERIES, "2 of 8"), 0).x, ==, 2.8);
    g_assert_cmpfloat(scene_datum(scene_find(figure, SPN_MARK_SERIES, "8 of 8"), 0).x, ==, 3);
    g_assert_cmpuint(scene_find(figure, SPN_MARK_SERIES, "median")->data->len, ==, 10);
}

static void test_empty_views_say_why(void)
{
    g_autoptr(SpnSession) session = spn_session_new();
    SpnCurve *curve = scene_add(session, "weights=spherical runs=0 approximation=annealed");
    solve_phases(curve);
    for (int view = 0; view < SPN_VIEW_COUNT; view++) {
        bool theory_suffices = view <= SPN_VIEW_OVERLAP || view == SPN_VIEW_LANDSCAPE;
        curve->hidden = false;
        g_autoptr(SpnFigure) figure = scene_view(session, view);
        g_assert_true(theory_suffices ? !figure->notice : g_str_has_suffix(figure->notice, "."));
        curve->hidden = true;
        g_autoptr(SpnFigure) hidden = scene_view(session, view);
        g_assert_nonnull(strstr(hidden->notice, "hidden"));
    }
}

static void test_hidden_leg_is_not_given_away(void)
{
    g_autoptr(SpnSession) session = scene_filled("runs=4", scene_loop);
    session->display.layers &= ~SPN_LAYER_DOWN;
    for (SpnView view = SPN_VIEW_UNITS; view <= SPN_VIEW_HISTOGRAM; view++) {
        g_autoptr(SpnFigure) down = view_at(session, view, (SpnCursor){4, SPN_DOWN, 0});
        g_assert_nonnull(strstr(down->notice, "hidden"));
    }
    g_autoptr(SpnFigure) up = view_at(session, SPN_VIEW_HISTOGRAM, (SpnCursor){4, SPN_UP, 0});
    g_assert_null(up->notice);
}

/* In a small panel, the barrier at the transition must take a good part of the height. */
static void test_small_landscape_shows_the_barrier(void)
{
    static const char *const machines[] = {"temperature=2", "hidden-units=1 temperature=0.6",
                                           "architecture=parity hidden-units=2 temperature=9"};
    for (size_t i = 0; i < G_N_ELEMENTS(machines); i++) {
        g_autoptr(SpnSession) session = scene_new(machines[i]);
        const SpnSolution *solution = solved(spn_session_current(session)).solution;
        SpnViewContext context = spn_view_context(session, solutions_for(session));
        context.compact = true;
        context.cursor.x = spn_solution_info(solution)->transitions[SPN_ALPHA_C];
        SpnState states[SPN_MAX_STATES];
        g_assert_cmpint(spn_solution_read_states(solution, context.cursor.x, states), >=, 3);
        g_autoptr(SpnFigure) figure = spn_view_build(SPN_VIEW_LANDSCAPE, &context);
        const double share =
            (states[1].free_energy - states[0].free_energy) / (figure->y.max - figure->y.min);
        g_assert_true(share > 0.45 && share < 1);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/linked/one-scale-for-a-sweep", test_one_scale_for_a_sweep);
    g_test_add_func("/linked/runs-sit-in-their-wells", test_runs_sit_in_their_wells);
    g_test_add_func("/linked/phase-diagram", test_phase_diagram);
    g_test_add_func("/linked/units-follow-the-cursor", test_units_follow_the_cursor);
    g_test_add_func("/linked/histogram-keeps-both-ends", test_histogram_keeps_both_ends);
    g_test_add_func("/linked/variance-slope", test_variance_slope);
    g_test_add_func("/linked/passes-count-the-unsolved", test_passes_count_the_unsolved);
    g_test_add_func("/linked/empty-views-say-why", test_empty_views_say_why);
    g_test_add_func("/linked/hidden-leg-is-not-given-away", test_hidden_leg_is_not_given_away);
    g_test_add_func("/linked/a-small-landscape-shows-the-barrier",
                    test_small_landscape_shows_the_barrier);
    return g_test_run();
}
