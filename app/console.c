#include "app/console.h"

#include "app/usage.h"
#include "core/base/error.h"

#include <errno.h>
#include <stdio.h>

bool spn_print(const char *text, GError **error)
{
    if (fputs(text, stdout) != EOF && fflush(stdout) == 0)
        return true;
    g_set_error(error, SPN_ERROR, SPN_ERROR_FAILED, "cannot write to standard output: %s",
                g_strerror(errno));
    return false;
}

void spn_tell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autofree char *line = spn_error_line(raw);
    fprintf(stderr, "%s: %s\n", g_get_prgname() ? g_get_prgname() : "spinodal", line);
}

static char *spell_option(const char *name)
{
    g_autoptr(GArray) options = spn_options_of(~0U);
    for (guint i = 0; i < options->len; i++) {
        const SpnParameter *parameter = g_array_index(options, SpnOption, i).parameter;
        if (g_str_equal(parameter->name, name))
            return parameter->letter ? g_strdup_printf("-%c/--%s", parameter->letter, name)
                                     : g_strconcat("--", name, NULL);
    }
    return NULL;
}

int spn_report(const GError *error)
{
    g_autofree char *message = spn_error_spell(error->message, spell_option);
    spn_tell("%s", message);
    return g_error_matches(error, SPN_ERROR, SPN_ERROR_INPUT) ? SPN_EXIT_BAD_INPUT
                                                              : SPN_EXIT_FAILURE;
}

void spn_tell_remarks(const SpnSession *session, const char *path)
{
    for (guint i = 0; i < session->remarks->len; i++)
        spn_tell("warning: %s%s%s", path ? path : "", path ? ": " : "",
                 (const char *)session->remarks->pdata[i]);
    g_ptr_array_set_size(session->remarks, 0);
}
