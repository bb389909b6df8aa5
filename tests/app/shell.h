/* Runs shell commands as a user would, in an empty folder, with spinodal-cli on the PATH. */
#pragma once

#include <glib.h>

/* A simulation that takes milliseconds. */
#define TINY " -K 3 -N 15 -T 1 --alpha 1:4:3 --sweeps 10 --runs 5 "

typedef struct {
    int status;
    char *out, *err;
} Outcome;

void outcome_clear(Outcome *outcome);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outcome, outcome_clear)

/* In place of g_test_init. */
void shell_init(int *argc, char ***argv);

/* The script stops at the first command that fails. Each test has a folder of its own. */
Outcome shell(const char *script);

/* Asserts that the script succeeds, and returns its standard output. */
char *shell_output(const char *script);
void assert_shell(const char *script);

/* The number in the named column of the first row that matches the pattern `row`, as in "up,3,*".
 */
double csv_number(const char *csv, const char *row, const char *column);
