#include "core/io/command_line.h"

/* Every option is spelt out, so the line outlives a change of defaults. The tables' values are
 * numbers and plain names, which no shell touches; only the label needs quotes. */
static void append_command(GString *commands, const SpnCurve *curve)
{
    g_string_append(commands, "spinodal-cli run");
    for (const SpnParameter *parameter = spn_experiment_parameters; parameter->name; parameter++) {
        g_autofree char *value = spn_parameter_format(parameter, &curve->experiment);
        if (parameter->letter)
            g_string_append_printf(commands, " -%c %s", parameter->letter, value);
        else
            g_string_append_printf(commands, " --%s %s", parameter->name, value);
    }
    if (*curve->label) {
        g_autofree char *line = g_strdelimit(g_strdup(curve->label), "\r\n", ' ');
        g_autofree char *quoted = g_shell_quote(line);
        g_string_append_printf(commands, " --label %s", quoted);
    }
    g_string_append_c(commands, '\n');
}

char *spn_session_to_command_line(const SpnSession *session)
{
    GString *commands = g_string_new("");
    for (guint i = 0; i < session->curves->len; i++) {
        const SpnCurve *curve = session->curves->pdata[i];
        if (!curve->hidden)
            append_command(commands, curve);
    }
    return g_string_free(commands, FALSE);
}
