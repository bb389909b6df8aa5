/* A tool of the build: `make-manual PROGRAM` prints a man page, and `make-manual PAGE.md` brings
 * the manual's page on the command line up to date. */
#include "app/console.h"
#include "app/manual/manual.h"
#include "core/base/error.h"

static bool update(const char *path, GError **error)
{
    g_autofree char *page = NULL;
    if (!g_file_get_contents(path, &page, NULL, error))
        return false;
    g_autofree char *updated = spn_manual_update_page(page);
    return g_file_set_contents(path, updated, -1, error);
}

static bool make(const char *target, GError **error)
{
    if (g_str_has_suffix(target, ".md"))
        return update(target, error);
    g_autofree char *page = g_str_equal(target, SPN_CLI)
                                ? spn_manual_man_page(&spn_cli_usage, spn_commands)
                                : spn_manual_man_page(&spn_window_usage, NULL);
    return spn_print(page, error);
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    bool made = argc == 2 ? make(argv[1], &error) : spn_refuse(&error, "give a program or a page");
    return made ? 0 : spn_report(error);
}
