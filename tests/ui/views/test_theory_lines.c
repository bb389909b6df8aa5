/* The lines of the Bayes error, and those that are not valid. */
#include "tests/ui/views/scene.h"

#include <math.h>

static SpnFigure *view_of(const char *settings, SpnView view, const char *layers)
{
    g_autoptr(SpnSession) session = scene_new(settings);
    sample_set(spn_display_parameters, &session->display, layers);
    return scene_view(session, view);
}

/* The height of the line of this name at `x`, or NAN. */
static double height_at(const SpnFigure *figure, const char *name, double x)
{
    for (guint i = 0; i < figure->marks->len; i++) {
        const SpnMark *mark = figure->marks->pdata[i];
        for (guint j = 1; g_strcmp0(mark->text, name) == 0 && j < mark->data->len; j++) {
            const SpnDatum a = scene_datum(mark, j - 1), b = scene_datum(mark, j);
            if (a.x <= x && x < b.x)
                return a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x);
        }
    }
    return NAN;
}

static void test_hard_phase_parts_the_vote_from_the_bayes_error(void)
{
    g_autoptr(SpnFigure) figure =
        view_of("algorithm=amp architecture=parity weights=spherical hidden-units=3 runs=0",
                SPN_VIEW_EPS_G, "layers=theory,bayes");
    g_assert_cmpfloat(height_at(figure, "Bayes error", 3), ==, 0.5);
    g_assert_true(isnan(height_at(figure, "vote of message passing", 3)));
    g_assert_cmpfloat_with_epsilon(height_at(figure, "Bayes error", 8), 0.0615, 3e-4);
    g_assert_cmpfloat(height_at(figure, "vote of message passing", 8), ==, 0.5);
    assert_legend_has(figure, "Bayes error|vote of message passing");
}

static void test_bayes_error_is_zero_at_the_teacher(void)
{
    g_autoptr(SpnFigure) figure =
        view_of("algorithm=amp hidden-units=1 runs=0", SPN_VIEW_EPS_G, "layers=theory,bayes");
    g_assert_cmpfloat(height_at(figure, "Bayes error", 1.4), ==, 0);
    g_assert_cmpfloat(height_at(figure, "vote of message passing", 1.4), >, 0.1);
    g_assert_cmpfloat(height_at(figure, "Bayes error", 3), ==, 0);
}

static void test_parts_add_up_on_both_sides(void)
{
    g_autoptr(SpnFigure) figure = view_of("architecture=parity hidden-units=2 inputs=122 runs=0",
                                          SPN_VIEW_LANDSCAPE, "layers=theory,parts at=4");
    const SpnMark *energy = scene_find(figure, SPN_MARK_SERIES, "energy over");
    for (int side = -1; side <= 1; side += 2)
        g_assert_cmpfloat_with_epsilon(height_at(figure, energy->text, 0.6 * side) +
                                           height_at(figure, "minus the entropy", 0.6 * side),
                                       height_at(figure, "free energy", 0.6 * side), 1e-9);
}

static void test_no_landscape_with_false_minima(void)
{
    static const char cold[] =
        "architecture=parity hidden-units=2 inputs=82 temperature=0.15 noise=0.08 runs=0";
    g_autoptr(SpnFigure) early = view_of(cold, SPN_VIEW_LANDSCAPE, "at=0.8"),
                         late = view_of(cold, SPN_VIEW_LANDSCAPE, "at=2.4");
    g_assert_null(early->notice);
    g_assert_nonnull(strstr(late->notice, "not the free energy between them"));
}

static bool legend_has_line_in(const SpnFigure *figure, SpnInk ink)
{
    for (guint i = 0; i < figure->legend->len; i++) {
        const SpnPen pen = g_array_index(figure->legend, SpnLegendEntry, i).pen;
        if (pen.width > 0 && pen.ink == ink)
            return true;
    }
    return false;
}

static void test_keys_have_the_colours_of_covers_lines(void)
{
    g_autoptr(SpnSession) session = spn_session_new();
    for (int curves = 1; curves <= 4; curves++) {
        g_autofree char *settings =
            g_strdup_printf("algorithm=least-action weights=spherical hidden-units=1 noise=0.5 "
                            "temperature=0 inputs=%d runs=%d",
                            15 * curves, curves == 2 ? 0 : 2);
        scene_add(session, settings);
        g_autoptr(SpnFigure) figure = scene_view(session, SPN_VIEW_FITTED);
        int lines = 0;
        bool black = false;
        for (guint i = 0; i < figure->marks->len; i++) {
            const SpnMark *mark = figure->marks->pdata[i];
            if (g_strcmp0(mark->pen.term, "Cover's formula") != 0)
                continue;
            lines++;
            black |= mark->pen.ink == SPN_INK_TEXT;
            g_assert_true(legend_has_line_in(figure, mark->pen.ink));
        }
        g_assert_cmpint(lines, ==, curves);
        g_assert_cmpint(legend_has_line_in(figure, SPN_INK_TEXT), ==, black);
    }
}

/* The line of zero entropy meets the perceptron's spinodal at T = 0.33. */
static void test_cold_spinodal_is_grey(void)
{
    g_autoptr(SpnFigure) figure =
        view_of("hidden-units=1 runs=0", SPN_VIEW_PHASE, "view=phase layers=theory");
    const SpnMark *cold = scene_find(figure, SPN_MARK_SERIES, "spinodal");
    g_assert_cmpint(cold->pen.ink, ==, SPN_INK_MUTED);
    g_assert_cmpfloat_with_epsilon(scene_datum(cold, cold->data->len - 1).y, 0.33, 0.002);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/theory-lines/hard-phase",
                    test_hard_phase_parts_the_vote_from_the_bayes_error);
    g_test_add_func("/theory-lines/teacher", test_bayes_error_is_zero_at_the_teacher);
    g_test_add_func("/theory-lines/cold-spinodal", test_cold_spinodal_is_grey);
    g_test_add_func("/theory-lines/cover-keys", test_keys_have_the_colours_of_covers_lines);
    g_test_add_func("/theory-lines/parts", test_parts_add_up_on_both_sides);
    g_test_add_func("/theory-lines/false-minima", test_no_landscape_with_false_minima);
    return g_test_run();
}
