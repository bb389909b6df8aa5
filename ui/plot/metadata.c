#include "ui/plot/metadata.h"

#include "ui/plot/export.h"
#include "ui/plot/png_file.h"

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

static void note_fault(void *fault, G_GNUC_UNUSED const char *message, xmlParserSeverities severity,
                       xmlTextReaderLocatorPtr place)
{
    if (severity == XML_PARSER_SEVERITY_ERROR && *(int *)fault == 0)
        *(int *)fault = MAX(xmlTextReaderLocatorLineNumber(place), 1);
}

static bool is_element(xmlTextReaderPtr reader, const char *name, const char *space)
{
    return xmlTextReaderNodeType(reader) == XML_READER_TYPE_ELEMENT &&
           xmlStrEqual(xmlTextReaderConstLocalName(reader), (const xmlChar *)name) &&
           (!space || xmlStrEqual(xmlTextReaderConstNamespaceUri(reader), (const xmlChar *)space));
}

/* No entity is fetched or expanded. */
static char *read_svg(const char *file, gssize size, GError **error)
{
    xmlTextReaderPtr reader = xmlReaderForMemory(file, (int)size, NULL, NULL, XML_PARSE_NONET);
    int fault = 0, status;
    xmlTextReaderSetErrorHandler(reader, note_fault, &fault);
    g_autofree char *text = NULL;
    bool is_svg = false;
    while ((status = xmlTextReaderRead(reader)) == 1) {
        is_svg |= is_element(reader, "svg", NULL);
        if (!text && is_element(reader, "session", "urn:spinodal")) {
            xmlChar *content = xmlTextReaderReadString(reader);
            text = g_strdup(content ? (const char *)content : "");
            xmlFree(content);
        }
    }
    xmlFreeTextReader(reader);
    if (!is_svg && !g_strstr_len(file, size, "<svg"))
        return refuse(error, "it is not an SVG image");
    g_autofree char *damage =
        g_strdup_printf("the SVG image is cut short or damaged, at line %d", fault);
    if (status < 0)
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
