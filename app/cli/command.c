#include "app/cli/command.h"

#include "app/console.h"
#include "app/help.h"
#include "core/base/error.h"

const SpnCommand *const spn_commands[] = {
    &spn_run_command,   &spn_theory_command,  &spn_transitions_command, &spn_plot_command,
    &spn_merge_command, &spn_presets_command, &spn_lessons_command,     NULL,
};

const SpnUsage spn_cli_usage = {
    .program = SPN_CLI,
    .arguments = "COMMAND [FILE] [options]",
    .summary = "simulate and solve the phase transitions of learning, without a display",
    .details = "A student network learns a teacher's rule from examples. Defaults come first, then "
               "FILE or --preset, then options. Messages go to standard error. The exit status is "
               "0 for success, 2 for bad input, 1 for any other failure, and 128 plus the number "
               "of a signal: 130 after Ctrl-C. The first signal writes what is finished, and a "
               "second ends the program at once.",
    .takes = ~(unsigned)SPN_TAKES_PRESENT,
};

static bool print_overview(GError **error)
{
    g_autoptr(GString) help = g_string_new("");
    g_string_printf(help, "Usage: " SPN_CLI " %s\n\n", spn_cli_usage.arguments);
    spn_help_wrap(help, 0, spn_cli_usage.details);

    g_string_append(help, "\nCommands (" SPN_CLI " COMMAND --help tells more):\n");
    for (const SpnCommand *const *command = spn_commands; *command; command++)
        g_string_append_printf(help, "  %-13s%s\n", (*command)->usage.command,
                               (*command)->usage.summary);
    spn_help_add_options(help, spn_cli_usage.takes);

    g_string_append(help, "\nExamples:\n");
    for (const SpnCommand *const *command = spn_commands; *command; command++)
        spn_help_add_examples(help, (const SpnExample[]){(*command)->usage.examples[0], {0}});
    return spn_print(help->str, error);
}

static bool refuse_command(const char *word, GError **error)
{
    g_autoptr(GString) names = g_string_new("");
    for (const SpnCommand *const *command = spn_commands; *command; command++)
        g_string_append_printf(names, "%s, ", (*command)->usage.command);
    if (!word)
        return spn_refuse(error, "the command is missing; give %sor --help", names->str);
    g_autofree char *quoted = spn_error_quote(word);
    return spn_refuse(error, "%s is not a command; start with %sor --help", quoted, names->str);
}

bool spn_cli_dispatch(char *const *argv, GError **error)
{
    const char *word = argv[0] ? argv[1] : NULL;
    if (word && g_str_equal(word, "help") && argv[2])
        return spn_cli_dispatch((char *const[]){argv[0], argv[2], (char[]){"--help"}, NULL}, error);
    if (word && g_strv_contains((const char *const[]){"--help", "-h", "help", NULL}, word))
        return print_overview(error);
    if (word && g_str_equal(word, "--version"))
        return spn_print(SPN_CLI " " SPN_VERSION "\n", error);

    for (const SpnCommand *const *command = spn_commands; word && *command; command++) {
        const SpnUsage *usage = &(*command)->usage;
        if (g_ascii_strcasecmp(word, usage->command) != 0)
            continue;
        g_autoptr(SpnArguments) arguments = spn_arguments_parse(usage, argv + 1, error);
        if (arguments && spn_arguments_have(arguments, SPN_TAKES_HELP))
            return spn_help_print(usage, arguments, error);
        return arguments && (*command)->run(arguments, error);
    }
    return refuse_command(word, error);
}
