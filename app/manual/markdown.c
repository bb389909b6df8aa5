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

static char *takers_of(SpnTakes flag)
{
    GString *names = g_string_new("");
    for (const SpnCommand *const *command = spn_commands; *command; command++)
        if ((*command)->usage.takes & flag)
            g_string_append_printf(names, "%s%s", names->len ? ", " : "",
                                   (*command)->usage.command);
    if (spn_window_usage.takes & flag)
        g_string_append(names, names->len ? ", the window" : "the window");
    const char *last = strrchr(names->str, ',');
    if (last) {
        const gssize place = last - names->str;
        g_string_insert(g_string_erase(names, place, 1), place, " and");
    }
    return g_string_free(names, FALSE);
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
        g_autofree char *usual = takers_of(first->flag);
        g_string_append_printf(page, "\n## %s options\n\nFor %s", first->heading, usual);
        g_autoptr(GString) rows = g_string_new("");
        for (; option < end && g_str_equal(option->heading, first->heading); option++) {
            add_option(rows, option);
            g_autofree char *own = takers_of(option->flag);
            if (!g_str_equal(own, usual))
                g_string_append_printf(page, "; `--%s` is for %s", option->parameter->name, own);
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
