#include "ui/plot/metadata.h"

#include "ui/plot/export.h"

#include <string.h>

#define SVG_OPENING "<session xmlns=\"urn:spinodal\">"
#define SVG_CLOSING "</session>"

/* g_markup_escape_text would lose carriage returns, and let through characters that XML forbids. */
char *spn_metadata_to_svg(const char *metadata)
{
    GString *element = g_string_new("<metadata>" SVG_OPENING);
    for (const char *at = metadata; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (c == '<' || c == '>' || c == '&' || c == '\r')
            g_string_append_printf(element, "&#%u;", c);
        else if ((c < ' ' && c != '\n' && c != '\t') || c == 0xfffe || c == 0xffff)
            g_string_append(element, "\ufffd");
        else
            g_string_append_unichar(element, c);
    }
    return g_string_free(g_string_append(element, SVG_CLOSING "</metadata>\n"), false);
}

static char *refuse(GError **error, const char *message)
{
    g_set_error_literal(error, SPN_EXPORT_ERROR, SPN_EXPORT_ERROR_INPUT, message);
    return NULL;
}

static void append_text(GMarkupParseContext *context G_GNUC_UNUSED, const char *text, gsize length,
                        void *data, GError **error G_GNUC_UNUSED)
{
    g_string_append_len(data, text, (gssize)length);
}

/* Only our own element is parsed, so what an editor has done to the rest does not matter. */
static char *read_svg(const char *file, gssize size, GError **error)
{
    if (!g_strstr_len(file, size, "<svg"))
        return refuse(error, "it is not an SVG image");
    const char *start = g_strstr_len(file, size, "\"urn:spinodal\"");
    start = start ? memchr(start, '>', file + size - start) : NULL;
    const char *end = start ? g_strstr_len(start, file + size - start, SVG_CLOSING) : NULL;
    if (!g_strstr_len(file, size, "</svg>") || (start && !end))
        return refuse(error, "the SVG image is cut short");
    if (!start)
        return refuse(error, "the SVG image holds no session: it was not exported by Spinodal, or "
                             "another program has removed it");
    g_autoptr(GString) text = g_string_new(NULL);
    static const GMarkupParser parser = {.text = append_text};
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&parser, G_MARKUP_TREAT_CDATA_AS_TEXT, text, NULL);
    if (!g_markup_parse_context_parse(context, "<session", -1, NULL) ||
        !g_markup_parse_context_parse(context, start, end + strlen(SVG_CLOSING) - start, NULL))
        return refuse(error, "the session in the SVG image is damaged");
    return g_string_free(g_steal_pointer(&text), false);
}

/* A tEXt chunk is Latin-1. An iTXt chunk is UTF-8, after four zero bytes that say it is neither
 * compressed nor translated. */
static char *decode_chunk(const char *type, const char *data, gsize length)
{
    if (memcmp(type, "tEXt", 4) == 0)
        return g_convert(data, (gssize)length, "UTF-8", "ISO-8859-1", NULL, NULL, NULL);
    if (memcmp(type, "iTXt", 4) == 0 && length >= 4 && memcmp(data, "\0\0\0\0", 4) == 0 &&
        g_utf8_validate_len(data + 4, length - 4, NULL))
        return g_strndup(data + 4, length - 4);
    return NULL;
}

/* Walks the chunks rather than loading the image, which could take a gigabyte. */
static char *read_png(const char *file, gsize size, GError **error)
{
    enum { SIGNATURE = 8, FRAMING = 12, KEYWORD = sizeof SPN_METADATA_KEYWORD };
    if (size < SIGNATURE || memcmp(file, "\x89PNG\r\n\x1a\n", SIGNATURE) != 0)
        return refuse(error, "it is not a PNG image");
    g_autofree char *text = NULL;
    for (gsize at = SIGNATURE; size - at >= FRAMING;) {
        guint32 length;
        memcpy(&length, file + at, sizeof length);
        length = GUINT32_FROM_BE(length);
        const char *type = file + at + 4, *data = type + 4;
        if (length > size - at - FRAMING)
            break;
        if (memcmp(type, "IEND", 4) == 0)
            return text ? g_steal_pointer(&text)
                        : refuse(error, "the PNG image holds no session: it was not exported by "
                                        "Spinodal, or another program has removed it");
        if (!text && length >= KEYWORD && memcmp(data, SPN_METADATA_KEYWORD, KEYWORD) == 0)
            text = decode_chunk(type, data + KEYWORD, length - KEYWORD);
        at += FRAMING + (gsize)length;
    }
    return refuse(error, "the PNG image is cut short");
}

char *spn_export_read_metadata(GBytes *file, SpnFormat format, GError **error)
{
    gsize size;
    const char *data = g_bytes_get_data(file, &size);
    if (size == 0)
        return refuse(error, "the file is empty");
    if (format == SPN_PDF)
        return refuse(error, "a PDF cannot be opened again: use an exported PNG or SVG");
    return format == SPN_PNG ? read_png(data, size, error) : read_svg(data, (gssize)size, error);
}
