#include "ui/plot/export.h"

#include "ui/plot/draw.h"
#include "ui/plot/metadata.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <gdk-pixbuf/gdk-pixbuf.h>
#include <math.h>
#include <string.h>

void spn_export_draw(cairo_t *cr, const GPtrArray *panels, const SpnPage *page)
{
    g_autoptr(SpnPainter) painter = spn_painter_new();
    spn_painter_draw_panels(painter, cr, panels, &page->style, page->width, page->height);
}

static bool draw_on(cairo_surface_t *surface, double scale, const GPtrArray *panels,
                    const SpnPage *page, GError **error)
{
    cairo_t *cr = cairo_create(surface);
    if (cairo_surface_get_type(surface) == CAIRO_SURFACE_TYPE_IMAGE) {
        SpnColour paper = page->style.background;
        cairo_set_source_rgb(cr, paper.red, paper.green, paper.blue);
        cairo_paint(cr);
    }
    cairo_scale(cr, scale, scale);
    spn_export_draw(cr, panels, page);
    cairo_status_t status = cairo_status(cr);
    cairo_destroy(cr);
    cairo_surface_finish(surface);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    if (status != CAIRO_STATUS_SUCCESS)
        g_set_error(error, SPN_EXPORT_ERROR, SPN_EXPORT_ERROR_FAILED, "cannot draw the figure: %s",
                    cairo_status_to_string(status));
    return status == CAIRO_STATUS_SUCCESS;
}

/* From Cairo's 32-bit pixels to three bytes each, in place. */
static void pack_as_rgb(guint8 *pixels, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        guint32 pixel;
        memcpy(&pixel, pixels + 4 * i, sizeof pixel);
        pixels[3 * i] = pixel >> 16;
        pixels[3 * i + 1] = pixel >> 8;
        pixels[3 * i + 2] = pixel;
    }
}

static GBytes *render_png(const GPtrArray *panels, const SpnPage *page, const char *metadata,
                          GError **error)
{
    double across = round(page->width * page->dpi / 72),
           down = round(page->height * page->dpi / 72);
    if (!(across >= 1 && down >= 1 && fmax(across, down) <= SPN_MAX_PIXELS_PER_SIDE)) {
        g_set_error(error, SPN_EXPORT_ERROR, SPN_EXPORT_ERROR_INPUT,
                    "a PNG of %.0f x %.0f pixels is out of range: each side must have 1 to %d",
                    across, down, SPN_MAX_PIXELS_PER_SIDE);
        return NULL;
    }
    int width = (int)across, height = (int)down;
    g_autofree guint8 *pixels = g_try_malloc0_n((size_t)width * height, 4);
    if (!pixels) {
        g_set_error(error, SPN_EXPORT_ERROR, SPN_EXPORT_ERROR_FAILED,
                    "there is not enough memory for a PNG of %d x %d pixels", width, height);
        return NULL;
    }
    if (!draw_on(cairo_image_surface_create_for_data(pixels, CAIRO_FORMAT_RGB24, width, height,
                                                     4 * width),
                 page->dpi / 72, panels, page, error))
        return NULL;
    pack_as_rgb(pixels, (size_t)width * height);
    g_autoptr(GdkPixbuf) image = gdk_pixbuf_new_from_data(pixels, GDK_COLORSPACE_RGB, false, 8,
                                                          width, height, 3 * width, NULL, NULL);
    g_autofree char *dpi = g_strdup_printf("%.0f", fmax(page->dpi, 1));
    char *file;
    gsize size;
    if (!gdk_pixbuf_save_to_buffer(image, &file, &size, "png", error, "x-dpi", dpi, "y-dpi", dpi,
                                   metadata ? "tEXt::" SPN_METADATA_KEYWORD : NULL, metadata, NULL))
        return NULL;
    return g_bytes_new_take(file, size);
}

static cairo_status_t append_output(void *text, const unsigned char *data, unsigned int length)
{
    g_string_append_len(text, (const char *)data, length);
    return CAIRO_STATUS_SUCCESS;
}

static GBytes *render_svg(const GPtrArray *panels, const SpnPage *page, const char *metadata,
                          GError **error)
{
    g_autoptr(GString) file = g_string_new(NULL);
    cairo_surface_t *surface =
        cairo_svg_surface_create_for_stream(append_output, file, page->width, page->height);
    cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PT);
    if (!draw_on(surface, 1, panels, page, error))
        return NULL;
    /* Cairo 1.16 names the page's group after a counter that runs through the whole process. */
    const char *id = strstr(file->str, " id=\"surface");
    if (id)
        g_string_erase(file, id - file->str, strchr(id, '>') - id);
    if (metadata) {
        g_autofree char *element = spn_metadata_to_svg(metadata);
        g_string_insert(file, g_strrstr(file->str, "</svg>") - file->str, element);
    }
    return g_string_free_to_bytes(g_steal_pointer(&file));
}

static GBytes *render_pdf(const GPtrArray *panels, const SpnPage *page, const char *metadata,
                          GError **error)
{
    g_autoptr(GString) file = g_string_new(NULL);
    cairo_surface_t *surface =
        cairo_pdf_surface_create_for_stream(append_output, file, page->width, page->height);
    /* Left unset, the date would be the present, and no two files would be equal. */
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, "1970-01-01T00:00:00Z");
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, "Spinodal " SPN_VERSION);
    if (metadata)
        cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_KEYWORDS, metadata);
    if (!draw_on(surface, 1, panels, page, error))
        return NULL;
    return g_string_free_to_bytes(g_steal_pointer(&file));
}

GBytes *spn_export_render(const GPtrArray *panels, const SpnPage *page, SpnFormat format,
                          const char *metadata, GError **error)
{
    g_return_val_if_fail(!metadata || g_utf8_validate(metadata, -1, NULL), NULL);
    /* Far beyond any paper, and well within Cairo's coordinates. */
    enum { MAX_POINTS_PER_SIDE = 1000000 };
    if (!(page->width > 0 && page->height > 0 &&
          fmax(page->width, page->height) <= MAX_POINTS_PER_SIDE)) {
        g_set_error(error, SPN_EXPORT_ERROR, SPN_EXPORT_ERROR_INPUT,
                    "each side of the page must be above 0 and at most %d points",
                    MAX_POINTS_PER_SIDE);
        return NULL;
    }
    return (format == SPN_PNG   ? render_png
            : format == SPN_SVG ? render_svg
                                : render_pdf)(panels, page, metadata, error);
}
