#include "app/help.h"
#include "app/manual/manual.h"

/* A line of text: roff would turn a bare hyphen into one that cannot be pasted into a shell. */
static void add_text(GString *page, const char *text)
{
    g_autoptr(GString) line = g_string_new(text);
    g_string_replace(line, "\\", "\\e", 0);
    g_string_replace(line, "-", "\\-", 0);
    g_string_append_printf(page, "%s%s\n", *text == '.' || *text == '\'' ? "\\&" : "", line->str);
}

static void add_entry(GString *page, const char *term, const char *text)
{
    g_string_append(page, ".TP\n.B\n");
    add_text(page, term);
    add_text(page, text);
}

static void add_options(GString *page, unsigned takes)
{
    g_autoptr(GArray) options = spn_options_of(takes);
    const char *heading = "";
    g_string_append(page, ".SH OPTIONS\n");
    for (guint i = 0; i < options->len; i++) {
        const SpnOption *option = &g_array_index(options, SpnOption, i);
        if (!g_str_equal(heading, option->heading))
            g_string_append_printf(page, ".SS %s\n", heading = option->heading);

        g_autofree char *synopsis = spn_option_synopsis(option);
        g_autofree char *description = spn_option_description(option);
        add_entry(page, synopsis, description);
    }
}

static void add_examples(GString *page, const SpnExample *examples)
{
    for (const SpnExample *example = examples; example && example->command; example++) {
        g_string_append(page, ".TP\n");
        add_text(page, example->what);
        add_text(page, example->command);
    }
}

char *spn_manual_man_page(const SpnUsage *program, const SpnCommand *const *commands)
{
    GString *page = g_string_new("");
    g_autofree char *title = g_ascii_strup(program->program, -1);
    g_autofree char *name = g_strdup_printf("%s - %s", program->program, program->summary);
    g_string_printf(page, ".TH %s 1 \"\" \"Spinodal " SPN_VERSION "\"\n.nh\n.ad l\n.SH NAME\n",
                    title);
    add_text(page, name);
    g_string_append(page, ".SH SYNOPSIS\n.B\n");
    add_text(page, program->program);
    add_text(page, program->arguments);
    g_string_append(page, ".SH DESCRIPTION\n");
    add_text(page, program->details);

    if (commands)
        g_string_append(page, ".SH COMMANDS\n");
    for (const SpnCommand *const *command = commands; command && *command; command++) {
        const SpnUsage *usage = &(*command)->usage;
        g_autofree char *synopsis = g_strjoin(" ", usage->command, usage->arguments, NULL);
        add_entry(page, g_strstrip(synopsis), usage->details);
    }
    add_options(page, program->takes);

    g_string_append(page, ".SH EXAMPLES\n");
    add_examples(page, program->examples);
    for (const SpnCommand *const *command = commands; command && *command; command++)
        add_examples(page, (*command)->usage.examples);

    g_string_append_printf(page, ".SH SEE ALSO\n.BR %s (1),\nand the manual in\n",
                           commands ? "spinodal" : "spinodal\\-cli");
    add_text(page, SPN_DOC_DIR);
    return g_string_free(page, FALSE);
}
