#include "tests/ui/plot/samples.h"
#include "ui/plot/layout/panels.h"
#include "ui/plot/paint/draw.h"
#include "ui/plot/paint/marks.h"

#include <math.h>

static SpnCanvas *canvas;

/* Draws the data alone, so that the check does not rely on the layout's own map of them. */
static void check_data_are_uncovered(const SpnLayout *layout, const SpnFigure *figure,
                                     cairo_surface_t *image)
{
    const SpnFrame *frame = &layout->axes.frame;
    cairo_set_source_rgb(canvas->cr, 1, 1, 1);
    cairo_paint(canvas->cr);
    for (guint i = 0; i < figure->marks->len; i++) {
        const SpnMark *mark = figure->marks->pdata[i];
        if (!mark->background && mark->kind != SPN_MARK_X_RULE && mark->kind != SPN_MARK_Y_RULE)
            spn_mark_draw(canvas, frame, mark);
    }
    for (guint i = 0; i <= layout->captions->len; i++) {
        SpnBox box = i < layout->captions->len ? g_array_index(layout->captions, SpnCaption, i).box
                                               : layout->legend.box;
        box = spn_box_grown(spn_box_intersection(box, spn_frame_box(frame)), -1);
        for (int y = (int)ceil(box.top); y < box.bottom; y++)
            for (int x = (int)ceil(box.left); x < box.right; x++)
                g_assert_cmphex(sample_pixel(image, x, y), ==, 0xffffff);
    }
}

static void check_text_is_whole_and_apart(const GArray *captions, double width, double height)
{
    for (guint i = 0; i < captions->len; i++) {
        const SpnCaption *caption = &g_array_index(captions, SpnCaption, i);
        const char *words = pango_layout_get_text(caption->text->layout);
        SpnBox box = caption->box;
        if (box.left < 0 || box.top < 0 || box.right > width || box.bottom > height)
            g_error("'%s' at %g, %g to %g, %g leaves a page of %g x %g", words, box.left, box.top,
                    box.right, box.bottom, width, height);
        /* A line of type has this much room above its capitals. */
        box = spn_box_grown(box, -0.18 * caption->text->size);
        for (guint j = 0; j < i; j++) {
            const SpnCaption *other = &g_array_index(captions, SpnCaption, j);
            if (!spn_box_is_empty(spn_box_intersection(box, other->box)))
                g_error("'%s' at %g, %g meets '%s' at %g, %g on a page of %g x %g", words, box.left,
                        box.top, pango_layout_get_text(other->text->layout), other->box.left,
                        other->box.top, width, height);
        }
    }
}

/* On a new image, which the canvas has until `finish`. */
static SpnLayout lay_out(const SpnFigure *figure, const SpnStyle *style, int width, int height)
{
    g_autoptr(cairo_surface_t) image =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    spn_canvas_attach(canvas, cairo_create(image), style);
    SpnLayout layout;
    const SpnBox page = {0, 0, width, height};
    spn_layout_init(&layout, canvas, figure, page, page);
    return layout;
}

static void finish(SpnLayout *layout)
{
    spn_layout_clear(layout);
    g_assert_cmpint(cairo_status(canvas->cr), ==, CAIRO_STATUS_SUCCESS);
    cairo_destroy(canvas->cr);
}

/* The result's captions have been freed. */
static SpnLayout checked_layout(const SpnFigure *figure, SpnStyle style, int width, int height)
{
    SpnLayout layout = lay_out(figure, &style, width, height);
    check_text_is_whole_and_apart(layout.captions, width, height);
    if (layout.axes.frame.has_axes)
        check_data_are_uncovered(&layout, figure, cairo_get_target(canvas->cr));
    finish(&layout);
    return layout;
}

static void test_every_size(void)
{
    static const int sizes[][2] = {{200, 130}, {244, 170}, {200, 600},
                                   {900, 150}, {720, 405}, {1920, 1080}};
    SpnFigure *figures[] = {sample_loop(), sample_regions(), sample_cells(9), sample_bars(),
                            sample_fan(7, "<i>N</i>")};
    for (size_t f = 0; f < G_N_ELEMENTS(figures); f++) {
        for (size_t s = 0; s < G_N_ELEMENTS(sizes); s++) {
            SpnLayout layout =
                checked_layout(figures[f], spn_style_screen(false), sizes[s][0], sizes[s][1]);
            g_assert_true(layout.axes.frame.has_axes);
            checked_layout(figures[f], spn_style_paper(), sizes[s][0], sizes[s][1]);
            checked_layout(figures[f], spn_style_slide(), sizes[s][0], sizes[s][1]);
        }
        spn_figure_free(figures[f]);
    }
}

static void test_thirty_entries(void)
{
    const char *names[] = {"<i>N</i>",
                           "the replica theory of a committee with <i>K</i><sub>1</sub>"};
    for (int count = 1; count <= 30; count++) {
        for (size_t n = 0; n < G_N_ELEMENTS(names); n++) {
            g_autoptr(SpnFigure) figure = sample_fan(count, names[n]);
            SpnLayout layout = checked_layout(figure, spn_style_paper(), 244, 170);
            int places = MAX(layout.legend.rows * layout.legend.columns, layout.legend.strip_count);
            g_assert_cmpint(places, >=, count);
            g_assert_cmpfloat(spn_box_height(spn_frame_box(&layout.axes.frame)), >, 45);
        }
    }
}

static void test_legend_holds_still(void)
{
    g_autoptr(SpnFigure) figure = sample_unit_square();
    SpnPen pen = {.marker = SPN_MARKER_CIRCLE};
    SpnMark *mark = spn_figure_add(figure, SPN_MARK_SERIES, pen, NULL);
    spn_figure_add_legend(figure, pen, false, "way up");
    SpnBox first = checked_layout(figure, spn_style_paper(), 244, 170).legend.box;
    SpnMark *cursor = spn_figure_add(figure, SPN_MARK_X_RULE, (SpnPen){.width = 1}, NULL);
    cursor->background = true;
    for (int i = 0; i <= 20; i++) {
        spn_mark_add_point(cursor, i / 20.0, 0);
        spn_mark_add_point(mark, i / 20.0, 1 - i / 20.0);
        SpnBox box = checked_layout(figure, spn_style_paper(), 244, 170).legend.box;
        g_assert_cmpmem(&box, sizeof box, &first, sizeof first);
    }
    spn_mark_add_point(mark, 0.9, 0.9);
    SpnLayout layout = checked_layout(figure, spn_style_paper(), 244, 170);
    g_assert_true(layout.legend.is_inside);
    g_assert_cmpfloat(layout.legend.box.right, <, first.left);
}

static void test_strip_holds_still(void)
{
    for (int count = 1; count <= 12; count++) {
        g_autoptr(SpnFigure) figure = sample_fan(count, "size");
        figure->legend_place = SPN_LEGEND_BELOW;
        figure->x.min = figure->y.min = -1;
        figure->x.max = figure->y.max = 10;
        const SpnLayout full = checked_layout(figure, spn_style_screen(false), 700, 500);
        g_ptr_array_set_size(figure->marks, 0);
        const SpnLayout empty = checked_layout(figure, spn_style_screen(false), 700, 500);
        g_assert_cmpint(full.legend.strip_count, ==, count);
        g_assert_cmpfloat(full.legend.box.top, >, spn_frame_box(&full.axes.frame).bottom);
        g_assert_cmpmem(&full.legend.box, sizeof(SpnBox), &empty.legend.box, sizeof(SpnBox));
    }
}

static void test_crowded_rules(void)
{
    g_autoptr(SpnFigure) figure = sample_loop();
    for (int i = 0; i < 20; i++) {
        SpnMark *rule = spn_figure_add(figure, SPN_MARK_X_RULE, (SpnPen){.width = 0.5},
                                       "<i>α</i><sub>onset</sub> = 9.9");
        spn_mark_add_point(rule, i % 2 ? 9.9 : 0.01 * i, 0);
        g_assert_true(checked_layout(figure, spn_style_paper(), 244, 170).axes.frame.has_axes);
    }
}

/* The name of the middle rule has no room, and must not lie on a neighbour as if it named that. */
static void test_no_name_is_struck_out(void)
{
    g_autoptr(SpnFigure) figure = sample_unit_square();
    const double heights[] = {0.45, 0.5, 0.55};
    for (int i = 0; i < 3; i++)
        spn_figure_add_at(figure, SPN_MARK_Y_RULE, (SpnPen){.width = 0.5}, "name", 0, heights[i]);
    const SpnStyle style = spn_style_screen(false);
    SpnLayout layout = lay_out(figure, &style, 300, 200);
    int names = 0;
    for (guint c = 0; c < layout.captions->len; c++) {
        const SpnCaption *caption = &g_array_index(layout.captions, SpnCaption, c);
        if (!g_str_equal(pango_layout_get_text(caption->text->layout), "name"))
            continue;
        names++;
        for (int i = 0; i < 3; i++) {
            const double y = spn_scale_to_position(&layout.axes.frame.y, heights[i]);
            g_assert_true(y < caption->box.top || y > caption->box.bottom);
        }
    }
    g_assert_cmpint(names, ==, 2);
    finish(&layout);
}

static double random_number(GRand *random)
{
    static const double odd[] = {0,        0,   1,   -1,       1e-300,   DBL_MAX,
                                 -DBL_MAX, 1e7, NAN, INFINITY, -INFINITY};
    if (g_rand_int_range(random, 0, 4) == 0)
        return odd[g_rand_int_range(random, 0, G_N_ELEMENTS(odd))];
    return g_rand_double_range(random, -1, 10);
}

static char *random_words(GRand *random)
{
    static const char *const pieces[] = {"<i>ε</i><sub>g</sub>",
                                         "10<sup>−3</sup>",
                                         "word ",
                                         "= 1 ",
                                         "unbreakable",
                                         "<i>",
                                         "&",
                                         "\n",
                                         "\xff",
                                         "עברית",
                                         ""};
    if (g_rand_int_range(random, 0, 4) == 0)
        return NULL;
    GString *words = g_string_new(NULL);
    int kinds = g_rand_boolean(random) ? 5 : G_N_ELEMENTS(pieces);
    for (int n = g_rand_int_range(random, 0, g_rand_boolean(random) ? 3 : 30); n > 0; n--)
        g_string_append(words, pieces[g_rand_int_range(random, 0, kinds)]);
    return g_string_free(words, false);
}

static SpnAxis random_axis(GRand *random)
{
    SpnAxis axis = {.label = random_words(random)};
    axis.symbol = random_words(random);
    axis.min = g_rand_boolean(random) ? NAN : random_number(random);
    axis.max = g_rand_boolean(random) ? NAN : random_number(random);
    guint32 bits = g_rand_int(random);
    axis.log = bits & 1;
    axis.integer = (bits & 6) == 0;
    axis.reversed = (bits & 24) == 0;
    return axis;
}

static void add_random_mark(SpnFigure *figure, GRand *random)
{
    SpnPen pen = {.ink = g_rand_int_range(random, 0, SPN_INK_COUNT)};
    pen.width = g_rand_int_range(random, 0, 3);
    pen.dash = g_rand_int_range(random, 0, SPN_DASH_DOT + 1);
    pen.marker = g_rand_int_range(random, 0, SPN_MARKER_STAR + 1);
    pen.hollow = g_rand_boolean(random);
    pen.fade = pen.hollow ? 0.5 : 0;
    g_autofree char *text = random_words(random);
    SpnMark *mark =
        spn_figure_add(figure, g_rand_int_range(random, 0, SPN_MARK_LABEL + 1), pen, text);
    for (int n = g_rand_int_range(random, 0, 8); n > 0; n--) {
        double values[4];
        for (int i = 0; i < 4; i++)
            values[i] = random_number(random);
        spn_mark_add_datum(mark, (SpnDatum){values[0], values[1], values[2], values[3]});
    }
    if (text)
        spn_figure_add_legend(figure, pen, spn_mark_is_filled(mark), text);
}

/* Any warning from Pango also fails the test. */
static void test_random_figures(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int trial = 0; trial < 300; trial++) {
        g_autoptr(SpnFigure) figure = spn_figure_new();
        figure->title = random_words(random);
        figure->notice = trial % 10 ? NULL : random_words(random);
        figure->x = random_axis(random);
        figure->y = random_axis(random);
        figure->square = trial % 7 == 0;
        figure->legend_place = trial % 3 ? SPN_LEGEND_ANYWHERE : SPN_LEGEND_BELOW;
        for (int n = g_rand_int_range(random, 0, 6); n > 0; n--)
            add_random_mark(figure, random);
        int width = g_rand_int_range(random, 1, 700), height = g_rand_int_range(random, 1, 500);
        checked_layout(figure, spn_style_screen(false), width, height);
        if (trial % 4 == 0)
            cairo_surface_destroy(sample_draw(figure, spn_style_screen(true), width, height, NULL));
    }
}

/* Two lines end to end, as a branch that changes its stability. The first has two names. */
static void check_names_of_lines(int width, double joint)
{
    static const char *const names[] = {"first name", "second name", "right line"};
    static const SpnDash dashes[] = {SPN_SOLID, SPN_DASHED, SPN_DOTTED};
    g_autoptr(SpnFigure) figure = sample_unit_square();
    figure->legend_place = SPN_LEGEND_DIRECT;
    for (int i = 0; i < 3; i++) {
        const SpnPen pen = {.width = 1, .dash = dashes[i]};
        SpnMark *line = spn_figure_add(figure, SPN_MARK_SERIES, pen, names[i]);
        spn_mark_add_point(line, i < 2 ? 0 : joint, 0.98);
        spn_mark_add_point(line, i < 2 ? joint : 1, 0.98);
        spn_figure_add_legend(figure, pen, false, names[i]);
    }
    const SpnStyle style = spn_style_screen(false);
    SpnLayout layout = lay_out(figure, &style, width, 300);

    g_assert_cmpuint(layout.entries->len, ==, 0);
    const SpnCaption *placed =
        &g_array_index(layout.captions, SpnCaption, layout.captions->len - 3);
    const double x = spn_scale_to_position(&layout.axes.frame.x, joint);
    for (int i = 0; i < 3; i++) {
        const SpnBox box = placed[i].box, next = placed[(i + 1) % 3].box;
        g_assert_cmpfloat(i < 2 ? box.right - x : x - box.left, <=, spn_box_width(box) / 4);
        g_assert_cmpfloat(fmax(next.left - box.right, box.left - next.right), >,
                          1.5 * placed[i].text->size);
    }
    finish(&layout);
}

static void test_names_of_lines(void)
{
    for (int width = 800; width < 1400; width += 70)
        for (int percent = 45; percent < 75; percent += 4)
            check_names_of_lines(width, percent / 100.0);
}

/* Lines that fan out from one corner, as branches do. */
static void test_names_are_nearest_their_lines(void)
{
    static const char *const names[] = {"first", "second", "third", "fourth"};
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    const SpnStyle style = spn_style_screen(false);
    int placed = 0;
    for (int trial = 0; trial < 60; trial++) {
        g_autoptr(SpnFigure) figure = sample_unit_square();
        figure->legend_place = SPN_LEGEND_DIRECT;
        double slopes[G_N_ELEMENTS(names)];
        for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
            const SpnPen pen = {.width = 1, .dash = (SpnDash)i};
            SpnMark *line = spn_figure_add(figure, SPN_MARK_SERIES, pen, names[i]);
            spn_mark_add_point(line, 0, 0);
            spn_mark_add_point(line, 1, slopes[i] = g_rand_double_range(random, 0.1, 0.6));
            spn_figure_add_legend(figure, pen, false, names[i]);
        }
        SpnLayout layout = lay_out(figure, &style, 700, 500);
        for (guint c = 0; c < layout.captions->len; c++) {
            const SpnCaption *caption = &g_array_index(layout.captions, SpnCaption, c);
            const SpnBox box = caption->box;
            double own = INFINITY, least = INFINITY;
            for (int i = 0; i < 4 * 500; i++) {
                const double x = (i >> 2) / 499.0;
                const SpnPoint at = spn_frame_locate(&layout.axes.frame, x, x * slopes[i % 4]);
                const double distance = hypot(at.x - CLAMP(at.x, box.left, box.right),
                                              at.y - CLAMP(at.y, box.top, box.bottom));
                least = fmin(least, distance);
                if (g_str_equal(pango_layout_get_text(caption->text->layout), names[i % 4]))
                    own = fmin(own, distance);
            }
            if (isinf(own) || spn_box_contains(layout.legend.box, spn_box_centre(box)))
                continue;
            g_assert_cmpfloat(own, <, least + 1.5);
            placed++;
        }
        finish(&layout);
    }
    g_assert_cmpint(placed, >, 120);
}

/* The data fill both frames, so neither legend has room inside. They differ in one entry. */
static void test_panels_keep_their_frames(void)
{
    enum { WIDTH = 488, HEIGHT = 187 };
    g_autoptr(GPtrArray) panels = g_ptr_array_new_with_free_func((GDestroyNotify)spn_figure_free);
    for (int panel = 0; panel < 2; panel++) {
        SpnFigure *figure = sample_unit_square();
        figure->letter = (char)('a' + panel);
        SpnMark *area = spn_figure_add(figure, SPN_MARK_AREA, (SpnPen){.ink = SPN_INK_BLUE}, NULL);
        for (int corner = 0; corner < 4; corner++)
            spn_mark_add_point(area, corner >= 2, corner % 3 != 0);
        for (int entry = panel; entry < 9 + panel; entry++) {
            g_autofree char *text = g_strdup_printf("a rather long name of mark %d", entry);
            spn_figure_add_legend(figure, (SpnPen){.width = 1}, false, text);
        }
        g_ptr_array_add(panels, figure);
    }
    const SpnStyle style = spn_style_paper();
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
    spn_canvas_attach(canvas, cairo_create(image), &style);
    spn_panels_draw(canvas, panels, (SpnBox){0, 0, WIDTH, HEIGHT}, NULL);
    cairo_destroy(canvas->cr);
    for (int x = WIDTH / 4; x < WIDTH; x += WIDTH / 2) {
        int filled = 0;
        for (int y = 0; y < HEIGHT; y++)
            filled += sample_pixel(image, x, y) == 0x0072b2;
        g_assert_cmpfloat(filled, >, 0.45 * HEIGHT);
    }
    cairo_surface_destroy(image);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    canvas = spn_canvas_new();
    g_test_add_func("/layout/nothing-is-clipped-or-covered-at-any-size", test_every_size);
    g_test_add_func("/layout/up-to-30-legend-entries-fit-86-mm", test_thirty_entries);
    g_test_add_func("/layout/legend-holds-still-until-data-reach-it", test_legend_holds_still);
    g_test_add_func("/layout/a-strip-ignores-the-data", test_strip_holds_still);
    g_test_add_func("/layout/names-of-crowded-rules-stay-apart", test_crowded_rules);
    g_test_add_func("/layout/random-figures-and-broken-markup", test_random_figures);
    g_test_add_func("/layout/no-name-is-struck-out-by-a-rule", test_no_name_is_struck_out);
    g_test_add_func("/layout/names-stay-apart-and-beside-their-lines", test_names_of_lines);
    g_test_add_func("/layout/no-name-is-nearer-to-another-line",
                    test_names_are_nearest_their_lines);
    g_test_add_func("/layout/panels-keep-their-frames", test_panels_keep_their_frames);
    return g_test_run();
}
