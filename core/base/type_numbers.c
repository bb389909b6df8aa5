/* Parameters whose value is one number. */
#include "core/base/number.h"
#include "core/base/parameter_type.h"

#include <math.h>
#include <stdint.h>

static bool parse_real(const SpnParameter *parameter, const char *text, void *field)
{
    double value;
    if (!spn_number_parse(text, &value) || value < parameter->min || value > parameter->max)
        return false;
    *(double *)field = value;
    return true;
}

static char *format_real(const SpnParameter *parameter G_GNUC_UNUSED, const void *field)
{
    double value = *(const double *)field;
    return g_strdup(isnan(value) ? "auto" : spn_number_text(value).chars);
}

static char *describe(const SpnParameter *parameter, const char *kind, const char *otherwise)
{
    return g_strdup_printf("%s from %s to %s%s", kind, spn_number_text(parameter->min).chars,
                           spn_number_text(parameter->max).chars, otherwise);
}

static char *allowed_real(const SpnParameter *parameter)
{
    return describe(parameter, "a number", "");
}

const SpnParameterType spn_type_real = {"NUMBER",   false,       sizeof(double),
                                        parse_real, format_real, allowed_real};

static bool parse_auto(const SpnParameter *parameter, const char *text, void *field)
{
    if (!spn_is_word(text, "auto"))
        return parse_real(parameter, text, field);
    *(double *)field = NAN;
    return true;
}

static char *allowed_auto(const SpnParameter *parameter)
{
    return describe(parameter, "a number", ", or auto");
}

const SpnParameterType spn_type_auto = {"NUMBER",   false,       sizeof(double),
                                        parse_auto, format_real, allowed_auto};

static bool parse_cooling(const SpnParameter *parameter, const char *text, void *field)
{
    return parse_auto(parameter, spn_is_word(text, "off") ? "0" : text, field);
}

static char *format_cooling(const SpnParameter *parameter, const void *field)
{
    return *(const double *)field == 0 ? g_strdup("off") : format_real(parameter, field);
}

static char *allowed_cooling(const SpnParameter *parameter)
{
    return describe(parameter, "a number", ", auto or off");
}

const SpnParameterType spn_type_cooling = {"NUMBER",      false,          sizeof(double),
                                           parse_cooling, format_cooling, allowed_cooling};

/* Takes 1e4 and 9.0 too. */
static bool parse_whole(const SpnParameter *parameter, const char *text, double *value)
{
    return parse_real(parameter, text, value) && *value == floor(*value);
}

static bool parse_integer(const SpnParameter *parameter, const char *text, void *field)
{
    double value;
    if (!parse_whole(parameter, text, &value))
        return false;
    *(int *)field = (int)value;
    return true;
}

static char *format_integer(const SpnParameter *parameter G_GNUC_UNUSED, const void *field)
{
    return g_strdup_printf("%d", *(const int *)field);
}

static char *allowed_integer(const SpnParameter *parameter)
{
    return describe(parameter, "a whole number", "");
}

const SpnParameterType spn_type_integer = {"INTEGER",     false,          sizeof(int),
                                           parse_integer, format_integer, allowed_integer};

static bool parse_count(const SpnParameter *parameter, const char *text, void *field)
{
    if (!spn_is_word(text, "auto"))
        return parse_integer(parameter, text, field);
    *(int *)field = 0;
    return true;
}

static char *format_count(const SpnParameter *parameter, const void *field)
{
    return *(const int *)field == 0 ? g_strdup("auto") : format_integer(parameter, field);
}

static char *allowed_count(const SpnParameter *parameter)
{
    return describe(parameter, "a whole number", ", or auto");
}

const SpnParameterType spn_type_count = {"INTEGER",   false,        sizeof(int),
                                         parse_count, format_count, allowed_count};

static bool parse_units(const SpnParameter *parameter, const char *text, void *field)
{
    if (!spn_is_word(text, "inf") && !spn_is_word(text, "infinity"))
        return parse_integer(parameter, text, field);
    *(int *)field = INT_MAX;
    return true;
}

static char *format_units(const SpnParameter *parameter, const void *field)
{
    return *(const int *)field == INT_MAX ? g_strdup("inf") : format_integer(parameter, field);
}

static char *allowed_units(const SpnParameter *parameter)
{
    return describe(parameter, "a whole number", ", or inf for theory alone");
}

const SpnParameterType spn_type_units = {"INTEGER",   false,        sizeof(int),
                                         parse_units, format_units, allowed_units};

static bool parse_seed(const SpnParameter *parameter, const char *text, void *field)
{
    double value;
    if (!parse_whole(parameter, text, &value))
        return false;
    *(uint64_t *)field = (uint64_t)value;
    return true;
}

static char *format_seed(const SpnParameter *parameter G_GNUC_UNUSED, const void *field)
{
    return g_strdup_printf("%" G_GUINT64_FORMAT, *(const guint64 *)field);
}

const SpnParameterType spn_type_seed = {"INTEGER",  false,       sizeof(uint64_t),
                                        parse_seed, format_seed, allowed_integer};
