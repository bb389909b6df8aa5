/* Seeded random sessions, layers, limits and cursors: every view stays well formed. */
#include "core/learners/table.h"
#include "tests/ui/views/scene.h"
#include "ui/plot/paint/screen.h"
#include "ui/views/text/status.h"

#include <math.h>
#include <string.h>

enum { SESSIONS = 250, DRAWN_EVERY = 5 };

#define LEAST_ACTION "architecture=parity weights=spherical hidden-units=2 algorithm=least-action "

static const char *const pool_settings[] = {
    "temperature=0.3 approximation=annealed compare=large-k,perceptron,high-t",
    "temperature=0.3 approximation=annealed inputs=81 alpha=0:4:9 replicas=2",
    "hidden-units=1 temperature=0 alpha=0 protocol=down runs=1 approximation=annealed",
    "weights=spherical temperature=0 alpha=0.01:1e4:7 spacing=log inputs=27 approximation=annealed",
    "hidden-units=inf runs=0 temperature=1e6 approximation=high-t",
    "architecture=parity hidden-units=2 inputs=202 approximation=high-t protocol=up alpha=3",
    (LEAST_ACTION "inputs=100 protocol=fresh runs=70 replicas=3"),
    (LEAST_ACTION "inputs=200 approximation=annealed"),
    "architecture=parity weights=spherical hidden-units=3 inputs=90 approximation=annealed",
    "architecture=full hidden-units=5 inputs=45 alpha=2:40:20 compare=expansion,small-alpha",
    "architecture=full weights=spherical hidden-units=3 inputs=50 alpha=20:30:3",
    "temperature=2:9:5 alpha=6 approximation=annealed",
    "hidden-units=3 inputs=27 alpha=5 protocol=escape approximation=annealed",
    "hidden-units=3 inputs=45 alpha=5 protocol=escape approximation=annealed",
    "hidden-units=3 inputs=27 alpha=5 protocol=landscape approximation=annealed",
    "architecture=full weights=spherical hidden-units=100 runs=0 approximation=expansion",
};

static const char *const labels[] = {"", "", "", "<i>&", "two\nlines\x01", "\xff broken"};

static double one_of(const double *values, size_t count)
{
    return values[g_random_int_range(0, (int)count)];
}

static double any_number(void)
{
    static const double values[] = {NAN, NAN, NAN, NAN, 0, -1, 1e-9, 0.3, 2.5, 7.7, 1e6};
    return one_of(values, G_N_ELEMENTS(values));
}

static SpnMeasurement any_measurement(const SpnExperiment *experiment, int run G_GNUC_UNUSED,
                                      int step G_GNUC_UNUSED)
{
    static const double overlaps[] = {-1, -0.3, 0, 0.5, 0.97, 1};
    bool counted = experiment->learner == &spn_least_action_learner;
    double overlap = one_of(overlaps, G_N_ELEMENTS(overlaps));
    return (SpnMeasurement){
        .eps_g = acos(overlap) / G_PI,
        .eps_t = g_random_boolean() ? 0 : g_random_double(),
        .overlap = overlap,
        .signed_overlap = g_random_boolean() ? overlap : -overlap,
        .passes = counted ? (double)g_random_int_range(1, experiment->sweeps) : NAN,
        .frozen = overlap > 0.9,
        .lifetime = g_random_int_range(1, experiment->sweeps),
        .escaped = g_random_boolean(),
        .passages = g_random_int_range(0, 9),
        .q = experiment->replicas > 1 ? one_of(overlaps, G_N_ELEMENTS(overlaps)) : NAN,
        .q_self = experiment->replicas > 1 && !counted ? overlap : NAN,
    };
}

static SpnCurve *any_curve(const SpnSession *pool)
{
    SpnCurve *curve =
        spn_curve_copy(pool->curves->pdata[g_random_int_range(0, (int)pool->curves->len)]);
    spn_curve_forget_runs(curve);
    scene_fill(curve, g_random_int_range(0, 50), any_measurement);
    g_free(curve->label);
    curve->label = g_strdup(labels[g_random_int_range(0, G_N_ELEMENTS(labels))]);
    curve->hidden = g_random_int_range(0, 8) == 0;

    return curve;
}

static SpnLimits any_limits(void)
{
    SpnLimits limits = {any_number(), any_number()};
    return limits.low >= limits.high ? (SpnLimits){NAN, NAN} : limits;
}

static SpnSession *any_session(const SpnSession *pool)
{
    SpnSession *session = spn_session_new();
    int count = g_random_int_range(0, 40) ? g_random_int_range(1, 4) : SPN_MAX_CURVES;
    for (int i = 0; i < count; i++)
        g_ptr_array_add(session->curves, any_curve(pool));
    for (int i = g_random_int_range(-40, 10); i > 0; i--) {
        SpnTrailPoint point = {
            .alpha = g_random_int_range(0, 3),
            .temperature = g_random_int_range(0, 2),
            .measurement = any_measurement(&spn_session_current(session)->experiment, 0, 0)};
        point.measurement.placed = g_random_boolean();
        g_array_append_val(spn_session_trail(session), point);
    }
    SpnDisplay *display = &session->display;
    display->layers = g_random_int() | (g_random_boolean() ? SPN_LAYER_THEORY : 0);
    display->log_axes = g_random_boolean() ? 0 : g_random_int() & (SPN_LOG_X | SPN_LOG_Y);
    display->x_limits = any_limits();
    display->y_limits = any_limits();
    display->at_x = fabs(any_number());
    return session;
}

static void assert_markup(const char *markup)
{
    g_autofree char *plain = scene_plain(markup);
    g_assert_null(strstr(plain, "nan"));
    g_assert_null(strstr(plain, "(null)"));
}

static void assert_axis(const SpnAxis *axis)
{
    g_assert_true(isfinite(axis->min) && isfinite(axis->max));
    g_assert_cmpfloat(axis->min, <, axis->max);
    g_assert_true(!axis->log || axis->min > 0);
    g_assert_nonnull(axis->label);
    assert_markup(axis->label);
}

static void assert_well_formed(const SpnFigure *figure, bool compact)
{
    assert_markup(figure->title);
    assert_markup(figure->notice);
    if (figure->notice)
        return;
    if (!figure->diagram) {
        assert_axis(&figure->x);
        assert_axis(&figure->y);
    }
    for (guint i = 0; i < figure->marks->len; i++)
        assert_markup(((const SpnMark *)figure->marks->pdata[i])->text);
    for (guint i = 0; i < figure->legend->len; i++)
        assert_markup(g_array_index(figure->legend, SpnLegendEntry, i).text);
    assert_explained(figure);
    g_assert_true(!compact || (figure->legend->len == 0 && !figure->title));
}

static void assert_draws(SpnScreen *screen, const SpnFigure *figure)
{
    spn_screen_forget(screen);
    SpnPatch whole =
        spn_screen_draw(screen, figure, &(SpnScreenPage){spn_style_paper(), 280, 170, 1});
    g_assert_cmpint(cairo_surface_status(whole.image), ==, CAIRO_STATUS_SUCCESS);
    cairo_surface_destroy(whole.image);
}

static void test_any_session(void)
{
    g_autoptr(SpnSession) pool = spn_session_new();
    for (size_t i = 0; i < G_N_ELEMENTS(pool_settings); i++)
        solve_phases(scene_add(pool, pool_settings[i]));
    pool->display.panels.views[0] = SPN_VIEW_LARGE_K;
    g_ptr_array_set_size(pool->curves, 2);
    solutions_for(pool);
    for (size_t i = 2; i < G_N_ELEMENTS(pool_settings); i++)
        scene_add(pool, pool_settings[i]);

    g_autoptr(SpnScreen) screen = spn_screen_new();
    int drawn[SPN_VIEW_COUNT] = {0};
    for (int trial = 0; trial < SESSIONS; trial++) {
        g_autoptr(SpnSession) session = any_session(pool);
        g_autoptr(SpnCurve) previous = any_curve(pool);
        SpnViewContext context = spn_view_context(session, solutions_for(session));
        context.cursor =
            (SpnCursor){fabs(any_number()), g_random_int_range(0, 3), g_random_int_range(-1, 12)};
        context.revealed = g_random_int_range(0, 80);
        context.first_paced = g_random_int_range(0, 3);
        context.previous = g_random_boolean() ? previous : NULL;
        context.compact = g_random_int_range(0, 4) == 0;
        context.for_audience = trial % 2;
        context.live = trial % 4 == 1;
        for (int view = 0; view < SPN_VIEW_COUNT; view++) {
            session->display.panels.views[0] = g_random_boolean() ? view : SPN_VIEW_EPS_G;
            g_autoptr(SpnFigure) figure = spn_view_build(view, &context);
            assert_well_formed(figure, context.compact);
            if (!figure->notice && drawn[view]++ % DRAWN_EVERY == 0)
                assert_draws(screen, figure);
        }
    }
    for (int view = 0; view < SPN_VIEW_COUNT; view++)
        g_assert_cmpint(drawn[view], >, 0);
}

static void test_legends_stay_as_points_arrive(void)
{
    int compared = 0;
    for (size_t first = 0; first + 1 < G_N_ELEMENTS(pool_settings); first++) {
        g_autoptr(SpnSession) session = spn_session_new();
        for (size_t i = first; i <= first + 1; i++)
            solve_phases(scene_add(session, pool_settings[i]));
        SpnViewContext context = spn_view_context(session, solutions_for(session));
        context.for_audience = context.live = true;
        context.cursor.x = 3;
        char *legends[SPN_VIEW_COUNT] = {0};
        for (int steps = 0; steps < 100; steps = 6 * steps + 2) {
            for (guint i = 0; i < session->curves->len; i++)
                scene_fill(session->curves->pdata[i], steps, any_measurement);
            for (SpnView view = 0; view < SPN_VIEW_COUNT; view++) {
                g_autoptr(SpnFigure) figure = spn_view_build(view, &context);
                g_autofree char *legend = figure->notice ? NULL : scene_legend(figure);
                if (legend && legends[view]) {
                    g_assert_cmpstr(legend, ==, legends[view]);
                    compared++;
                } else if (legend) {
                    legends[view] = g_steal_pointer(&legend);
                }
            }
        }
        for (SpnView view = 0; view < SPN_VIEW_COUNT; view++)
            g_free(legends[view]);
    }
    g_assert_cmpint(compared, >, 200);
}

/* Until a curve's theory is solved, the window shows it with that of the settings before. */
static void test_any_stand_in(void)
{
    static const char *const kinds[] = {
        "hidden-units=1 inputs=21 algorithm=amp examples=uncertain alpha=0.5:6:12",
        "hidden-units=1 inputs=21 algorithm=amp",
        "hidden-units=1 inputs=21 weights=spherical algorithm=amp examples=committee",
        "hidden-units=3 inputs=27 algorithm=hebb",
        "architecture=parity hidden-units=2 inputs=22 algorithm=hebb",
        "architecture=parity hidden-units=2 inputs=22 examples=one-unit",
        "architecture=parity hidden-units=3 inputs=21 weights=spherical temperature=0",
        "hidden-units=1 inputs=21 noise=0.1",
        "hidden-units=1 inputs=21 alpha=0:5.7:9 protocol=up temperature=3",
        "hidden-units=1 inputs=21 alpha=5.7 protocol=landscape temperature=3",
        "hidden-units=1 inputs=21 alpha=6 protocol=escape temperature=3",
        "hidden-units=1 inputs=21 alpha=6 temperature=2:9:5 approximation=annealed",
        "hidden-units=3 inputs=27 alpha=6 temperature=2:9:5 weights=spherical approximation=high-t",
        "hidden-units=inf runs=0 approximation=high-t",
        "architecture=full hidden-units=3 inputs=15 alpha=2:40:20",
        "architecture=full hidden-units=3 inputs=15 weights=spherical noise=0.1 algorithm=hebb",
        "architecture=full weights=spherical hidden-units=100 runs=0 approximation=expansion",
        (LEAST_ACTION "inputs=100 protocol=fresh"),
    };
    enum { KINDS = G_N_ELEMENTS(kinds) };
    g_autoptr(SpnSession) pool = spn_session_new();
    g_autoptr(SpnSolutionCache) solutions = spn_solution_cache_new();
    SpnPrediction *theories[KINDS][SPN_NEED_COUNT] = {0};
    for (int i = 0; i < KINDS; i++) {
        SpnCurve *curve = scene_add(pool, kinds[i]);
        scene_fill(curve, G_MAXINT, any_measurement);
        /* Diagrams are slow, so they are solved at high T; and one in three is still missing. */
        SpnExperiment hot = curve->experiment;
        hot.theory = sample_experiment("approximation=high-t").theory;
        for (SpnNeed need = 0; need < (i % 3 == 2 ? 1 : SPN_NEED_COUNT); need++) {
            theories[i][need] =
                spn_prediction_new(need == SPN_NEED_CURVES ? &curve->experiment : &hot, need);
            g_assert_true(spn_prediction_solve(theories[i][need], NULL, NULL));
        }
    }

    for (int pair = 0; pair < KINDS * KINDS; pair++) {
        g_autoptr(SpnSession) session = spn_session_new();
        g_ptr_array_add(session->curves, spn_curve_copy(pool->curves->pdata[pair / KINDS]));
        SpnViewContext context = spn_view_context(session, solutions);
        context.stand_ins = theories[pair % KINDS];
        for (int trial = 0; trial < 2 * SPN_VIEW_COUNT; trial++) {
            const SpnView view = session->display.panels.views[0] = trial % SPN_VIEW_COUNT;
            if (trial >= SPN_VIEW_COUNT) {
                session->display.layers = g_random_int() | SPN_LAYER_THEORY;
                context.cursor.x = fabs(any_number());
                context.compact = g_random_int_range(0, 4) == 0;
            }
            g_autoptr(SpnFigure) figure = spn_view_build(view, &context);
            assert_well_formed(figure, context.compact);
            g_autofree char *sentence = spn_status_sentence(&context);
            assert_markup(sentence);
        }
    }
    for (int i = 0; i < KINDS; i++)
        for (SpnNeed need = 0; need < SPN_NEED_COUNT; need++)
            g_clear_pointer(&theories[i][need], spn_prediction_unref);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_random_set_seed(1);
    g_test_add_func("/any-session/well-formed", test_any_session);
    g_test_add_func("/any-session/any-stand-in", test_any_stand_in);
    g_test_add_func("/any-session/legends-stay-as-points-arrive",
                    test_legends_stay_as_points_arrive);
    return g_test_run();
}
