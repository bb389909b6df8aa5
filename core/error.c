#include "core/error.h"

GQuark spn_error_quark(void)
{
    return g_quark_from_static_string("spinodal-error");
}

bool spn_refuse(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(SPN_ERROR, SPN_ERROR_INPUT, format, arguments));
    va_end(arguments);
    return false;
}

char *spn_error_quote(const char *text)
{
    enum { SHOWN = 40 };
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    bool cut = g_utf8_strlen(valid, -1) > SHOWN;
    if (cut)
        *g_utf8_offset_to_pointer(valid, SHOWN) = '\0';
    return g_strdup_printf("'%s%s'", g_strdelimit(valid, "\r\n\t", ' '), cut ? "..." : "");
}
