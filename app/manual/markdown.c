#include "app/help.h"
#include "app/manual/manual.h"

#include <string.h>

static const char first_heading[] = "\n## Commands\n";

static void add_command(GString *page, const SpnUsage *usage)
{
    g_autofree char *name = spn_usage_name(usage);
    g_string_append_printf(page, "\n### %s\n\n`%s%s%s`\n\n%s\n\n```\n",
                           usage->command ? usage->command : "The window", name,
                           *usage->arguments ? " " : "", usage->arguments, usage->details);
    for (const SpnExample *example = usage->examples; example->command; example++)
        g_string_append_printf(page, "# %s\n%s\n", example->what, example->command);
    g_string_append(page, "```\n");
}

static void add_takers(GString *page, SpnTakes flag)
{
    const char *separator = "";
    for (const SpnCommand *const *command = spn_commands; *command; command++) {
        if ((*command)->usage.takes & flag) {
            g_string_append_printf(page, "%s%s", separator, (*command)->usage.command);
            separator = ", ";
        }
    }
    if (spn_window_usage.takes & flag)
        g_string_append_printf(page, "%sthe window", separator);
}

static void add_option(GString *page, const SpnOption *option)
{
    const SpnParameter *parameter = option->parameter;
    g_autofree char *synopsis = spn_option_synopsis(option);
    g_autofree char *allowed = parameter->type ? spn_parameter_allowed(parameter) : g_strdup("");
    const char *quote = parameter->fallback && *parameter->fallback ? "`" : "";
    g_string_append_printf(page, "| `%s` | %s | %s%s | %s%s%s |\n", synopsis, parameter->help,
                           allowed, spn_option_takes_list(option) ? "; or a list" : "", quote,
                           *quote ? parameter->fallback : "", quote);
}

/* One table for each heading, under a line that says who takes its options. */
static void add_options(GString *page)
{
    g_autoptr(GArray) array = spn_options_of(~0U);
    const SpnOption *option = (const SpnOption *)array->data, *end = option + array->len;
    while (option < end && option->flag != SPN_TAKES_HELP) {
        const SpnOption *first = option;
        g_string_append_printf(page, "\n## %s options\n\nFor ", first->heading);
        add_takers(page, first->flag);
        g_autoptr(GString) rows = g_string_new("");
        for (; option < end && g_str_equal(option->heading, first->heading); option++) {
            add_option(rows, option);
            if (option->flag & (SPN_TAKES_SHARD | SPN_TAKES_PER_RUN | SPN_TAKES_LESSON)) {
                g_string_append_printf(page, "; `--%s` is for ", option->parameter->name);
                add_takers(page, option->flag);
            }
        }
        g_string_append_printf(
            page, ".\n\n| option | meaning | values | default |\n|---|---|---|---|\n%s", rows->str);
    }
}

char *spn_manual_update_page(const char *page)
{
    const char *generated = strstr(page, first_heading);
    GString *updated = g_string_new_len(page, generated ? generated - page : -1);
    g_string_append(updated, first_heading);
    for (const SpnCommand *const *command = spn_commands; *command; command++)
        add_command(updated, &(*command)->usage);
    add_command(updated, &spn_window_usage);
    add_options(updated);
    return g_string_free(updated, FALSE);
}
