/* The parts of the documentation that are made from the usage and parameter tables. */
#pragma once

#include "app/cli/command.h"

/* `commands` ends with NULL, or is NULL for a program that has none. */
char *spn_manual_man_page(const SpnUsage *program, const SpnCommand *const *commands);

/* `page` is the text of command-line.md. All from its heading "## Commands" on is made anew. */
char *spn_manual_update_page(const char *page);
