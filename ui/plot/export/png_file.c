#include "ui/plot/export/png_file.h"

#include "ui/plot/export/export.h"

#include <png.h>
#include <string.h>

static char keyword[] = "spinodal";

/* The state that must survive libpng's longjmp on an error. */
typedef struct {
    GByteArray *bytes;
    const guint8 *next;
    size_t left;
    char *fault;
} Stream;

static void on_error(png_structp png, const char *message)
{
    ((Stream *)png_get_error_ptr(png))->fault = g_strdup(message);
    png_longjmp(png, 1);
}

static void on_warning(G_GNUC_UNUSED png_structp png, G_GNUC_UNUSED const char *message)
{
}

static void write_bytes(png_structp png, png_bytep data, size_t length)
{
    g_byte_array_append(((Stream *)png_get_io_ptr(png))->bytes, data, length);
}

static void flush_nothing(G_GNUC_UNUSED png_structp png)
{
}

static void write_image(png_structp png, png_infop info, cairo_surface_t *image, double dpi,
                        char *text)
{
    if (setjmp(png_jmpbuf(png)))
        return;
    const int height = cairo_image_surface_get_height(image);
    png_set_IHDR(png, info, cairo_image_surface_get_width(image), height, 8, PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    const png_uint_32 per_metre = (png_uint_32)lround(fmax(round(dpi), 1) / 0.0254);
    png_set_pHYs(png, info, per_metre, per_metre, PNG_RESOLUTION_METER);
    if (text)
        png_set_text(png, info,
                     &(png_text){g_str_is_ascii(text) ? PNG_TEXT_COMPRESSION_NONE
                                                      : PNG_ITXT_COMPRESSION_NONE,
                                 keyword, .text = text},
                     1);
    png_set_filter(png, 0, PNG_FILTER_UP);
    png_write_info(png, info);
    png_set_filler(png, 0, G_BYTE_ORDER == G_LITTLE_ENDIAN ? PNG_FILLER_AFTER : PNG_FILLER_BEFORE);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
        png_set_bgr(png);
    for (size_t row = 0; row < (size_t)height; row++)
        png_write_row(png, cairo_image_surface_get_data(image) +
                               row * cairo_image_surface_get_stride(image));
    png_write_end(png, NULL);
}

GBytes *spn_png_write(cairo_surface_t *image, double dpi, const char *text, GError **error)
{
    Stream stream = {.bytes = g_byte_array_new()};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &stream, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &stream, write_bytes, flush_nothing);
    g_autofree char *copy = g_strdup(text);
    write_image(png, info, image, dpi, copy);
    png_destroy_write_struct(&png, &info);
    g_autoptr(GBytes) file = g_byte_array_free_to_bytes(stream.bytes);
    g_autofree char *fault = stream.fault;
    if (fault)
        g_set_error(error, SPN_EXPORT_ERROR, SPN_EXPORT_ERROR_FAILED, "cannot make the PNG: %s",
                    fault);
    return fault ? NULL : g_steal_pointer(&file);
}

static void read_bytes(png_structp png, png_bytep data, size_t length)
{
    Stream *stream = png_get_io_ptr(png);
    if (length > stream->left)
        png_error(png, "it is cut short");
    memcpy(data, stream->next, length);
    stream->next += length;
    stream->left -= length;
}

/* The rows are checked and thrown away, so a large image takes no memory. */
static void read_chunks(png_structp png, png_infop info)
{
    if (setjmp(png_jmpbuf(png)))
        return;
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_set_chunk_malloc_max(png, 400000000);
    png_read_info(png, info);
    for (int pass = png_set_interlace_handling(png); pass > 0; pass--)
        for (png_uint_32 row = 0; row < png_get_image_height(png, info); row++)
            png_read_row(png, NULL, NULL);
    png_read_end(png, info);
}

/* Only an iTXt chunk is UTF-8; the others are Latin-1. */
static char *find_text(png_structp png, png_infop info)
{
    png_textp texts;
    for (int i = 0, count = png_get_text(png, info, &texts, NULL); i < count; i++)
        if (g_str_equal(texts[i].key, keyword))
            return texts[i].compression >= PNG_ITXT_COMPRESSION_NONE
                       ? g_strdup(texts[i].text)
                       : g_convert(texts[i].text, -1, "UTF-8", "ISO-8859-1", NULL, NULL, NULL);
    return NULL;
}

char *spn_png_read_text(GBytes *file, GError **error)
{
    Stream stream = {.next = g_bytes_get_data(file, NULL), .left = g_bytes_get_size(file)};
    if (stream.left < 8 || png_sig_cmp(stream.next, 0, 8) != 0) {
        g_set_error_literal(error, SPN_EXPORT_ERROR, SPN_EXPORT_ERROR_INPUT,
                            "it is not a PNG image");
        return NULL;
    }
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &stream, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &stream, read_bytes);
    read_chunks(png, info);
    g_autofree char *fault = stream.fault;
    char *text = fault ? NULL : find_text(png, info);
    png_destroy_read_struct(&png, &info, NULL);
    if (fault)
        g_set_error(error, SPN_EXPORT_ERROR, SPN_EXPORT_ERROR_INPUT, "the PNG image is damaged: %s",
                    fault);
    else if (!text)
        g_set_error_literal(error, SPN_EXPORT_ERROR, SPN_EXPORT_ERROR_INPUT,
                            "the PNG image holds no session: it was not exported by Spinodal, or "
                            "another program has removed it");
    return text;
}
