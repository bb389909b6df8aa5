/* The text of --help and --version. */
#pragma once

#include "app/arguments.h"

/* "-K, --hidden-units N". */
char *spn_option_synopsis(const SpnOption *option);

/* What the option does, what it takes and its default, as sentences. */
char *spn_option_description(const SpnOption *option);

/* Appends `text` and a newline, broken into lines that start with `indent` blanks. */
void spn_help_wrap(GString *help, int indent, const char *text);

void spn_help_add_options(GString *help, unsigned takes);
void spn_help_add_examples(GString *help, const SpnExample *examples);

/* Prints the help or the version, whichever the arguments ask for. */
bool spn_help_print(const SpnUsage *usage, const SpnArguments *arguments, GError **error);
