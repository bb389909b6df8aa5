#include "tests/app/shell.h"

#include <sys/wait.h>

void outcome_clear(Outcome *outcome)
{
    g_free(outcome->out);
    g_free(outcome->err);
}

void shell_init(int *argc, char ***argv)
{
    g_test_init(argc, argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_autofree char *path = g_strconcat(SPN_PROGRAM_DIR ":", g_getenv("PATH"), NULL);
    g_setenv("PATH", path, TRUE);
    g_setenv("LOCPATH", SPN_LOCALE_DIR, TRUE);
}

Outcome shell(const char *script)
{
    g_assert_cmpint(g_mkdir_with_parents(g_get_user_cache_dir(), 0700), ==, 0);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, "/bin/sh", "-ec", script, NULL);
    g_auto(GStrv) argv = g_strv_builder_end(words);

    Outcome outcome;
    int status;
    g_assert_true(g_spawn_sync(g_get_user_cache_dir(), argv, NULL, G_SPAWN_DEFAULT, NULL, NULL,
                               &outcome.out, &outcome.err, &status, NULL));
    g_assert_true(WIFEXITED(status));
    outcome.status = WEXITSTATUS(status);
    return outcome;
}

char *shell_output(const char *script)
{
    g_auto(Outcome) outcome = shell(script);
    if (outcome.status != 0)
        g_error("status %d from: %s\n%s%s", outcome.status, script, outcome.out, outcome.err);
    return g_steal_pointer(&outcome.out);
}

void assert_shell(const char *script)
{
    g_free(shell_output(script));
}

double csv_number(const char *csv, const char *row, const char *column)
{
    g_auto(GStrv) lines = g_strsplit(csv, "\n", -1);
    char **line = lines + 1;
    while (*line && !g_pattern_match_simple(row, *line))
        line++;

    g_auto(GStrv) names = g_strsplit(lines[0], ",", -1);
    g_auto(GStrv) cells = g_strsplit(*line ? *line : "", ",", -1);
    for (int i = 0; names[i] && cells[i]; i++)
        if (g_str_equal(names[i], column) && *cells[i])
            return g_ascii_strtod(cells[i], NULL);
    g_error("no %s in a row %s of\n%s", column, row, csv);
}
