#include "ui/plot/export/export.h"

#include "ui/plot/export/png_file.h"
#include "ui/plot/layout/panels.h"
#include "ui/plot/paint/draw.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <math.h>
#include <string.h>

/* A vector surface is finished, and freed. */
static bool draw_on(cairo_surface_t *surface, const GPtrArray *panels, const SpnPage *page,
                    GString *svg_text, GError **error)
{
    cairo_t *cr = cairo_create(surface);
    const bool has_pixels = cairo_surface_get_type(surface) == CAIRO_SURFACE_TYPE_IMAGE;
    if (has_pixels) {
        SpnColour paper = page->style.background;
        cairo_set_source_rgb(cr, paper.red, paper.green, paper.blue);
        cairo_paint(cr);
        cairo_scale(cr, page->dpi / 72, page->dpi / 72);
    }
    g_autoptr(SpnCanvas) canvas = spn_canvas_new();
    canvas->svg_text = svg_text;
    canvas->losses = page->losses;
    spn_canvas_attach(canvas, cr, &page->style);
    spn_panels_draw(canvas, panels, (SpnBox){0, 0, page->width, page->height}, page->fixed);
    cairo_status_t status = cairo_status(cr);
    cairo_destroy(cr);
    (has_pixels ? cairo_surface_flush : cairo_surface_finish)(surface);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_status(surface);
    if (!has_pixels)
        cairo_surface_destroy(surface);
    if (status != CAIRO_STATUS_SUCCESS)
        g_set_error(error, SPN_EXPORT_ERROR, SPN_EXPORT_ERROR_FAILED, "cannot draw the figure: %s",
                    cairo_status_to_string(status));
    return status == CAIRO_STATUS_SUCCESS;
}

bool spn_export_measure(const GPtrArray *panels, const SpnPage *page, SpnFixedLayout *fixed)
{
    g_autoptr(SpnCanvas) canvas = spn_canvas_new();
    canvas->style = &page->style;
    return spn_panels_measure(canvas, panels, (SpnBox){0, 0, page->width, page->height}, fixed);
}

cairo_surface_t *spn_export_paint(const GPtrArray *panels, const SpnPage *page, GError **error)
{
    double across = round(page->width * page->dpi / 72),
           down = round(page->height * page->dpi / 72);
    if (!(across >= 1 && down >= 1 && fmax(across, down) <= SPN_MAX_PIXELS_PER_SIDE)) {
        g_set_error(error, SPN_EXPORT_ERROR, SPN_EXPORT_ERROR_INPUT,
                    "a PNG of %g x %g pixels is out of range: each side must have 1 to %d", across,
                    down, SPN_MAX_PIXELS_PER_SIDE);
        return NULL;
    }
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)across, (int)down);
    if (!draw_on(image, panels, page, NULL, error))
        g_clear_pointer(&image, cairo_surface_destroy);
    return image;
}

static GBytes *render_png(const GPtrArray *panels, const SpnPage *page, const char *metadata,
                          GError **error)
{
    cairo_surface_t *image = spn_export_paint(panels, page, error);
    GBytes *file = image ? spn_png_write(image, page->dpi, metadata, error) : NULL;
    cairo_surface_destroy(image);
    return file;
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
    g_autoptr(GString) text = g_string_new(NULL);
    if (!draw_on(surface, panels, page, page->real_text ? text : NULL, error))
        return NULL;
    g_string_insert(file, g_strrstr(file->str, "</svg>") - file->str, text->str);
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
    cairo_pdf_surface_restrict_to_version(surface,
                                          CAIRO_PDF_VERSION_1_5); /* pdfTeX warns of more */
    /* Left unset, the date would be the present, and no two files would be equal. */
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, "1970-01-01T00:00:00Z");
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, "Spinodal " SPN_VERSION);
    if (metadata)
        cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_KEYWORDS, metadata);
    if (!draw_on(surface, panels, page, NULL, error))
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
