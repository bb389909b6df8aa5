/* What the installed files tell the desktop. */
#include "tests/app/shell.h"

#include <gio/gio.h>
#include <string.h>

static void assert_type(const char *contents, const char *expected)
{
    g_autofree char *type =
        g_content_type_guess("a.json", (const guchar *)contents, strlen(contents), NULL);
    g_assert_cmpstr(type, ==, expected);
}

static void test_file_type(void)
{
    g_autofree char *folder = g_build_filename(g_get_user_cache_dir(), "mime", NULL);
    g_autofree char *session =
        shell_output("mkdir -p mime/packages; cp \"$DATA/" SPN_APP_ID ".xml\" mime/packages\n"
                     "cp /usr/share/mime/packages/freedesktop.org.xml mime/packages\n"
                     "PKGSYSTEM_ENABLE_FSYNC=0 update-mime-database mime >&2\n"
                     "spinodal-cli run" TINY "-o a.json; cat a.json");
    g_content_type_set_mime_dirs((const char *const[]){folder, NULL});
    assert_type(session, "application/x-spinodal+json");
    assert_type("{\"name\": \"anything else\"}", "application/json");
}

static void test_release(void)
{
    assert_shell("grep -m 1 '<release ' \"$DATA/" SPN_APP_ID
                 ".metainfo.xml\" | grep -F '\"" SPN_VERSION "\"'");
}

int main(int argc, char **argv)
{
    shell_init(&argc, &argv);
    g_autofree char *data = g_test_build_filename(G_TEST_DIST, "..", "data", NULL);
    g_setenv("DATA", data, TRUE);
    g_test_add_func("/desktop/only-our-own-json-is-claimed", test_file_type);
    g_test_add_func("/desktop/this-version-is-the-latest-release", test_release);
    return g_test_run();
}
