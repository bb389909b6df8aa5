/* The network, labels, colours and logarithmic axes: what a reader must not misread. */
#include "core/analysis/lifetime.h"
#include "core/sim/snapshot.h"
#include "tests/ui/views/scene.h"
#include "ui/plot/paint/path.h"
#include "ui/plot/style.h"
#include "ui/views/marks/colours.h"
#include "ui/views/text/tex.h"

static guint count_wrong_tiles(const SpnFigure *figure)
{
    guint count = 0;
    for (guint i = 0; i < figure->marks->len; i++) {
        const SpnMark *mark = figure->marks->pdata[i];
        count += mark->kind == SPN_MARK_TILES && mark->pen.ink == SPN_INK_VERMILLION
                     ? mark->data->len
                     : 0;
    }
    return count;
}

/* For a binary tree, R counts the wrong weights. One sweep is measured, and it is the last. */
static void test_wrong_weights(void)
{
    g_autoptr(SpnSession) session = spn_session_new();
    const SpnCurve *curve =
        scene_add(session, "hidden-units=3 inputs=99 alpha=2 protocol=up sweeps=2 runs=1");
    scene_compute(session);
    g_autoptr(SpnFigure) figure = scene_view(session, SPN_VIEW_NETWORK);
    g_assert_cmpfloat_with_epsilon(count_wrong_tiles(figure),
                                   99 * (1 - spn_results_get(curve->results, 0, 0)->overlap) / 2,
                                   1e-3);
    g_assert_nonnull(scene_find(figure, SPN_MARK_WORDS, "198 examples"));
    g_assert_cmpfloat(spn_mark_datum(scene_find(figure, SPN_MARK_WORDS, "are wrong"), 0).x, ==,
                      spn_mark_datum(scene_find(figure, SPN_MARK_WORDS, "student"), 0).x);
}

static void test_lifetime_in_sweeps(void)
{
    g_autoptr(SpnSession) session = spn_session_new();
    const SpnCurve *curve = scene_add(
        session,
        "hidden-units=1 inputs=31 temperature=3 alpha=7 protocol=escape sweeps=5000 runs=9");
    scene_compute(session);
    session->display.panels.views[0] = SPN_VIEW_LIFETIME;
    session->display.log_axes = SPN_LOG_Y;
    g_autoptr(SpnFigure) figure = scene_view(session, SPN_VIEW_LIFETIME);
    g_assert_true(figure->y.log);
    g_assert_cmpfloat_with_epsilon(
        spn_mark_datum(scene_find(figure, SPN_MARK_SERIES, "escaped"), 0).y,
        spn_lifetime_at(curve->results, 0).median, 1e-6);
}

static void test_teacher_is_right(void)
{
    for (int machine = 0; machine < 6; machine++) {
        g_autoptr(SpnSession) session = spn_session_new();
        g_autofree char *settings = g_strdup_printf(
            "architecture=%s weights=%s hidden-units=3 inputs=9 temperature=0 alpha=200 "
            "protocol=up start=teacher cool-from=off sweeps=2 runs=1",
            spn_architectures[machine / 2].choice.name, spn_weight_types[machine % 2].name);
        scene_add(session, settings);
        scene_compute(session);
        g_autoptr(SpnFigure) figure = scene_view(session, SPN_VIEW_NETWORK);
        g_assert_nonnull(scene_find(figure, SPN_MARK_WORDS, ": right"));
    }
}

/* Turning and ordering the student's units must change neither answer. */
static void test_votes(void)
{
    const SpnMachine parity = {SPN_PARITY, SPN_BINARY, 2, 6};
    const int32_t teacher[] = {1, -1, 1, 1, 1, -1}, mirror[] = {-1, 1, -1, -1, -1, 1};
    for (int input = 0; input < 20; input++) {
        float snapshot[10];
        spn_snapshot_take(&parity, teacher, mirror,
                          spn_stream((SpnKey){1, 0}, SPN_STREAM_TEST_INPUTS, input), 3, snapshot);
        for (int k = 0; k < 2; k++) {
            int field = 0;
            for (int i = 3 * k; i < 3 * k + 3; i++)
                field += spn_snapshot_weight(snapshot[i]).input * teacher[i];
            g_assert_cmpfloat(snapshot[6 + k] * field, >, 0);
            g_assert_cmpfloat(snapshot[8 + k], ==, snapshot[6 + k]);
        }
    }
}

static void test_tex(void)
{
    static const char *const cases[][2] = {
        {"$\\alpha_c$", "<i>α</i><sub>c</sub>"},
        {"$N^{-1/2}$ <b>", "<i>N</i><sup>−1/2</sup> &lt;b&gt;"},
        {"$5 or $6", "$5 or $6"},
        {"a_b\nc", "a_b c"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *markup = spn_tex_markup(cases[i][0]);
        g_assert_cmpstr(markup, ==, cases[i][1]);
    }
    static const char *const pieces[] = {
        "$",     "$",    "_",    "^", "{", "}",  "\\", "\\mathrm", "\\beta", "\\frac", "\\sqrt",
        "\\hat", "\\rm", "\\bm", "[", "]", "\n", "<",  "&",        "é",      " ",      "x"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 3000; trial++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int i = 0; i < 14; i++)
            g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        g_autofree char *markup = spn_tex_markup(text->str);
        g_free(scene_plain(markup));
    }
}

static void test_formulas_keep_their_meaning(void)
{
    static const char *const cases[][2] = {
        {"$\\sqrt{K-1}$", "√(K−1)"},
        {"$\\sqrt{K}-1$", "√K−1"},
        {"$\\sqrt{K}N$", "(√K)N"},
        {"$\\frac{P}{N}$", "P/N"},
        {"$\\frac{1-R}{2\\pi}$", "(1−R)/(2π)"},
        {"$\\frac12 x$", "(1/2) x"},
        {"$2\\frac{1}{\\sqrt{N_0}}$", "2(1/√N0)"},
        {"$\\left(\\hat{q}_0\\right)^2$", "(q\u0302"
                                          "0)^(2)"},
        {"$\\overline{ab}\\,5\\%$", "a\u0305b\u0305 5%"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *plain = spn_tex_plain(cases[i][0]);
        g_assert_cmpstr(plain, ==, cases[i][1]);
        g_assert_null(spn_tex_fault(cases[i][0]));
    }
    static const char *const faulty[] = {"$\\binom{P}{N}$", "$x^{2$",      "$x}$",    "$\\frac{1}$",
                                         "$\\hat{xy}$",     "$ \\alpha $", "$\\alpha"};
    for (size_t i = 0; i < G_N_ELEMENTS(faulty); i++) {
        g_autofree char *fault = spn_tex_fault(faulty[i]);
        g_assert_nonnull(fault);
    }
    g_autofree char *unknown = spn_tex_plain(faulty[0]),
                    *lines = spn_tex_markup_within("a\r\nb\n\n\n\nc\nd\n", 100, 4);
    g_assert_cmpstr(unknown, ==, "\\binom{P}{N}");
    g_assert_cmpstr(lines, ==, "a\nb\n\nc d");
    g_autofree char *unbroken = spn_tex_markup_within("at $T$ = 2 or $T = 3$", 100, 1);
    g_assert_cmpstr(unbroken, ==, "at <i>T</i>\u00a0=\u00a02 or <i>T</i>\u00a0=\u00a03");
}

static void test_colours_outlast_removal(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_autoptr(SpnSession) session = scene_new("");
    g_autoptr(GArray) inks = g_array_new(false, false, sizeof(SpnInk));
    for (int change = 0; change < 200; change++) {
        const int kept = (int)inks->len;
        if (kept > 0 && g_rand_int_range(random, 0, 9) < kept) {
            const int index = g_rand_int_range(random, 0, kept);
            spn_view_remove_curve(session, index);
            g_array_remove_index(inks, index);
        } else {
            const SpnInk ink = spn_view_curve_ink(session, kept);
            for (int i = 0; i < kept; i++)
                g_assert_cmphex(g_array_index(inks, SpnInk, i), !=, ink);
            g_array_append_val(inks, ink);
            scene_add(session, "");
        }
        for (int i = 0; i < (int)inks->len; i++)
            g_assert_cmphex(spn_view_curve_ink(session, i), ==, g_array_index(inks, SpnInk, i));
    }
}

static void test_colours(void)
{
    g_autoptr(SpnSession) session = spn_session_new();
    const SpnStyle style = spn_style_paper();
    for (int i = 0; i < 12; i++) {
        g_autofree char *settings =
            g_strdup_printf("hidden-units=%d inputs=%d", i < 6 ? 1 : 3, 33 + 12 * (i % 6));
        scene_add(session, settings);
        for (int j = 0; j < i; j++)
            g_assert_cmpint(spn_view_curve_ink(session, i), !=, spn_view_curve_ink(session, j));
    }
    SpnInk shades[6];
    for (int i = 0; i < 6; i++)
        g_assert_true(spn_view_family_ink(session, i, &shades[i]));
    for (int i = 1; i < 6; i++)
        g_assert_cmpfloat(spn_style_ink(&style, shades[i]).green, <,
                          spn_style_ink(&style, shades[i - 1]).green);
    g_autoptr(SpnFigure) figure = scene_view(session, SPN_VIEW_EPS_G);
    g_assert_cmpint(scene_find(figure, SPN_MARK_SERIES, ", perceptron: poor")->pen.ink, !=,
                    scene_find(figure, SPN_MARK_SERIES, "K = 3: poor")->pen.ink);
}

/* A line that falls below a logarithmic axis ends there, and does not go on to the marked zero. */
static void test_no_false_zero(void)
{
    const SpnFrame frame = {true, {0, 1, 0, .end = 100}, {0.1, 1, 100, 0, true, 20}, false};
    g_autoptr(SpnFigure) figure = spn_figure_new();
    SpnMark *line = spn_figure_add(figure, SPN_MARK_SERIES, (SpnPen){.width = 1}, NULL);
    spn_mark_add_point(line, 0, 0.5);
    spn_mark_add_point(line, 0.5, 0.04);
    spn_mark_add_point(line, 1, 0.001);
    g_autoptr(GArray) path = spn_path_of_line(&frame, line, 0.1);
    g_assert_cmpuint(path->len, >=, 2);
    for (guint i = 0; i < path->len; i++)
        g_assert_false(spn_path_points(path)[i].y > 100.5);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/readers/wrong-weights", test_wrong_weights);
    g_test_add_func("/readers/teacher-is-right", test_teacher_is_right);
    g_test_add_func("/readers/lifetime-in-sweeps", test_lifetime_in_sweeps);
    g_test_add_func("/readers/votes", test_votes);
    g_test_add_func("/readers/tex", test_tex);
    g_test_add_func("/readers/colours", test_colours);
    g_test_add_func("/readers/no-false-zero", test_no_false_zero);
    g_test_add_func("/readers/formulas", test_formulas_keep_their_meaning);
    g_test_add_func("/readers/colours-outlast-removal", test_colours_outlast_removal);
    return g_test_run();
}
