#include "core/base/error.h"

char *spn_error_line(const char *text)
{
    char *line = g_utf8_make_valid(text, -1);
    for (char *c = line; *c; c++)
        if (g_ascii_iscntrl(*c))
            *c = ' ';
    return line;
}

bool spn_refuse(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autofree char *line = spn_error_line(message);
    g_set_error_literal(error, SPN_ERROR, SPN_ERROR_INPUT, line);
    return false;
}

char *spn_error_quote(const char *text)
{
    enum { SHOWN = 40 };
    g_autofree char *valid = spn_error_line(text);
    bool cut = g_utf8_strlen(valid, -1) > SHOWN;
    if (cut)
        *g_utf8_offset_to_pointer(valid, SHOWN) = '\0';
    return g_strdup_printf("'%s%s'", valid, cut ? "..." : "");
}

char *spn_error_spell(const char *message, char *(*spell)(const char *name))
{
    g_auto(GStrv) parts = g_regex_split_simple("`([a-z-]+)`", message, G_REGEX_RAW, 0);
    for (guint i = 1; i < g_strv_length(parts); i += 2) {
        g_autofree char *name = parts[i];
        parts[i] = spell(name);
        if (!parts[i])
            parts[i] = g_strconcat("`", name, "`", NULL);
    }
    return g_strjoinv("", parts);
}
