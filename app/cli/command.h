/* The commands of spinodal-cli. */
#pragma once

#include "app/arguments.h"
#include "core/io/csv/csv.h"

#define SPN_CLI "spinodal-cli"

typedef struct {
    SpnUsage usage;
    bool (*run)(const SpnArguments *arguments, GError **error);
} SpnCommand;

extern const SpnCommand spn_run_command, spn_theory_command, spn_transitions_command,
    spn_plot_command, spn_merge_command, spn_presets_command, spn_lessons_command;

/* In the order of the help; ends with NULL. */
extern const SpnCommand *const spn_commands[];

/* The program as a whole, with the options of all commands. */
extern const SpnUsage spn_cli_usage;

/* Finds the command in argv[1] and carries it out. */
bool spn_cli_dispatch(char *const *argv, GError **error);
