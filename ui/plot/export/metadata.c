/* The text that travels inside an exported figure. */
#include "ui/plot/export/export.h"
#include "ui/plot/export/png_file.h"

#include <libxml/xmlreader.h>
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

static bool is_element(xmlTextReaderPtr reader, const char *name, const char *space)
{
    return xmlTextReaderNodeType(reader) == XML_READER_TYPE_ELEMENT &&
           xmlStrEqual(xmlTextReaderConstLocalName(reader), (const xmlChar *)name) &&
           (!space || xmlStrEqual(xmlTextReaderConstNamespaceUri(reader), (const xmlChar *)space));
}

/* An embedded photograph, or a session with large tables, passes libxml2's usual limit of 10 MB on
 * one text. Lifting it also lifts the guard against entities that multiply, so there must be none.
 */
static int parser_options(const char *file, gssize size)
{
    const bool plain = !memchr(file, '\0', size) && !g_strstr_len(file, size, "<!ENTITY");
    return XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING | (plain ? XML_PARSE_HUGE : 0);
}

/* NULL if there is no session. */
static char *find_session(xmlDocPtr document, bool *is_svg)
{
    xmlTextReaderPtr reader = xmlReaderWalker(document);
    int depth = -1; /* of the session's element, while it is open */
    GString *text = NULL;
    while (xmlTextReaderRead(reader) == 1) {
        const int type = xmlTextReaderNodeType(reader);
        *is_svg |= is_element(reader, "svg", NULL);
        depth = xmlTextReaderDepth(reader) > depth ? depth : -1;
        if (!text && is_element(reader, "session", "urn:spinodal")) {
            text = g_string_new(NULL);
            depth = xmlTextReaderDepth(reader);
        } else if (depth >= 0 && (type == XML_READER_TYPE_TEXT || type == XML_READER_TYPE_CDATA)) {
            g_string_append(text, (const char *)xmlTextReaderConstValue(reader));
        }
    }
    xmlFreeTextReader(reader);
    return text ? g_string_free(text, FALSE) : NULL;
}

/* No entity is fetched or expanded. The streaming reader would take quadratic time over a
 * photograph. */
static char *read_svg(const char *file, gssize size, GError **error)
{
    xmlParserCtxtPtr parser = xmlNewParserCtxt();
    xmlDocPtr document =
        xmlCtxtReadMemory(parser, file, (int)size, NULL, NULL, parser_options(file, size));
    const xmlError *last = xmlCtxtGetLastError(parser);
    const int fault = document ? 0 : MAX(last ? last->line : 0, 1);
    bool is_svg = false;
    g_autofree char *text = document ? find_session(document, &is_svg) : NULL;
    xmlFreeDoc(document);
    xmlFreeParserCtxt(parser);
    if (!is_svg && !g_strstr_len(file, size, "<svg"))
        return refuse(error, "it is not an SVG image");
    g_autofree char *damage =
        g_strdup_printf("the SVG image is cut short or damaged, at line %d", fault);
    if (fault > 0)
        return refuse(error, damage);
    return text ? g_steal_pointer(&text)
                : refuse(error, "the SVG image holds no session: it was not exported by Spinodal, "
                                "or another program has removed it");
}

char *spn_export_read_metadata(GBytes *file, SpnFormat format, GError **error)
{
    gsize size;
    const char *data = g_bytes_get_data(file, &size);
    if (size == 0)
        return refuse(error, "the file is empty");
    if (format == SPN_PDF)
        return refuse(error, "a PDF cannot be opened again: use an exported PNG or SVG");
    return format == SPN_PNG ? spn_png_read_text(file, error) : read_svg(data, (gssize)size, error);
}
