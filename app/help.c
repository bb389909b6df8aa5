#include "app/help.h"

#include "app/console.h"

#include <string.h>

enum { WIDTH = 80 };

char *spn_option_synopsis(const SpnOption *option)
{
    GString *synopsis = g_string_new("");
    if (option->parameter->letter)
        g_string_append_printf(synopsis, "-%c, ", option->parameter->letter);
    g_string_append_printf(synopsis, "--%s", option->parameter->name);
    if (option->placeholder)
        g_string_append_printf(synopsis, " %s", option->placeholder);
    return g_string_free(synopsis, FALSE);
}

char *spn_option_description(const SpnOption *option)
{
    const SpnParameter *parameter = option->parameter;
    GString *text = g_string_new(parameter->help);
    if (parameter->type) {
        g_autofree char *allowed = spn_parameter_allowed(parameter);
        g_string_append_printf(text, " Give %s.", allowed);
    }
    if (spn_option_takes_list(option))
        g_string_append(text, " A list with commas gives one curve each.");
    if (parameter->fallback && *parameter->fallback)
        g_string_append_printf(text, " Default: %s.", parameter->fallback);
    return g_string_free(text, FALSE);
}

void spn_help_wrap(GString *help, int indent, const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    size_t column = 0;
    for (char **word = words; *word; word++) {
        if (column > 0 && column + 1 + strlen(*word) > WIDTH) {
            g_string_append_c(help, '\n');
            column = 0;
        }
        int gap = column == 0 ? indent : 1;
        g_string_append_printf(help, "%*s%s", gap, "", *word);
        column += gap + strlen(*word);
    }
    g_string_append_c(help, '\n');
}

void spn_help_add_options(GString *help, unsigned takes)
{
    g_autoptr(GArray) options = spn_options_of(takes);
    const char *heading = "";
    for (guint i = 0; i < options->len; i++) {
        const SpnOption *option = &g_array_index(options, SpnOption, i);
        if (!g_str_equal(heading, option->heading))
            g_string_append_printf(help, "\n%s:\n", heading = option->heading);

        g_autofree char *synopsis = spn_option_synopsis(option);
        g_autofree char *description = spn_option_description(option);
        spn_help_wrap(help, 2, synopsis);
        spn_help_wrap(help, 6, description);
    }
}

void spn_help_add_examples(GString *help, const SpnExample *examples)
{
    for (const SpnExample *example = examples; example->command; example++)
        g_string_append_printf(help, "  # %s\n  %s\n", example->what, example->command);
}

bool spn_help_print(const SpnUsage *usage, const SpnArguments *arguments, GError **error)
{
    g_autoptr(GString) help = g_string_new("");
    if (!spn_arguments_all(arguments, "help")) {
        g_string_printf(help, "%s " SPN_VERSION "\n", usage->program);
        return spn_print(help->str, error);
    }

    g_autofree char *name = spn_usage_name(usage);
    g_string_printf(help, "Usage: %s %s\n\n", name, usage->arguments);
    spn_help_wrap(help, 0, usage->details);
    spn_help_add_options(help, usage->takes);
    g_string_append(help, "\nExamples:\n");
    spn_help_add_examples(help, usage->examples);
    return spn_print(help->str, error);
}
