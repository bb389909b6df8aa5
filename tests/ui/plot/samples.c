#include "tests/ui/plot/samples.h"

#include <math.h>

static SpnFigure *with_axes(const char *x, const char *y)
{
    SpnFigure *figure = spn_figure_new();
    figure->x.label = g_strdup(x);
    figure->y.label = g_strdup(y);
    return figure;
}

static SpnMark *add_named(SpnFigure *figure, SpnPen pen, const char *name)
{
    spn_figure_add_legend(figure, pen, false, name);
    return spn_figure_add(figure, SPN_MARK_SERIES, pen, name);
}

static double poor(double x)
{
    return 0.5 / (1 + 0.04 * x + 0.01 * x * x);
}

static void add_curve(SpnMark *mark, double from, double to)
{
    for (int i = 0; i <= 200; i++) {
        double x = from + (to - from) * i / 200;
        spn_mark_add_point(mark, x, poor(x));
    }
}

SpnFigure *sample_unit_square(void)
{
    SpnFigure *figure = spn_figure_new();
    figure->x.min = figure->y.min = 0;
    figure->x.max = figure->y.max = 1;
    return figure;
}

SpnFigure *sample_loop(void)
{
    SpnFigure *figure =
        with_axes("examples per weight <i>α</i>", "generalisation error <i>ε</i><sub>g</sub>");
    figure->title = g_strdup("Binary tree, <i>K</i> = 9, <i>T</i> = 2");
    figure->x.min = figure->y.min = 0;
    SpnMark *area =
        spn_figure_add(figure, SPN_MARK_AREA, (SpnPen){SPN_INK_ORANGE, .fade = 0.88}, NULL);
    add_curve(area, 2, 6);
    spn_mark_add_point(area, 6, 0);
    spn_mark_add_point(area, 2, 0);
    SpnPen rule = {SPN_INK_MUTED, .width = 0.5, .dash = SPN_DASHED};
    spn_figure_add_at(figure, SPN_MARK_X_RULE, rule, "<i>α</i><sub>c</sub> = 3.31", 3.31, 0);
    spn_figure_add_at(figure, SPN_MARK_X_RULE, rule, "<i>α</i><sub>s</sub> = 4.2", 4.2, 0);
    add_curve(add_named(figure, (SpnPen){.width = 1}, "stable"), 0, 3.31);
    add_curve(add_named(figure, (SpnPen){.width = 1, .dash = SPN_DASHED}, "metastable"), 3.31, 6.2);
    SpnMark *unstable = add_named(figure, (SpnPen){.width = 1, .dash = SPN_DOTTED}, "unstable");
    for (int i = 0; i <= 200; i++)
        spn_mark_add_point(unstable, 6.2 * sin(i * G_PI_2 / 200), poor(6.2) * pow(i / 200.0, 2));
    SpnMark *up =
        add_named(figure, (SpnPen){SPN_INK_VERMILLION, .marker = SPN_MARKER_RIGHT}, "way up");
    SpnMark *down = add_named(
        figure, (SpnPen){SPN_INK_BLUE, .marker = SPN_MARKER_LEFT, .hollow = true}, "way down");
    for (int i = 1; i <= 20; i++) {
        double x = i / 2.0,
               high = x <= 6  ? poor(x)
                      : x < 7 ? 0.02
                              : 0,
               low = x < 2 ? poor(x) - 0.01 : 0;
        spn_mark_add_datum(up, (SpnDatum){x, high, high * (high < 0.1 ? -0.5 : 0.95), high * 1.05});
        spn_mark_add_point(down, x, low);
    }
    return figure;
}

SpnFigure *sample_regions(void)
{
    SpnFigure *figure = with_axes("<i>α</i>", "temperature <i>T</i>");
    SpnMark *area =
        spn_figure_add(figure, SPN_MARK_AREA, (SpnPen){SPN_INK_GREEN, .fade = 0.85}, NULL);
    SpnMark *edge = spn_figure_add(figure, SPN_MARK_SERIES, (SpnPen){.width = 1}, "edge");
    area->background = true;
    for (int i = 0; i <= 60; i++) {
        spn_mark_add_point(area, hypot(1, i / 10.0), i / 20.0);
        spn_mark_add_point(edge, hypot(1, i / 10.0), i / 20.0);
    }
    spn_mark_add_point(area, 100, 3);
    spn_mark_add_point(area, 100, 0);
    SpnPen rule = {SPN_INK_BLUE, .width = 0.6};
    spn_figure_add_at(figure, SPN_MARK_Y_RULE, rule, "<i>T</i> = 2", 0, 2);
    SpnMark *label = spn_figure_add(figure, SPN_MARK_LABEL, (SpnPen){0}, "learned");
    spn_mark_add_point(label, hypot(1, 2), 1);
    spn_mark_add_point(label, 5, 0.5);
    spn_figure_add_at(figure, SPN_MARK_LABEL, (SpnPen){0}, "poor", 1.5, 2.7);
    return figure;
}

SpnFigure *sample_cells(int size)
{
    SpnFigure *figure = with_axes("teacher's unit", "student's unit");
    figure->square = figure->x.integer = figure->y.integer = figure->y.reversed = true;
    SpnMark *cells = spn_figure_add(figure, SPN_MARK_CELLS, (SpnPen){0}, "overlap");
    for (int row = 1; row <= size; row++)
        for (int column = 1; column <= size; column++)
            spn_mark_add_datum(
                cells,
                (SpnDatum){column, row, row == column ? 0.9 : 0.3 * sin(row * column + row), NAN});
    return figure;
}

SpnFigure *sample_bars(void)
{
    SpnFigure *figure = with_axes("overlap <i>R</i>", "runs");
    figure->y.integer = true;
    SpnMark *bars =
        spn_figure_add(figure, SPN_MARK_BARS, (SpnPen){SPN_INK_BLUE, .fade = 0.3}, "runs");
    for (int i = -10; i < 10; i++)
        spn_mark_add_datum(bars, (SpnDatum){(i + 0.5) / 10, round(14 * pow(sin(i / 3.4), 4)),
                                            i / 10.0, (i + 1) / 10.0});
    return figure;
}

SpnFigure *sample_fan(int lines, const char *name)
{
    SpnFigure *figure = with_axes("<i>α</i>", "<i>ε</i><sub>g</sub>");
    for (int line = 0; line < lines; line++) {
        SpnPen pen = {SPN_INK_BLUE + line % 6, .width = 1, .dash = line / 6 % 4};
        g_autofree char *text = g_strdup_printf("%s = %d", name, 100 * (line + 1));
        SpnMark *mark = add_named(figure, pen, text);
        for (int i = 0; i <= 100; i++)
            spn_mark_add_point(mark, i / 10.0, sin(i / 20.0 + line));
    }
    return figure;
}

SpnPage sample_page(void)
{
    return (SpnPage){86 * 72 / 25.4, 60 * 72 / 25.4, 300, .style = spn_style_paper()};
}

GBytes *sample_export(SpnFigure *figure, SpnPage page, SpnFormat format, const char *metadata)
{
    g_autoptr(GPtrArray) panels = g_ptr_array_new();
    g_ptr_array_add(panels, figure);
    g_autoptr(GError) error = NULL;
    GBytes *file = spn_export_render(panels, &page, format, metadata, &error);
    g_assert_no_error(error);
    return file;
}

cairo_surface_t *sample_draw(const SpnFigure *figure, SpnStyle style, int width, int height,
                             SpnFrame *frame)
{
    g_autoptr(SpnScreen) screen = spn_screen_new();
    SpnPatch whole = spn_screen_draw(screen, figure, &(SpnScreenPage){style, width, height, 1});
    cairo_surface_flush(whole.image);
    if (frame)
        *frame = *spn_screen_frame(screen);
    return whole.image;
}

guint32 sample_pixel(cairo_surface_t *image, double x, double y)
{
    g_assert_true(x >= 0 && x < cairo_image_surface_get_width(image));
    g_assert_true(y >= 0 && y < cairo_image_surface_get_height(image));
    const void *row =
        cairo_image_surface_get_data(image) + (gssize)y * cairo_image_surface_get_stride(image);
    return ((const guint32 *)row)[(int)x] & 0xffffff;
}
