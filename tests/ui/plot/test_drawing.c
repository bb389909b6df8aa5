#include "tests/ui/plot/samples.h"
#include "ui/plot/paint/path.h"
#include "ui/plot/paint/pixels.h"

#include <math.h>

enum { WIDTH = 400, HEIGHT = 300, BLUE = 0x0072b2 };

static const SpnPen line = {SPN_INK_BLUE, .width = 2};
static const SpnPen dot = {SPN_INK_BLUE, .marker = SPN_MARKER_CIRCLE};

static cairo_surface_t *draw(const SpnFigure *figure, SpnFrame *frame)
{
    return sample_draw(figure, spn_style_screen(false), WIDTH, HEIGHT, frame);
}

/* All else is grey. */
static int count_blue(cairo_surface_t *image, SpnBox box)
{
    int count = 0;
    for (int y = (int)box.top; y < box.bottom; y++)
        for (int x = (int)box.left; x < box.right; x++)
            count += (sample_pixel(image, x, y) & 0xff) > (sample_pixel(image, x, y) >> 16) + 60;
    return count;
}

static int count_blue_near(cairo_surface_t *image, SpnPoint point)
{
    return count_blue(image, spn_box_grown(spn_box_between(point, point), 7));
}

static void test_edge_markers(void)
{
    g_autoptr(SpnFigure) figure = sample_unit_square();
    SpnMark *mark = spn_figure_add(figure, SPN_MARK_SERIES, dot, NULL);
    const double places[] = {0.5, 0, 1, -0.01};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++)
        spn_mark_add_point(mark, i == 3 ? 0.5 : places[i], places[i]);
    SpnFrame frame;
    g_autoptr(cairo_surface_t) image = draw(figure, &frame);
    int whole = count_blue_near(image, spn_frame_locate(&frame, 0.5, 0.5));
    g_assert_cmpint(whole, >, 35);
    g_assert_cmpfloat(count_blue_near(image, spn_frame_locate(&frame, 0, 0)), >, 0.85 * whole);
    g_assert_cmpfloat(count_blue_near(image, spn_frame_locate(&frame, 1, 1)), >, 0.85 * whole);
    g_assert_cmpint(count_blue_near(image, spn_frame_locate(&frame, 0.5, -0.01)), ==, 0);
}

static void test_zero_on_log_axis(void)
{
    g_autoptr(SpnFigure) figure = sample_unit_square();
    figure->y.log = true;
    figure->y.min = 1e-3;
    SpnMark *mark = spn_figure_add(figure, SPN_MARK_SERIES, dot, "runs");
    spn_mark_add_datum(mark, (SpnDatum){0.3, 0.1, -0.05, 0.25});
    spn_mark_add_point(mark, 0.7, 0);
    SpnFrame frame;
    g_autoptr(cairo_surface_t) image = draw(figure, &frame);
    SpnPoint zero = spn_frame_locate(&frame, 0.7, 0), point = spn_frame_locate(&frame, 0.3, 0.1);
    g_assert_cmpfloat(zero.y, ==, spn_frame_box(&frame).bottom);
    g_assert_cmpfloat(zero.y, >, spn_frame_locate(&frame, 0.7, 1e-3).y + 15);
    g_assert_cmphex(sample_pixel(image, zero.x, zero.y), ==, BLUE);
    /* A bar that reaches below the axis ends at its break. */
    const double floor = spn_frame_locate(&frame, 0.3, 1e-3).y;
    for (int y = (int)point.y; y < floor - 1; y++)
        g_assert_cmphex(sample_pixel(image, point.x, y), ==, BLUE);
    g_assert_cmphex(sample_pixel(image, point.x, floor + 6), !=, BLUE);
    SpnHit hit;
    g_assert_true(spn_frame_pick(&frame, figure, zero.x, zero.y - 2, 5, &hit));
    g_assert_cmpfloat(hit.datum.y, ==, 0);
}

static void test_far_values(void)
{
    const double heights[] = {1e7, 1e300, DBL_MAX, -1e7, -1e300};
    for (size_t i = 0; i < G_N_ELEMENTS(heights); i++) {
        g_autoptr(SpnFigure) figure = sample_unit_square();
        SpnMark *mark = spn_figure_add(figure, SPN_MARK_SERIES, line, NULL);
        spn_mark_add_point(mark, 0.5, 0.5);
        spn_mark_add_point(mark, 0.9, heights[i]);
        SpnFrame frame;
        g_autoptr(cairo_surface_t) image = draw(figure, &frame);
        SpnPoint from = spn_frame_locate(&frame, 0.5, 0.5);
        SpnPoint to = spn_frame_locate(&frame, 0.5, heights[i] > 0);
        int on_the_way = count_blue(image, spn_box_grown(spn_box_between(from, to), 3));
        g_assert_cmpfloat(on_the_way, >, 3 * fabs(to.y - from.y));
        g_assert_cmpint(count_blue(image, (SpnBox){0, 0, WIDTH, HEIGHT}), ==, on_the_way);
    }
}

static void test_gaps(void)
{
    const double gaps[] = {NAN, INFINITY, -INFINITY};
    for (size_t g = 0; g < G_N_ELEMENTS(gaps); g++) {
        g_autoptr(SpnFigure) figure = sample_unit_square();
        SpnMark *mark = spn_figure_add(figure, SPN_MARK_SERIES, line, NULL);
        for (int i = 0; i <= 4; i++)
            spn_mark_add_point(mark, i / 4.0, i == 2 ? gaps[g] : 0.5);
        SpnFrame frame;
        g_autoptr(cairo_surface_t) image = draw(figure, &frame);
        SpnPoint left = spn_frame_locate(&frame, 0.25, 0.5),
                 right = spn_frame_locate(&frame, 0.75, 0.5);
        g_assert_cmphex(sample_pixel(image, left.x - 5, left.y), ==, BLUE);
        g_assert_cmphex(sample_pixel(image, right.x + 5, right.y), ==, BLUE);
        g_assert_cmpint(count_blue(image, (SpnBox){left.x + 2, 0, right.x - 2, HEIGHT}), ==, 0);
    }
}

static double distance_to_path(const GArray *path, SpnPoint p)
{
    double least = INFINITY;
    for (guint i = 1; i < path->len; i++) {
        SpnPoint a = spn_path_points(path)[i - 1], b = spn_path_points(path)[i];
        double dx = b.x - a.x, dy = b.y - a.y;
        double along = ((p.x - a.x) * dx + (p.y - a.y) * dy) / (dx * dx + dy * dy);
        along = fmin(fmax(along, 0), 1);
        least = fmin(least, hypot(a.x + along * dx - p.x, a.y + along * dy - p.y));
    }
    return least;
}

static void test_thinning(void)
{
    const SpnFrame frame = {
        true, {.min = -1, .max = 1, .end = 500}, {.min = -1, .max = 1, .start = 500}, false};
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int is_noise = 0; is_noise <= 1; is_noise++) {
        g_autoptr(SpnFigure) figure = spn_figure_new();
        SpnMark *mark = spn_figure_add(figure, SPN_MARK_SERIES, line, NULL);
        for (int i = 0; i < 100000; i++)
            spn_mark_add_point(mark, is_noise ? i / 1e5 : 1.2 * cos(i / 5e3),
                               is_noise ? g_rand_double(random) : sin(i / 7e3));
        g_autoptr(GArray) path = spn_path_of_line(&frame, mark, 0.1);
        g_assert_cmpint(path->len, <, is_noise ? 4000 : 500);
        for (guint i = 0; i < mark->data->len; i += 211) {
            SpnDatum datum = spn_mark_datum(mark, i);
            SpnPoint point = spn_frame_locate(&frame, datum.x, datum.y);
            if (spn_frame_shows(&frame, point))
                g_assert_cmpfloat(distance_to_path(path, point), <, 0.4);
        }
    }
}

/* Through a clip and a shift, as in a window. */
static cairo_surface_t *faint_lines(void (*stroke)(const SpnCanvas *, const SpnPoint *, guint,
                                                   const SpnPen *))
{
    const SpnPoint points[] = {{-20, 10},  {150.3, 40.7}, {170, 330},
                               {NAN, NAN}, {5, 200},      {500, 200}};
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
    cairo_t *cr = cairo_create(image);
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_paint(cr);
    cairo_rectangle(cr, 0, 0, 300, HEIGHT);
    cairo_clip(cr);
    cairo_translate(cr, 3, 4);
    SpnStyle style = spn_style_screen(false);
    SpnCanvas canvas;
    spn_canvas_attach(&canvas, cr, &style);
    stroke(&canvas, points, G_N_ELEMENTS(points),
           &(SpnPen){SPN_INK_BLUE, .fade = 0.7, .width = 0.6});
    cairo_destroy(cr);
    return image;
}

static void stroke_directly(const SpnCanvas *canvas, const SpnPoint *points, guint count,
                            const SpnPen *pen)
{
    SpnPixels pixels;
    g_assert_true(spn_pixels_suit(canvas, pen) && spn_pixels_begin(&pixels, canvas));
    spn_pixels_stroke(&pixels, points, count, pen);
    spn_pixels_end(&pixels);
}

static void test_faint_lines(void)
{
    g_autoptr(cairo_surface_t) ours = faint_lines(stroke_directly),
                               cairos = faint_lines(spn_canvas_stroke);
    int unlike = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            unlike += abs((int)(sample_pixel(ours, x, y) >> 16) -
                          (int)(sample_pixel(cairos, x, y) >> 16)) > 8;
    /* Of some 1500 pixels, only those at the corner and the crossing may differ. */
    g_assert_cmpint(unlike, <, 10);
}

static void test_cells(void)
{
    g_autoptr(SpnFigure) figure = spn_figure_new();
    figure->square = figure->y.reversed = true;
    SpnMark *cells = spn_figure_add(figure, SPN_MARK_CELLS, (SpnPen){0}, NULL);
    spn_mark_add_datum(cells, (SpnDatum){1, 1, 1, NAN});
    spn_mark_add_datum(cells, (SpnDatum){2, 1, 0, NAN});
    spn_mark_add_datum(cells, (SpnDatum){2, 2, -1, NAN});
    SpnFrame frame;
    g_autoptr(cairo_surface_t) image = draw(figure, &frame);
    SpnBox box = spn_box_grown(spn_frame_box(&frame), -2);
    g_assert_cmpfloat_with_epsilon(spn_box_width(box), spn_box_height(box), 1e-9);
    g_assert_cmphex(sample_pixel(image, box.left, box.top), ==, BLUE);
    g_assert_cmphex(sample_pixel(image, box.right, box.top), ==, 0xffffff);
    g_assert_cmphex(sample_pixel(image, box.right, box.bottom), ==, 0xd55e00);
}

static void test_picking(void)
{
    g_autoptr(SpnFigure) figure = sample_unit_square();
    SpnMark *bars = spn_figure_add(figure, SPN_MARK_BARS, line, "bars");
    SpnMark *points = spn_figure_add(figure, SPN_MARK_SERIES, dot, "points");
    SpnMark *curve = spn_figure_add(figure, SPN_MARK_SERIES, line, "curve");
    spn_mark_add_datum(bars, (SpnDatum){0.8, 0.4, 0.7, 0.9});
    spn_mark_add_point(points, 0.5, 0.53);
    spn_mark_add_point(curve, 0, 0);
    spn_mark_add_point(curve, 1, 1);
    spn_figure_add_at(figure, SPN_MARK_SERIES, dot, NULL, 0.1, 0.9);
    const SpnFrame frame = {true, {.max = 1, .end = 100}, {.max = 1, .start = 100}, false};
    SpnHit hit;
    g_assert_true(spn_frame_pick(&frame, figure, 50, 50, 5, &hit) && hit.mark == points);
    g_assert_true(spn_frame_pick(&frame, figure, 22, 82, 5, &hit) && hit.mark == curve);
    g_assert_cmpfloat_with_epsilon(hit.datum.x, 0.2, 1e-12);
    g_assert_cmpfloat_with_epsilon(hit.datum.y, 0.2, 1e-12);
    g_assert_true(spn_frame_pick(&frame, figure, 88, 95, 5, &hit) && hit.mark == bars);
    g_assert_false(spn_frame_pick(&frame, figure, 10, 10, 5, &hit));
}

static void test_fitting(void)
{
    g_autoptr(SpnFigure) figure = spn_figure_new();
    SpnMark *mark = spn_figure_add(figure, SPN_MARK_SERIES, dot, NULL);
    SpnMark *previous = spn_figure_add(figure, SPN_MARK_SERIES, dot, NULL);
    previous->background = true;
    spn_mark_add_point(previous, 50, 50);
    spn_mark_add_datum(mark, (SpnDatum){3, 0.5, 0, 0.8});
    SpnFrame frame;
    cairo_surface_destroy(draw(figure, &frame));
    g_assert_true(frame.x.min < 3 && frame.x.max > 3 && frame.x.max < 10);
    g_assert_true(frame.y.min == 0 && frame.y.max > 0.8 && frame.y.max < 1);
}

static void assert_same_pixels(cairo_surface_t *a, cairo_surface_t *b)
{
    for (int y = 0; y < cairo_image_surface_get_height(a); y++)
        for (int x = 0; x < cairo_image_surface_get_width(a); x++)
            g_assert_cmphex(sample_pixel(a, x, y), ==, sample_pixel(b, x, y));
}

static void test_cache_changes_nothing(void)
{
    g_autoptr(SpnFigure) figure = sample_loop();
    g_autoptr(SpnScreen) screen = spn_screen_new();
    g_autoptr(cairo_surface_t) fresh = draw(figure, NULL), image = NULL;
    for (int scale = 3; scale >= 1; scale--) {
        const SpnScreenPage page = {spn_style_screen(scale == 2), WIDTH, HEIGHT, scale};
        cairo_surface_destroy(image);
        image = spn_screen_draw(screen, figure, &page).image;
    }
    assert_same_pixels(image, fresh);
}

/* `second` may be NULL. */
static cairo_surface_t *export_pixels(SpnFigure *first, SpnFigure *second, int width, int height,
                                      double dpi)
{
    const GPtrArray panels = {(void *[]){first, second}, second ? 2 : 1};
    return spn_export_paint(&panels,
                            &(SpnPage){width, height, dpi, .style = spn_style_screen(false)}, NULL);
}

static void test_device_scale(void)
{
    g_autoptr(SpnFigure) figure = sample_loop();
    spn_figure_add_at(figure, SPN_MARK_SERIES, (SpnPen){.fade = 0.5, .width = 0.5}, NULL, 0, 0);
    spn_mark_add_point(figure->marks->pdata[figure->marks->len - 1], 10, 0.3);
    g_autoptr(SpnScreen) screen = spn_screen_new();
    g_autoptr(cairo_surface_t) scaled = export_pixels(figure, NULL, WIDTH, HEIGHT, 2 * 72);
    g_autoptr(cairo_surface_t) dense =
        spn_screen_draw(screen, figure, &(SpnScreenPage){spn_style_screen(false), WIDTH, HEIGHT, 2})
            .image;
    assert_same_pixels(scaled, dense);
}

static int lowest_ink(cairo_surface_t *image, int x)
{
    int y = HEIGHT - 1;
    while (sample_pixel(image, x, y) == 0xffffff)
        y--;
    return y;
}

static void test_panels_line_up(void)
{
    g_autoptr(SpnFigure) plain = sample_unit_square(), labelled = sample_unit_square();
    labelled->x.label = g_strdup("α");
    g_autoptr(cairo_surface_t) image = export_pixels(plain, labelled, 2 * WIDTH, HEIGHT, 72);
    for (int x = WIDTH / 5; x < WIDTH / 3; x++)
        g_assert_cmpint(lowest_ink(image, x), ==, lowest_ink(image, WIDTH + x));
}

static int leftmost_ink(cairo_surface_t *image, int y)
{
    int x = 0;
    while (x < HEIGHT && sample_pixel(image, x, y) == 0xffffff)
        x++;
    return x;
}

static void test_tall_pages_stack_panels(void)
{
    g_autoptr(SpnFigure) figure = sample_unit_square();
    g_autoptr(cairo_surface_t) image = export_pixels(figure, figure, HEIGHT, 2 * HEIGHT, 72);
    g_assert_cmpint(leftmost_ink(image, HEIGHT / 2), <, HEIGHT / 4);
    for (int y = 0; y < HEIGHT; y++)
        g_assert_cmpint(leftmost_ink(image, y), ==, leftmost_ink(image, HEIGHT + y));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/drawing/markers-on-the-edge-are-whole", test_edge_markers);
    g_test_add_func("/drawing/log-axis-marks-zero-and-runs-bars-to-the-edge",
                    test_zero_on_log_axis);
    g_test_add_func("/drawing/lines-to-far-values-keep-their-direction", test_far_values);
    g_test_add_func("/drawing/lines-break-at-non-finite-values", test_gaps);
    g_test_add_func("/drawing/dense-lines-are-thinned-faithfully", test_thinning);
    g_test_add_func("/drawing/picking-prefers-markers", test_picking);
    g_test_add_func("/drawing/axes-fit-all-but-the-background", test_fitting);
    g_test_add_func("/drawing/a-used-screen-draws-as-a-new-one", test_cache_changes_nothing);
    g_test_add_func("/drawing/tall-pages-stack-their-panels", test_tall_pages_stack_panels);
    g_test_add_func("/drawing/panels-line-up", test_panels_line_up);
    g_test_add_func("/drawing/faint-lines-look-as-cairo-draws-them", test_faint_lines);
    g_test_add_func("/drawing/cells-fill-a-square-frame", test_cells);
    g_test_add_func("/drawing/a-dense-screen-shows-the-same-picture", test_device_scale);
    return g_test_run();
}
