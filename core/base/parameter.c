#include "core/base/parameter.h"

#include "core/base/error.h"
#include "core/base/parameter_type.h"

#include <string.h>

const SpnParameter *spn_parameter_find(const SpnParameter *table, const char *name)
{
    for (const SpnParameter *parameter = table; parameter->name; parameter++)
        if (spn_is_word(name, parameter->name))
            return parameter;
    return NULL;
}

const SpnChoice *spn_parameter_choice(const SpnParameter *parameter, int index)
{
    if (parameter->rows)
        return parameter->rows[index];
    return parameter->choices && parameter->choices[index].name ? &parameter->choices[index] : NULL;
}

bool spn_parameter_parse(const SpnParameter *parameter, void *owner, const char *text,
                         GError **error)
{
    g_autofree char *copy = g_strdup(text);
    if (!parameter->type->verbatim)
        g_strstrip(copy);
    if (parameter->type->parse(parameter, copy, (char *)owner + parameter->offset))
        return true;

    g_autofree char *allowed = spn_parameter_allowed(parameter);
    g_autofree char *quoted = spn_error_quote(text);
    return spn_refuse(error, "`%s`: %s is not allowed; give %s", parameter->name, quoted, allowed);
}

char *spn_parameter_format(const SpnParameter *parameter, const void *owner)
{
    return parameter->type->format(parameter, (const char *)owner + parameter->offset);
}

bool spn_parameter_same(const SpnParameter *parameter, const void *a, const void *b)
{
    const size_t offset = parameter->offset, size = parameter->type->size;
    if (size > 0 && memcmp((const char *)a + offset, (const char *)b + offset, size) == 0)
        return true;
    g_autofree char *first = spn_parameter_format(parameter, a);
    g_autofree char *second = spn_parameter_format(parameter, b);
    return g_str_equal(first, second);
}

char *spn_parameter_allowed(const SpnParameter *parameter)
{
    return parameter->type->allowed(parameter);
}

void spn_parameters_reset(const SpnParameter *table, void *owner)
{
    for (const SpnParameter *parameter = table; parameter->name; parameter++)
        if (!spn_parameter_parse(parameter, owner, parameter->fallback, NULL))
            g_error("The default of %s is not allowed", parameter->name);
}

bool spn_parameter_is_numeric(const SpnParameter *parameter)
{
    return !parameter->type->verbatim && !spn_parameter_choice(parameter, 0);
}
