#include "ui/widgets/dialogs/recent_files.h"

#include "ui/widgets/window/desktop.h"

enum { MOST_FILES = 4 };

/* One URI to a line, since a path may hold any byte. */
static const char LIST[] = "recent.txt";

GStrv spn_recent_files(void)
{
    g_autofree char *list = spn_user_state_path(LIST), *text = NULL;
    g_auto(GStrv) uris =
        g_strsplit(g_file_get_contents(list, &text, NULL, NULL) ? text : "", "\n", MOST_FILES + 1);
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (int i = 0; uris[i] && i < MOST_FILES; i++) {
        g_autofree char *path = g_filename_from_uri(uris[i], NULL, NULL);
        if (path && g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_strv_builder_add(paths, path);
    }
    return g_strv_builder_end(paths);
}

static void append_uri(GString *text, const char *path)
{
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    g_string_append_printf(text, "%s\n", uri);
}

void spn_recent_files_add(const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_auto(GStrv) earlier = spn_recent_files();
    g_autoptr(GString) text = g_string_new(NULL);
    append_uri(text, absolute);
    for (char **other = earlier; *other; other++)
        if (!g_str_equal(*other, absolute))
            append_uri(text, *other);
    g_autofree char *folder = spn_user_state_path(NULL), *list = spn_user_state_path(LIST);
    g_mkdir_with_parents(folder, 0700);
    g_file_set_contents_full(list, text->str, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
}
