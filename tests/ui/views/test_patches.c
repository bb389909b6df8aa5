/* A picture that is kept up to date by patches is the picture drawn anew, and the patches of a
 * growing curve are small. */
#include "tests/ui/views/scene.h"
#include "ui/plot/paint/screen.h"

enum { WIDTH = 640, HEIGHT = 440 };

typedef struct {
    SpnScreenPage page;
    SpnScreen *patched, *fresh;
    cairo_surface_t *picture;
} Viewer;

static Viewer viewer_new(double density)
{
    return (Viewer){{spn_style_screen(false), WIDTH, HEIGHT, density},
                    spn_screen_new(),
                    .fresh = spn_screen_new()};
}

static void viewer_clear(Viewer *viewer)
{
    spn_screen_free(viewer->patched);
    spn_screen_free(viewer->fresh);
    cairo_surface_destroy(viewer->picture);
}

/* A line is thinned to within a tenth of a pixel, and not at the same points once it has grown.
 * So its edge may differ by a fifth of full ink, and by a step of Cairo's 15 samples. */
static void assert_alike(cairo_surface_t *a, cairo_surface_t *b)
{
    cairo_surface_flush(a);
    cairo_surface_flush(b);
    const guchar *one = cairo_image_surface_get_data(a), *other = cairo_image_surface_get_data(b);
    const int bytes = cairo_image_surface_get_stride(a) * cairo_image_surface_get_height(a);
    int most = 0;
    for (int i = 0; i < bytes; i++)
        most = MAX(most, ABS(one[i] - other[i]));
    g_assert_cmpint(most, <=, 255 / 5 + 255 / 15);
}

/* Returns the share of the page that was drawn. */
static double show(Viewer *viewer, SpnView view, const SpnViewContext *context)
{
    g_autoptr(SpnFigure) figure = spn_view_build(view, context);
    const SpnPatch patch = spn_screen_draw(viewer->patched, figure, &viewer->page);
    if (!viewer->picture) {
        viewer->picture = cairo_surface_reference(patch.image);
    } else if (patch.image) {
        cairo_t *cr = cairo_create(viewer->picture);
        cairo_set_source_surface(cr, patch.image, 0, 0);
        cairo_paint(cr);
        cairo_destroy(cr);
    }
    spn_screen_forget(viewer->fresh);
    const SpnPatch whole = spn_screen_draw(viewer->fresh, figure, &viewer->page);
    assert_alike(viewer->picture, whole.image);
    cairo_surface_destroy(whole.image);
    cairo_surface_destroy(patch.image);
    return (double)patch.pixels.width * patch.pixels.height / whole.pixels.width /
           whole.pixels.height;
}

static SpnSession *two_loops(void)
{
    SpnSession *session = scene_new(
        "inputs=63 sweeps=100 runs=4 alpha=0.5:8:10 approximation=annealed temperature=3");
    solve_phases(
        scene_add(session, "inputs=63 sweeps=100 runs=4 alpha=0.5:8:10 approximation=annealed"));
    scene_compute(session);
    return session;
}

static void move_to(SpnViewContext *context, int revealed)
{
    const SpnExperiment *experiment = &spn_session_current(context->session)->experiment;
    const SpnStep step = spn_schedule_step(experiment, MAX(revealed - 1, 0));
    context->revealed = revealed;
    context->cursor = (SpnCursor){step.x, step.direction, 0};
}

static void test_any_change(void)
{
    g_autoptr(SpnSession) session = two_loops();
    for (SpnView view = 0; view < SPN_VIEW_COUNT; view++) {
        Viewer viewer = viewer_new(view % 2 ? 1.25 : 1);
        SpnViewContext context = spn_view_context(session, solutions_for(session));
        context.first_paced = (int)view % 2;
        for (int frame = 0; frame < 50; frame++) {
            move_to(&context, frame <= 20 ? frame : g_random_int_range(0, 21));
            if (frame > 30) {
                session->display.layers ^= 1U << g_random_int_range(0, 12);
                session->display.log_axes = frame > 40 ? SPN_LOG_Y : 0;
            }
            show(&viewer, view, &context);
        }
        viewer_clear(&viewer);
    }
}

static void test_growth_is_cheap(void)
{
    g_autoptr(SpnSession) session = two_loops();
    g_ptr_array_remove_index(session->curves, 0);
    Viewer viewer = viewer_new(1);
    viewer.page.style.skips_sliding = true;
    SpnViewContext context = spn_view_context(session, solutions_for(session));
    context.first_paced = 0;
    move_to(&context, 0);
    g_assert_cmpfloat(show(&viewer, SPN_VIEW_EPS_G, &context), ==, 1);
    g_assert_cmpfloat(show(&viewer, SPN_VIEW_EPS_G, &context), ==, 0);
    double drawn = 0;
    for (int revealed = 1; revealed <= 20; revealed++) {
        move_to(&context, revealed);
        drawn += show(&viewer, SPN_VIEW_EPS_G, &context);
    }
    g_assert_cmpfloat(drawn / 20, <, 0.25);
    viewer_clear(&viewer);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_random_set_seed(1);
    g_test_add_func("/patches/show-any-change", test_any_change);
    g_test_add_func("/patches/a-growing-curve-redraws-little", test_growth_is_cheap);
    return g_test_run();
}
