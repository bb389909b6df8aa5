/* Exports are checked with other programs' readers: librsvg, Poppler and gdk-pixbuf. */
#include "tests/ui/plot/samples.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <gio/gio.h>
#include <math.h>
#include <pango/pangocairo.h>
#include <string.h>

static GBytes *export_loop(SpnFormat format, const char *metadata)
{
    g_autoptr(SpnFigure) figure = sample_loop();
    return sample_export(figure, sample_page(), format, metadata);
}

/* What a command prints when given the file on its standard input. */
static GBytes *filter(const char *command, GBytes *file)
{
    g_auto(GStrv) words = g_strsplit(command, " ", -1);
    g_autoptr(GError) error = NULL;
    g_autoptr(GSubprocess) process =
        g_subprocess_newv((const char *const *)words,
                          G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE, &error);
    g_assert_no_error(error);
    GBytes *output;
    g_subprocess_communicate(process, file, NULL, &output, NULL, &error);
    g_assert_no_error(error);
    g_assert_true(g_subprocess_get_successful(process));
    return output;
}

static char *as_text(GBytes *bytes)
{
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static char *report(const char *command, GBytes *file)
{
    g_autoptr(GBytes) output = filter(command, file);
    return as_text(output);
}

static GdkPixbuf *decode(GBytes *png)
{
    g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(png);
    GdkPixbuf *image = gdk_pixbuf_new_from_stream(stream, NULL, NULL);
    g_assert_nonnull(image);
    return image;
}

static GdkPixbuf *rendered_by(const char *command, GBytes *file)
{
    g_autoptr(GBytes) png = filter(command, file);
    return decode(png);
}

static int green_at(const GdkPixbuf *image, int x, int y)
{
    return gdk_pixbuf_read_pixels(
        image)[y * gdk_pixbuf_get_rowstride(image) + x * gdk_pixbuf_get_n_channels(image) + 1];
}

/* The largest difference in the mean of any block of 16 x 16 pixels, of 255. Edges that two
 * renderers round differently add up to about 20. */
static double difference(const GdkPixbuf *a, const GdkPixbuf *b, int b_top)
{
    double most = 0;
    for (int top = 0; top + 16 < gdk_pixbuf_get_height(a); top += 16) {
        for (int left = 0; left + 16 < gdk_pixbuf_get_width(a); left += 16) {
            int sum = 0;
            for (int i = 0; i < 256; i++)
                sum += green_at(a, left + i % 16, top + i / 16) -
                       green_at(b, left + i % 16, b_top + top + i / 16);
            most = fmax(most, abs(sum) / 256.0);
        }
    }
    return most;
}

static void test_physical_size(void)
{
    g_autoptr(GBytes) png = export_loop(SPN_PNG, NULL), svg = export_loop(SPN_SVG, NULL);
    g_autoptr(GBytes) pdf = export_loop(SPN_PDF, NULL);
    g_autoptr(GdkPixbuf) image = decode(png);
    g_assert_cmpint(gdk_pixbuf_get_width(image), ==, 1016);
    g_assert_cmpint(gdk_pixbuf_get_height(image), ==, 709);
    g_assert_cmpstr(gdk_pixbuf_get_option(image, "x-dpi"), ==, "300");
    g_assert_cmpstr(gdk_pixbuf_get_option(image, "y-dpi"), ==, "300");
    /* Ten pixels to the millimetre; librsvg rounds up. */
    g_autoptr(GdkPixbuf) from_svg = rendered_by("rsvg-convert -d 253.99 -p 253.99", svg);
    g_assert_cmpint(gdk_pixbuf_get_width(from_svg), ==, 860);
    g_assert_cmpint(gdk_pixbuf_get_height(from_svg), ==, 600);
    g_autofree char *info = report("pdfinfo -", pdf);
    g_assert_nonnull(strstr(info, "243.78 x 170.079 pts"));
}

static void test_formats_agree(void)
{
    g_autoptr(GBytes) png = export_loop(SPN_PNG, NULL), svg = export_loop(SPN_SVG, NULL);
    g_autoptr(GBytes) pdf = export_loop(SPN_PDF, NULL);
    g_autoptr(GdkPixbuf) image = decode(png);
    g_autoptr(GdkPixbuf) from_svg = rendered_by("rsvg-convert -d 300 -p 300", svg);
    g_autoptr(GdkPixbuf) from_pdf = rendered_by("pdftoppm -r 300 -png -", pdf);

    g_assert_cmpfloat(difference(image, from_svg, 0), <, 35);
    g_assert_cmpfloat(difference(image, from_pdf, 0), <, 35);
}

static void test_text_ignores_dpi(void)
{
    g_autoptr(SpnFigure) figure = sample_loop();
    SpnPage page = sample_page();
    page.dpi = 600;
    g_autoptr(GBytes) coarse = export_loop(SPN_PNG, NULL);
    g_autoptr(GBytes) fine = sample_export(figure, page, SPN_PNG, NULL);
    g_autoptr(GdkPixbuf) small = decode(coarse), large = decode(fine);
    g_autoptr(GdkPixbuf) reduced = gdk_pixbuf_scale_simple(large, 1016, 709, GDK_INTERP_BILINEAR);
    g_assert_cmpfloat(difference(small, reduced, 0), <, 35);
}

/* A desktop's text scale reaches Pango as the resolution of the shared font map. */
static void test_text_ignores_desktop(void)
{
    PangoCairoFontMap *fonts = PANGO_CAIRO_FONT_MAP(pango_cairo_font_map_get_default());
    for (SpnFormat format = SPN_PNG; format <= SPN_PDF; format++) {
        g_autoptr(GBytes) plain = export_loop(format, NULL);
        pango_cairo_font_map_set_resolution(fonts, 192);
        g_autoptr(GBytes) scaled = export_loop(format, NULL);
        pango_cairo_font_map_set_resolution(fonts, 96);
        g_assert_true(g_bytes_equal(plain, scaled));
    }
}

static void test_dark_window(void)
{
    g_autoptr(SpnFigure) figure = sample_loop();
    g_autoptr(GBytes) before = sample_export(figure, sample_page(), SPN_PNG, NULL);
    g_autoptr(cairo_surface_t) window = sample_draw(figure, spn_style_screen(true), 400, 300, NULL);
    g_assert_cmphex(sample_pixel(window, 0, 0), ==, 0x1e1e1e);
    g_autoptr(GBytes) after = sample_export(figure, sample_page(), SPN_PNG, NULL);
    g_assert_true(g_bytes_equal(before, after));
    g_autoptr(GdkPixbuf) image = decode(after);
    g_assert_false(gdk_pixbuf_get_has_alpha(image));
    g_assert_cmpint(green_at(image, 0, 0), ==, 255);
    g_assert_cmpint(green_at(image, 1015, 708), ==, 255);
}

static void test_pdf_fonts(void)
{
    g_autoptr(GBytes) pdf = export_loop(SPN_PDF, NULL);
    g_autofree char *fonts = report("pdffonts -", pdf), *text = report("pdftotext - -", pdf);
    g_auto(GStrv) rows = g_strsplit(g_strstrip(fonts), "\n", -1);
    g_assert_cmpint(g_strv_length(rows), >=, 4);
    for (char **row = rows + 2; *row; row++) {
        g_assert_null(strstr(*row, "Type 3"));
        g_assert_nonnull(strstr(*row, "yes yes yes"));
    }
    g_assert_nonnull(strstr(text, "examples per weight α"));
    g_assert_nonnull(strstr(text, "ε"));
}

static void test_inlined_svgs(void)
{
    SpnFigure *figures[] = {sample_loop(), sample_cells(5), sample_regions()};
    SpnPage page = {300, 180, 72, .style = spn_style_paper()};
    GBytes *files[G_N_ELEMENTS(figures)];
    g_autoptr(GString) joined =
        g_string_new("<svg xmlns='http://www.w3.org/2000/svg' width='400' height='720'>");
    for (int i = 0; i < (int)G_N_ELEMENTS(figures); i++) {
        files[i] = sample_export(figures[i], page, SPN_SVG, "{}");
        g_autofree char *text = as_text(files[i]);
        g_assert_null(strstr(text, " id="));
        g_string_append_printf(joined, "<g transform='translate(0 %d)'>%s</g>", 240 * i,
                               strstr(text, "<svg"));
    }
    g_string_append(joined, "</svg>");
    g_autoptr(GBytes) web_page = g_bytes_new(joined->str, joined->len);
    g_autoptr(GdkPixbuf) together = rendered_by("rsvg-convert -d 96 -p 96", web_page);
    for (int i = 0; i < (int)G_N_ELEMENTS(figures); i++) {
        g_autoptr(GdkPixbuf) alone = rendered_by("rsvg-convert -d 96 -p 96", files[i]);
        g_assert_cmpfloat(difference(alone, together, 240 * i), <, 1);
        g_bytes_unref(files[i]);
        spn_figure_free(figures[i]);
    }
}

static void test_repeatable(void)
{
    GBytes *first[] = {export_loop(SPN_PNG, "{}"), export_loop(SPN_SVG, "{}"),
                       export_loop(SPN_PDF, "{}")};
    /* A time stamp would count seconds. */
    g_usleep(G_USEC_PER_SEC);
    for (SpnFormat format = SPN_PNG; format <= SPN_PDF; format++) {
        g_autoptr(GBytes) second = export_loop(format, "{}");
        g_assert_true(g_bytes_equal(first[format], second));
        g_bytes_unref(first[format]);
    }
}

static void test_metadata(void)
{
    g_autofree char *large = g_strnfill(6000000, '7'); /* the most that a figure carries */
    const char *texts[] = {"{\"label\": \"</session></metadata></svg><script> ]]> &amp; \\ ))(\"}",
                           "café", "ε → 0\n\t'second' line\r\n", "", large};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        for (SpnFormat format = SPN_PNG; format <= SPN_SVG; format++) {
            g_autoptr(GBytes) file = export_loop(format, texts[i]);
            g_autofree char *read = spn_export_read_metadata(file, format, NULL);
            g_assert_true(g_strcmp0(read, texts[i]) == 0);
            g_object_unref(format == SPN_PNG ? decode(file) : rendered_by("rsvg-convert", file));
        }
    }
    g_autoptr(GBytes) not_xml = export_loop(SPN_SVG, "\x01\xef\xbf\xbf");
    g_object_unref(rendered_by("rsvg-convert", not_xml));
    for (int i = 0; i < 2; i++) {
        g_autoptr(GBytes) pdf = export_loop(SPN_PDF, texts[i]);
        g_autofree char *info = report("pdfinfo -", pdf);
        g_assert_nonnull(strstr(info, texts[i]));
    }
}

static void check_refusal(GBytes *file, SpnFormat format, const char *cause)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(spn_export_read_metadata(file, format, &error));
    g_assert_error(error, SPN_EXPORT_ERROR, SPN_EXPORT_ERROR_INPUT);
    g_assert_nonnull(strstr(error->message, cause));
}

static void test_bad_files(void)
{
    for (SpnFormat format = SPN_PNG; format <= SPN_SVG; format++) {
        g_autoptr(GBytes) file = export_loop(format, "{}"), foreign = export_loop(format, NULL);
        check_refusal(foreign, format, "holds no session");
        check_refusal(file, format == SPN_PNG ? SPN_SVG : SPN_PNG, "is not a");
        check_refusal(file, SPN_PDF, "cannot be opened");
        for (gsize lost = 2; lost < g_bytes_get_size(file) - 100; lost += 1 + lost / 4) {
            g_autoptr(GBytes) cut =
                g_bytes_new(g_bytes_get_data(file, NULL), g_bytes_get_size(file) - lost);
            check_refusal(cut, format, "cut short");
        }
        g_autoptr(GBytes) empty = g_bytes_new(NULL, 0);
        check_refusal(empty, format, "empty");
    }
}

static void test_page_limits(void)
{
    g_autoptr(GPtrArray) panels = g_ptr_array_new();
    const double widths[] = {0, -1, NAN, INFINITY, 0.01, 4000};
    for (size_t i = 0; i < G_N_ELEMENTS(widths); i++) {
        SpnPage page = sample_page();
        page.width = widths[i];
        g_autoptr(GError) error = NULL;
        g_assert_null(spn_export_render(panels, &page, SPN_PNG, NULL, &error));
        g_assert_error(error, SPN_EXPORT_ERROR, SPN_EXPORT_ERROR_INPUT);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/export/86-mm-asked-is-86-mm", test_physical_size);
    g_test_add_func("/export/other-renderers-show-the-same-picture", test_formats_agree);
    g_test_add_func("/export/dpi-does-not-change-the-text", test_text_ignores_dpi);
    g_test_add_func("/export/display-scale-does-not-change-the-text", test_text_ignores_desktop);
    g_test_add_func("/export/a-dark-window-exports-on-white", test_dark_window);
    g_test_add_func("/export/pdf-fonts-are-embedded-and-never-type-3", test_pdf_fonts);
    g_test_add_func("/export/svgs-inlined-together-do-not-clash", test_inlined_svgs);
    g_test_add_func("/export/equal-figures-give-equal-bytes", test_repeatable);
    g_test_add_func("/export/metadata-comes-back-as-it-was", test_metadata);
    g_test_add_func("/export/truncated-and-foreign-files-are-refused", test_bad_files);
    g_test_add_func("/export/pages-past-the-limits-are-refused", test_page_limits);
    return g_test_run();
}
