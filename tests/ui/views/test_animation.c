/* The frames of an animation share one layout. */
#include "tests/ui/views/scene.h"
#include "ui/document/animation.h"
#include "ui/document/page.h"

/* The ends of the lowest long line in the pixels, which is the foot of the axes. */
static char *find_foot(cairo_surface_t *image)
{
    const int width = cairo_image_surface_get_width(image);
    for (int y = cairo_image_surface_get_height(image) - 1; y >= 0; y--) {
        const guint32 *row = (void *)(cairo_image_surface_get_data(image) +
                                      (size_t)y * cairo_image_surface_get_stride(image));
        for (int x = 0, length = 0; x < width; x++) {
            const bool inked = (row[x] & 0xffffff) != 0xffffff;
            if (!inked && length > width / 4)
                return g_strdup_printf("row %d, %d to %d", y, x - length, x);
            length = inked ? length + 1 : 0;
        }
    }
    return NULL;
}

static void test_axes_stand_still(const void *views)
{
    g_autoptr(SpnSession) session =
        scene_new("hidden-units=3 inputs=33 sweeps=40 alpha=1:8:6 runs=3");
    scene_add(session, "hidden-units=3 inputs=63 sweeps=40 alpha=1:8:6 runs=3");
    sample_set(spn_display_parameters, &session->display, views);
    scene_compute(session);
    session->display = spn_animation_display(&session->display);
    g_autoptr(SpnSolutionCache) solutions = spn_solution_cache_new();
    spn_solution_cache_solve(solutions, session, NULL);

    const SpnFilm film = spn_film(session, solutions, (SpnCue){.until = G_MAXINT}, 100);
    SpnPage page = spn_document_page(&session->display);
    g_auto(SpnFilmLayout) layout = {0};
    spn_film_layout_init(&layout, &film, &page, false);
    page.fixed = layout.panels;
    cairo_surface_t *last = spn_animation_last_frame(session, solutions, NULL);
    g_autofree char *expected = find_foot(last);
    cairo_surface_destroy(last);
    g_assert_nonnull(expected);
    g_assert_cmpint(film.frames, ==, 12);
    for (int frame = 0; frame < film.frames; frame++) {
        const SpnViewContext context = spn_film_frame(&film, frame);
        g_autoptr(GPtrArray) panels = spn_view_build_panels(&context);
        cairo_surface_t *image = spn_export_paint(panels, &page, NULL);
        g_autofree char *foot = find_foot(image);
        cairo_surface_destroy(image);
        g_assert_cmpstr(foot, ==, expected);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/animation/learning-curve", "view=eps-g", test_axes_stand_still);
    g_test_add_data_func("/animation/landscape", "view=landscape", test_axes_stand_still);
    g_test_add_data_func("/animation/two-views", "view=histogram,eps-g", test_axes_stand_still);
    return g_test_run();
}
