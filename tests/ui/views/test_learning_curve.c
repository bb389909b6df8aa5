/* The views against alpha. */
#include "core/analysis/statistics.h"
#include "tests/ui/views/scene.h"
#include "ui/plot/style.h"
#include "ui/views/marks/colours.h"

#include <math.h>
#include <string.h>

static void assert_same_axes(const SpnFigure *a, const SpnFigure *b)
{
    g_assert_cmpfloat(a->x.min, ==, b->x.min);
    g_assert_cmpfloat(a->x.max, ==, b->x.max);
    g_assert_cmpfloat(a->y.min, ==, b->y.min);
    g_assert_cmpfloat(a->y.max, ==, b->y.max);
}

static void assert_legend(const SpnSession *session, const char *expected)
{
    g_autoptr(SpnFigure) figure = scene_view(session, SPN_VIEW_EPS_G);
    g_autofree char *legend = scene_legend(figure);
    g_assert_cmpstr(legend, ==, expected);
}

static void test_one_loop(void)
{
    g_autoptr(SpnSession) session = scene_filled("runs=4", scene_loop);
    g_autoptr(SpnFigure) figure = scene_view(session, SPN_VIEW_EPS_G);

    const SpnMark *up = scene_find(figure, SPN_MARK_SERIES, "more examples");
    const SpnMark *down = scene_find(figure, SPN_MARK_SERIES, "fewer examples");
    SpnDatum first = scene_datum(up, 0);
    g_assert_cmpfloat(first.x, ==, 0.5);
    g_assert_cmpfloat_with_epsilon(first.y, 0.415, 1e-12);
    g_assert_cmpfloat_with_epsilon(first.high - first.y, 0.01 * sqrt(5.0 / 12), 1e-12);
    g_assert_cmpfloat(scene_datum(down, 0).x, ==, 10);
    g_assert_true(up->pen.marker == SPN_MARKER_RIGHT && up->pen.ink == SPN_INK_VERMILLION);
    g_assert_true(down->pen.marker == SPN_MARKER_LEFT && down->pen.ink == SPN_INK_BLUE);
    /* Past the spinodal the made-up poor runs are in no state, and the shading stops. */
    const SpnMark *loop = scene_find(figure, SPN_MARK_AREA, "");
    g_assert_cmpfloat(scene_datum(loop, loop->data->len / 2).x, <, 5.61);
    g_assert_cmpfloat(scene_datum(loop, loop->data->len / 2).x, >, 4);

    g_assert_cmpint(scene_find(figure, SPN_MARK_SERIES, "poor, stable")->pen.dash, ==, SPN_SOLID);
    g_assert_cmpint(scene_find(figure, SPN_MARK_SERIES, "poor, meta")->pen.dash, ==, SPN_DASHED);
    g_assert_cmpint(scene_find(figure, SPN_MARK_SERIES, "unstable")->pen.dash, ==, SPN_DOTTED);
}

/* The binary perceptron at T = 0 is a glass on the way up, so the gap between its legs is no loop.
 */
static void test_a_glass_is_no_loop(void)
{
    g_autoptr(SpnSession) session = scene_new(
        "hidden-units=1 inputs=201 temperature=0 alpha=0.8:2:7 protocol=branches sweeps=100");
    scene_compute(session);
    g_autoptr(SpnFigure) figure = scene_view(session, SPN_VIEW_EPS_G);
    g_assert_null(scene_find(figure, SPN_MARK_AREA, ""));
    g_assert_cmpuint(scene_find(figure, SPN_MARK_SERIES, "in a glass")->data->len, ==, 7);
    g_assert_cmpint(scene_find(figure, SPN_MARK_SERIES, "glass, meta")->pen.dash, ==, SPN_DASH_DOT);
}

/* In the middle of a jump, some runs have locked a unit and are not yet frozen. */
static void test_layers_draw_the_columns_of_their_names(void)
{
    g_autoptr(SpnSession) session = spn_session_new();
    const SpnCurve *curve = scene_add(
        session,
        "hidden-units=3 inputs=99 temperature=2 alpha=3:4.5:4 protocol=up runs=40 sweeps=300");
    scene_compute(session);
    session->display.layers |= SPN_LAYER_UNFROZEN | SPN_LAYER_UNLOCKED;
    g_autoptr(SpnFigure) figure = scene_view(session, SPN_VIEW_EPS_G);
    const double unfrozen = scene_datum(scene_find(figure, SPN_MARK_SERIES, "unfrozen"), 2).y;
    const double unlocked = scene_datum(scene_find(figure, SPN_MARK_SERIES, "no locked"), 2).y;
    g_assert_cmpfloat(unfrozen, ==,
                      spn_results_summarise(curve->results, 2, SPN_EPS_G, SPN_UNFROZEN_RUNS).mean);
    g_assert_cmpfloat(unlocked, ==,
                      spn_results_summarise(curve->results, 2, SPN_EPS_G, SPN_UNLOCKED_RUNS).mean);
    g_assert_cmpfloat(unfrozen, <, unlocked);
}

static void test_notes_stay_with_their_curves(void)
{
    g_autoptr(SpnSession) session = scene_new(
        "architecture=parity hidden-units=3 inputs=99 alpha=1:5:3 protocol=branches sweeps=20");
    scene_compute(session);
    g_autoptr(SpnFigure) helped = scene_view(session, SPN_VIEW_EPS_G);
    assert_legend_has(helped, "|fewer examples\nafter placing at the teacher|");

    g_ptr_array_set_size(session->curves, 0);
    scene_add(session,
              "algorithm=least-action weights=spherical hidden-units=1 inputs=51 alpha=1:3:3");
    scene_compute(session);
    g_autoptr(SpnFigure) least_action = scene_view(session, SPN_VIEW_EPS_G);
    assert_legend_has(least_action, "|for comparison, Gibbs learning:\nreplica theory");
    g_assert_null(scene_find(least_action, SPN_MARK_AREA, ""));
}

static void test_steady_while_points_arrive(void)
{
    g_autoptr(SpnSession) session = spn_session_new();
    SpnCurve *curve = scene_add(session, "runs=4 alpha=2:3.9:20");
    g_autoptr(SpnFigure) empty = scene_view(session, SPN_VIEW_EPS_G);
    g_autofree char *legend = scene_legend(empty);
    g_assert_true(empty->y.min <= 0 && empty->y.max > 0.5 && empty->y.max < 0.6);

    for (int steps = 1; steps <= 40; steps += 13) {
        scene_fill(curve, steps, scene_loop);
        g_autoptr(SpnFigure) figure = scene_view(session, SPN_VIEW_EPS_G);
        assert_same_axes(figure, empty);
        assert_legend(session, legend);
    }
}

static void test_each_layer_hides(void)
{
    static const struct {
        SpnLayer layer;
        SpnMarkKind kind;
        const char *words;
    } cases[] = {
        {SPN_LAYER_THEORY, SPN_MARK_SERIES, "theory"},
        {SPN_LAYER_UP, SPN_MARK_SERIES, "more examples"},
        {SPN_LAYER_DOWN, SPN_MARK_SERIES, "fewer examples"},
        {SPN_LAYER_RUNS, SPN_MARK_SERIES, "run 3"},
        {SPN_LAYER_TRANSITIONS, SPN_MARK_X_RULE, "α"},
        {SPN_LAYER_UNFROZEN, SPN_MARK_SERIES, "unfrozen"},
    };
    g_autoptr(SpnSession) session = scene_filled("runs=4", scene_loop);
    session->display.layers = ~0U;
    g_autoptr(SpnFigure) all = scene_view(session, SPN_VIEW_EPS_G);

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        session->display.layers = ~(unsigned)cases[i].layer;
        g_autoptr(SpnFigure) figure = scene_view(session, SPN_VIEW_EPS_G);
        assert_same_axes(figure, all);
        for (size_t j = 0; j < G_N_ELEMENTS(cases); j++)
            g_assert_true(!scene_find(figure, cases[j].kind, cases[j].words) == (i == j));
    }
    session->display.layers = ~(unsigned)SPN_LAYER_ERRORS;
    g_autoptr(SpnFigure) bare = scene_view(session, SPN_VIEW_EPS_G);
    g_assert_true(isnan(scene_datum(scene_find(bare, SPN_MARK_SERIES, "more examples"), 0).high));
}

static void test_pace_and_previous(void)
{
    g_autoptr(SpnSession) before = spn_session_new();
    SpnCurve *previous = scene_add(before, "temperature=1");
    scene_fill(previous, G_MAXINT, scene_loop);
    g_autoptr(SpnSession) session = spn_session_new();
    SpnCurve *curve = scene_add(session, "runs=4");
    SpnViewContext context = spn_view_context(session, solutions_for(session));
    context.previous = previous;
    g_autoptr(SpnFigure) waiting = spn_view_build(SPN_VIEW_EPS_G, &context);
    g_assert_cmpuint(scene_find(waiting, SPN_MARK_SERIES, "previous")->data->len, ==, 20);
    g_assert_null(scene_find(waiting, SPN_MARK_SERIES, "more examples"));

    scene_fill(curve, G_MAXINT, scene_loop);
    context.revealed = 7;
    g_autoptr(SpnFigure) paced = spn_view_build(SPN_VIEW_EPS_G, &context);
    g_assert_cmpuint(scene_find(paced, SPN_MARK_SERIES, "more examples")->data->len, ==, 7);
    g_assert_cmpuint(scene_find(paced, SPN_MARK_SERIES, "run 0")->data->len, ==, 7);
    g_assert_null(scene_find(paced, SPN_MARK_SERIES, "fewer examples"));
}

static int count_marks(const SpnFigure *figure, const char *words)
{
    int count = 0;
    for (guint i = 0; i < figure->marks->len; i++) {
        const SpnMark *mark = figure->marks->pdata[i];
        count += mark->text && strstr(mark->text, words);
    }
    return count;
}

static void test_kept_curves_are_drawn_and_labelled(void)
{
    g_autoptr(SpnSession) session = spn_session_new();
    SpnCurve *kept = scene_add(session, "inputs=135 alpha=2:3.9:20");
    scene_fill(kept, G_MAXINT, scene_loop);
    scene_fill(scene_add(session, "inputs=405 alpha=2:3.9:20"), G_MAXINT, scene_loop);
    SpnViewContext context = spn_view_context(session, solutions_for(session));
    context.first_paced = 1;
    context.revealed = 3;
    g_autoptr(SpnFigure) figure = spn_view_build(SPN_VIEW_EPS_G, &context);

    const SpnMark *small = scene_find(figure, SPN_MARK_SERIES, "N = 135, more examples");
    const SpnMark *large = scene_find(figure, SPN_MARK_SERIES, "N = 405, more examples");
    g_assert_cmpuint(small->data->len, ==, 20);
    g_assert_cmpuint(large->data->len, ==, 3);
    g_assert_cmpint(small->pen.ink, !=, large->pen.ink);
    g_assert_cmpint(small->pen.ink, ==, spn_view_curve_ink(session, 0));
    g_assert_cmpint(count_marks(figure, "poor, stable"), ==, 1);
    assert_legend(session, "N = 135|N = 405, more examples|N = 405, fewer examples|replica theory "
                           "(effective perceptron)|metastable|unstable");

    kept->hidden = true;
    g_autoptr(SpnFigure) without = scene_view(session, SPN_VIEW_EPS_G);
    g_assert_null(scene_find(without, SPN_MARK_SERIES, "N = 135"));
}

static SpnFigure *window_view(const SpnSession *session, const SpnCurve *previous)
{
    SpnViewContext context = spn_view_context(session, solutions_for(session));
    context.for_audience = context.live = true;
    context.previous = previous;
    return spn_view_build(SPN_VIEW_EPS_G, &context);
}

static SpnPen pen_of(const SpnFigure *figure, int temperature, const char *words)
{
    g_autofree char *name = g_strdup_printf("T = %d%s", temperature, words);
    const SpnMark *mark = scene_find(figure, SPN_MARK_SERIES, name);
    g_assert_nonnull(mark);
    return mark->pen;
}

static void test_one_meaning_for_each_mark(void)
{
    g_autoptr(SpnSession) session = scene_filled("temperature=1", scene_loop);
    SpnInk kept[6] = {0};
    for (int last = 2; last <= 5; last++) {
        g_autofree char *settings = g_strdup_printf("temperature=%d", last);
        scene_fill(scene_add(session, settings), G_MAXINT, scene_loop);
        g_autoptr(SpnFigure) figure = window_view(session, NULL);
        g_assert_cmpint(pen_of(figure, last, ", more").ink, ==, SPN_INK_VERMILLION);
        g_assert_cmpint(pen_of(figure, last, ", fewer").ink, ==, SPN_INK_BLUE);
        g_assert_cmpint(pen_of(figure, last, ": poor, stable").ink, ==, SPN_INK_TEXT);
        kept[last - 1] = pen_of(figure, last - 1, ", more").ink;
        for (int curve = 1; curve <= last; curve++) {
            const SpnPen up = pen_of(figure, curve, ", more"),
                         down = pen_of(figure, curve, ", fewer");
            g_assert_true(up.marker == SPN_MARKER_RIGHT && !up.hollow);
            g_assert_true(down.marker == SPN_MARKER_LEFT && !down.hollow);
            if (curve == last)
                continue;
            g_assert_true(up.ink == kept[curve] && down.ink == up.ink && up.ink != kept[curve - 1]);
            g_assert_cmpfloat(up.width, <, pen_of(figure, last, ", more").width);
        }
    }
}

/* The cold runs get every verdict, and are placed at the teacher for the way back. */
static void test_legend_of_the_window_is_fixed(void)
{
    g_autoptr(SpnSession) before = scene_filled("temperature=1", scene_loop);
    g_autoptr(SpnSession) session = scene_new(
        "hidden-units=3 inputs=99 temperature=0.4 alpha=0.5:6:12 protocol=branches sweeps=100");
    g_autoptr(SpnFigure) empty = window_view(session, spn_session_current(before));
    scene_compute(session);
    g_autoptr(SpnFigure) full = window_view(session, NULL);
    g_assert_cmpuint(scene_find(full, SPN_MARK_SERIES, "in a glass")->data->len, >, 0);
    g_assert_nonnull(scene_find(full, SPN_MARK_LABEL, "placed at"));
    g_assert_nonnull(scene_find(empty, SPN_MARK_LABEL, "T = 1"));
    g_autofree char *first = scene_legend(empty), *last = scene_legend(full);
    g_assert_cmpstr(first, ==, last);
    g_assert_cmpint(full->legend_place, ==, SPN_LEGEND_BELOW);

    sample_set(spn_display_parameters, &session->display, "layers=theory");
    g_autoptr(SpnFigure) no_points = window_view(session, spn_session_current(before));
    g_assert_null(scene_find(no_points, SPN_MARK_LABEL, "grey points"));
}

static void test_note_names_its_curve_and_comes_last(void)
{
    g_autoptr(SpnSession) session = scene_new("hidden-units=3 inputs=99 temperature=3 sweeps=20");
    scene_add(session, "hidden-units=3 inputs=99 temperature=0.4 alpha=0.5:2:4 protocol=branches "
                       "sweeps=20");
    scene_compute(session);
    g_autoptr(SpnFigure) figure = scene_view(session, SPN_VIEW_EPS_G);
    g_autofree char *legend = scene_legend(figure);
    g_assert_cmpstr(strrchr(legend, '|'), ==, "|T = 0.4: 4 of 4 runs\nplaced at the teacher");
}

/* No two curves of a figure for paper differ in colour alone. */
static void test_curves_differ_in_grey(gconstpointer protocol)
{
    const SpnStyle style = spn_style_paper();
    g_autoptr(SpnSession) session = spn_session_new();
    for (int count = 1; count <= 5; count++) {
        g_autofree char *settings =
            g_strdup_printf("protocol=%s seed=%d", (const char *)protocol, count);
        scene_add(session, settings);
        g_autoptr(SpnFigure) figure = scene_view(session, SPN_VIEW_EPS_G);
        const SpnLegendEntry *entries = &g_array_index(figure->legend, SpnLegendEntry, 0);
        for (const SpnLegendEntry *a = entries; a < entries + count; a++) {
            for (const SpnLegendEntry *b = entries; b < a; b++) {
                const SpnColour one = spn_style_ink(&style, a->pen.ink),
                                two = spn_style_ink(&style, b->pen.ink);
                const double grey = 0.3 * (one.red - two.red) + 0.59 * (one.green - two.green) +
                                    0.11 * (one.blue - two.blue);
                g_assert_true(a->pen.marker != b->pen.marker || fabs(grey) > 0.15 ||
                              fabs(a->pen.marker_scale - b->pen.marker_scale) > 0.19);
            }
        }
    }
}

static void test_theories_alone_differ_in_grey(void)
{
    g_autoptr(SpnSession) session = scene_new("runs=0 hidden-units=3");
    scene_add(session, "runs=0 hidden-units=inf");
    assert_legend(session, "K = 3|K = ∞|replica theory (effective perceptron)|metastable|unstable");
    g_autoptr(SpnFigure) figure = scene_view(session, SPN_VIEW_EPS_G);
    const SpnLegendEntry *entries = &g_array_index(figure->legend, SpnLegendEntry, 0);
    g_assert_cmpint(entries[0].pen.marker, !=, entries[1].pen.marker);
    g_assert_cmpfloat(entries[0].pen.width, ==, entries[1].pen.width);
}

static void assert_names(const char *first, const char *second, const char *expected)
{
    g_autoptr(SpnSession) session = spn_session_new();
    for (int i = 0; i < 2; i++) {
        SpnExperiment experiment = spn_experiment_default();
        sample_set(spn_experiment_parameters, &experiment, i ? second : first);
        g_ptr_array_add(session->curves, spn_curve_new(&experiment));
    }
    g_autofree char *one = spn_view_curve_name(session, session->curves->pdata[0]);
    g_autofree char *two = spn_view_curve_name(session, session->curves->pdata[1]);
    g_autofree char *both = g_strconcat(one, "|", two, NULL);
    g_assert_cmpstr(both, ==, expected);
}

static void test_names_say_what_differs(void)
{
    assert_names("temperature=0.5 seed=1", "temperature=2 seed=2", "T = 0.5|T = 2");
    assert_names("seed=1", "seed=2", "seed 1|seed 2");
    assert_names("sweeps=100", "sweeps=1000", "100 sweeps|1000 sweeps");
    assert_names("weights=binary hidden-units=1", "weights=spherical hidden-units=3",
                 "binary, perceptron|spherical, K = 3");
    assert_names("hidden-units=inf runs=0", "hidden-units=3 inputs=99", "K = ∞|K = 3");
    assert_names("temperature=1.000001", "temperature=1.000002", "T = 1.000001|T = 1.000002");
    assert_names("seed=1", "seed=1", "curve 1|curve 2");
}

static void test_users_text_stays_text(void)
{
    static const char *const texts[] = {"<b>bold</b>", "a & b < c", "</i>%s%n", "\"&amp;'", "α→∞"};
    g_autoptr(SpnSession) session = spn_session_new();
    SpnCurve *curve = scene_add(session, "inputs=135");
    scene_fill(curve, G_MAXINT, scene_loop);
    scene_add(session, "inputs=405");
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_free(curve->label);
        curve->label = g_strdup(texts[i]);
        g_strlcpy(session->display.title, texts[i], SPN_TITLE_BYTES);
        g_autoptr(SpnFigure) figure = scene_view(session, SPN_VIEW_EPS_G);
        g_autofree char *title = scene_plain(figure->title);
        g_autofree char *legend = scene_legend(figure);
        g_assert_cmpstr(title, ==, texts[i]);
        g_assert_true(g_str_has_prefix(legend, texts[i]));
        g_assert_nonnull(scene_find(figure, SPN_MARK_SERIES, texts[i]));
    }
}

/* The dot of a transition must be a state of the theory, solved afresh just inside its branch. */
static void assert_on_branch(const SpnSolution *solution, SpnDatum dot, SpnTransition transition)
{
    SpnState states[SPN_MAX_STATES];
    double inside = dot.x * (transition == SPN_ALPHA_ONSET ? 1 + 1e-6 : 1 - 1e-6);
    int count = spn_solution_solve_states(solution, inside, states);
    double nearest = INFINITY;
    for (int i = 0; i < count; i++)
        if (states[i].stability != SPN_UNSTABLE && states[i].branch != SPN_BRANCH_PERFECT)
            nearest = fmin(nearest, fabs(states[i].eps_g - dot.y));
    g_assert_cmpfloat(nearest, <, 1e-3); /* a spinodal is a square-root end: sqrt(1e-6) */
}

static void test_marks_equal_transitions(gconstpointer settings)
{
    static const char *const words[] = {"onset",        "transition", "spinodal",
                                        "zero entropy", "capacity",   "end of the glass"};
    g_autoptr(SpnSession) session = spn_session_new();
    const SpnSolution *solution = solved(scene_add(session, settings)).solution;
    const double *transitions = spn_solution_info(solution)->transitions;
    g_autoptr(SpnFigure) figure = scene_view(session, SPN_VIEW_EPS_G);

    unsigned ruled = 0, expected = 0;
    for (guint i = 0; i < figure->marks->len; i++) {
        const SpnMark *mark = figure->marks->pdata[i];
        if (mark->kind != SPN_MARK_X_RULE)
            continue;
        unsigned matches = 0;
        for (int transition = 0; transition < SPN_TRANSITION_COUNT; transition++)
            matches |= (fabs(scene_datum(mark, 0).x - transitions[transition]) < 1e-5)
                       << transition;
        g_assert_cmpuint(matches, !=, 0);
        ruled |= matches;
    }
    for (int transition = 0; transition < SPN_TRANSITION_COUNT; transition++) {
        const SpnMark *dot = scene_find(figure, SPN_MARK_SERIES, words[transition]);
        expected |= isfinite(transitions[transition]) ? 1U << transition : 0;
        g_assert_true(!dot == (!isfinite(transitions[transition]) || transition == SPN_ALPHA_C));
        if (!dot)
            continue;
        g_assert_cmpfloat(scene_datum(dot, 0).x, ==, transitions[transition]);
        assert_on_branch(solution, scene_datum(dot, 0), transition);
    }
    g_assert_cmpuint(ruled, ==, expected);
}

static void test_runs_without_theory(void)
{
    g_autoptr(SpnSession) session = spn_session_new();
    SpnCurve *curve = scene_add(session, "alpha=3 protocol=up");
    curve->experiment.theory = &spn_expansion_theory; /* which does not cover a tree */
    scene_fill(curve, G_MAXINT, scene_loop);

    g_autoptr(SpnFigure) figure = scene_view(session, SPN_VIEW_EPS_G);
    g_assert_null(figure->notice);
    g_assert_cmpfloat(scene_datum(scene_find(figure, SPN_MARK_SERIES, "more examples"), 0).x, ==,
                      3);
    g_assert_true(figure->x.min < 2 && figure->x.max > 4);

    g_autoptr(SpnFigure) landscape = scene_view(session, SPN_VIEW_LANDSCAPE);
    g_autofree char *notice = scene_plain(landscape->notice);
    g_assert_nonnull(strstr(notice, solved(curve).gap + 1));
    g_assert_true(g_ascii_isupper(*notice) && g_str_has_suffix(notice, "."));
}

static void test_trail(void)
{
    g_autoptr(SpnSession) session = scene_new("runs=4");
    const SpnTrailPoint points[] = {
        {.alpha = 1, .measurement.placed = true, .measurement.eps_g = 0.5},
        {.alpha = 12, .measurement.eps_g = 0.1},
        {.alpha = 3, .measurement.eps_g = 0},
        {.alpha = 3, .measurement.placed = true, .measurement.eps_g = 0.45},
    };
    g_array_append_vals(spn_session_trail(session), points, G_N_ELEMENTS(points));
    g_autoptr(SpnFigure) figure = scene_view(session, SPN_VIEW_EPS_G);

    g_assert_cmpfloat(figure->x.max, >=, 12);
    g_assert_cmpfloat(scene_datum(scene_find(figure, SPN_MARK_SERIES, "raised"), 1).x, ==, 12);
    const SpnMark *lowered = scene_find(figure, SPN_MARK_SERIES, "lowered");
    g_assert_true(isnan(scene_datum(lowered, lowered->data->len - 2).y));
    g_assert_cmpfloat(scene_datum(scene_find(figure, SPN_MARK_SERIES, "student"), 0).y, ==, 0.45);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/curve/one-loop", test_one_loop);
    g_test_add_func("/curve/notes-stay-with-their-curves", test_notes_stay_with_their_curves);
    g_test_add_func("/curve/layers-draw-the-columns-of-their-names",
                    test_layers_draw_the_columns_of_their_names);
    g_test_add_func("/curve/a-glass-is-no-loop", test_a_glass_is_no_loop);
    g_test_add_func("/curve/steady-while-points-arrive", test_steady_while_points_arrive);
    g_test_add_func("/curve/each-layer-hides", test_each_layer_hides);
    g_test_add_func("/curve/pace-and-previous", test_pace_and_previous);
    g_test_add_func("/curve/kept-curves", test_kept_curves_are_drawn_and_labelled);
    g_test_add_func("/curve/one-meaning-for-each-mark", test_one_meaning_for_each_mark);
    g_test_add_func("/curve/legend-of-the-window-is-fixed", test_legend_of_the_window_is_fixed);
    g_test_add_data_func("/curve/loops-differ-in-grey", "loop", test_curves_differ_in_grey);
    g_test_add_data_func("/curve/fresh-starts-differ-in-grey", "fresh", test_curves_differ_in_grey);
    g_test_add_func("/curve/theories-alone-differ-in-grey", test_theories_alone_differ_in_grey);
    g_test_add_func("/curve/names-say-what-differs", test_names_say_what_differs);
    g_test_add_func("/curve/users-text-stays-text", test_users_text_stays_text);
    g_test_add_func("/curve/runs-without-theory", test_runs_without_theory);
    g_test_add_func("/curve/trail", test_trail);

    static const char *const machines[][2] = {
        {"/curve/marks/binary-tree", "temperature=0.3"},
        {"/curve/marks/cold-perceptron", "hidden-units=1 temperature=0"},
        {"/curve/marks/spherical-tree", "weights=spherical"},
        {"/curve/marks/binary-parity", "architecture=parity hidden-units=2 temperature=1"},
        {"/curve/marks/parity-2", "architecture=parity weights=spherical hidden-units=2 "
                                  "temperature=0"},
        {"/curve/marks/parity-3", "architecture=parity weights=spherical hidden-units=3"},
        {"/curve/marks/binary-full", "architecture=full hidden-units=5 inputs=45"},
        {"/curve/marks/spherical-full", "architecture=full weights=spherical hidden-units=5"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(machines); i++)
        g_test_add_data_func(machines[i][0], machines[i][1], test_marks_equal_transitions);
    g_test_add_func("/curve/note", test_note_names_its_curve_and_comes_last);
    return g_test_run();
}
