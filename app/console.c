#include "app/console.h"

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

int spn_report(const GError *error)
{
    spn_tell("%s", error->message);
    return g_error_matches(error, SPN_ERROR, SPN_ERROR_INPUT) ? SPN_EXIT_BAD_INPUT
                                                              : SPN_EXIT_FAILURE;
}
