#include "core/base/number.h"

#include <math.h>
#include <string.h>

static const char blanks[] = " \t\r\n";

bool spn_number_scan(const char **cursor, double *value)
{
    const char *start = *cursor + strspn(*cursor, blanks);

    /* Given the whole text, strtod would also take "nan", "inf" and "0x10". */
    g_autofree char *decimal = g_strndup(start, strspn(start, "0123456789+-.eE"));
    char *end = NULL;
    double number = g_ascii_strtod(decimal, &end);
    if (end == decimal || !isfinite(number))
        return false;

    start += end - decimal;
    *cursor = start + strspn(start, blanks);
    *value = number == 0 ? 0 : number; /* never -0 */
    return true;
}

bool spn_number_parse(const char *text, double *value)
{
    return spn_number_scan(&text, value) && *text == '\0';
}

SpnNumberText spn_number_text(double value)
{
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    SpnNumberText text;

    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_ascii_formatd(text.chars, sizeof text.chars, formats[i], value == 0 ? 0 : value);
        if (g_ascii_strtod(text.chars, NULL) == value)
            break;
    }
    return text;
}

double spn_number_round(double value, int digits)
{
    double scale = pow(10, digits - 1 - floor(log10(fabs(value))));

    /* Larger powers of ten are not exact. */
    return scale <= 1e22 ? round(value * scale) / scale : value;
}
