/* What the manual points to must exist: pages, headings, source files and names in the code. */
#include <glib.h>
#include <stdbool.h>

static char *path_of(const char *name)
{
    return g_test_build_filename(G_TEST_DIST, "..", name, NULL);
}

static char *read_file(const char *name)
{
    g_autofree char *path = path_of(name);
    char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        g_test_fail_printf("there is no file %s", name);
    return text ? text : g_strdup("");
}

/* The first group of each match, as a NULL-terminated list. */
static GStrv find_all(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GStrvBuilder) found = g_strv_builder_new();
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *group = g_match_info_fetch(match, 1);
        g_strv_builder_add(found, group);
    }
    return g_strv_builder_end(found);
}

static bool has_heading(const char *page, const char *anchor)
{
    g_autofree char *text = read_file(page);
    g_auto(GStrv) headings = find_all("^#+ (.*)$", text);
    for (char **heading = headings; *heading; heading++) {
        g_auto(GStrv) words = find_all("(\\w+)", *heading);
        g_autofree char *joined = g_strjoinv("-", words);
        if (g_ascii_strcasecmp(joined, anchor) == 0)
            return true;
    }
    return false;
}

static void check_path(const char *page, const char *name)
{
    g_autofree char *path = path_of(name);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        g_test_fail_printf("%s names %s, which does not exist", page, name);
}

static void check_page(const char *page)
{
    g_autofree char *text = read_file(page), *folder = g_path_get_dirname(page);
    g_auto(GStrv) paths = find_all("`(?:sudo )?((?:app|core|ui|tests|data)/[\\w./-]+)", text);
    for (char **path = paths; *path; path++)
        check_path(page, *path);

    g_auto(GStrv) links = find_all("\\]\\(([^):]+)\\)", text);
    for (char **link = links; *link; link++) {
        g_auto(GStrv) parts = g_strsplit(*link, "#", 2);
        g_autofree char *target =
            *parts[0] ? g_build_filename(folder, parts[0], NULL) : g_strdup(page);
        check_path(page, target);
        if (parts[1] && !has_heading(target, parts[1]))
            g_test_fail_printf("%s links to %s, which is no heading", page, *link);
    }
}

static void test_paths_and_links(void)
{
    g_autofree char *list = read_file("data/docs/manual.gresource.xml");
    g_auto(GStrv) pages = find_all("<file>(.*\\.md)</file>", list);
    g_assert_nonnull(*pages);
    check_page("README.md");
    for (char **name = pages; *name; name++) {
        g_autofree char *page = g_build_filename("data/docs", *name, NULL);
        check_page(page);
    }
}

static void append_headers(GString *code, const char *folder)
{
    g_autofree char *path = path_of(folder);
    g_autoptr(GDir) files = g_dir_open(path, 0, NULL);
    for (const char *file; files && (file = g_dir_read_name(files));) {
        g_autofree char *name = g_build_filename(folder, file, NULL);
        g_autofree char *text = g_str_has_suffix(file, ".h") ? read_file(name) : g_strdup("");
        g_string_append(code, text);
        append_headers(code, name);
    }
}

static void test_public_names(void)
{
    g_autoptr(GString) code = g_string_new("");
    append_headers(code, "core");
    append_headers(code, "ui");
    g_auto(GStrv) declared = find_all("\\b([Ss]pn\\w+)", code->str);
    g_autofree char *text = read_file("data/docs/architecture.md");
    g_auto(GStrv) names = find_all("`([Ss]pn\\w+)`", text);
    g_assert_nonnull(*names);
    for (char **name = names; *name; name++)
        if (!g_strv_contains((const char *const *)declared, *name))
            g_test_fail_printf("no header declares %s", *name);
}

/* A row of the index names functions, and last the file that defines them. */
static void test_formula_index(void)
{
    g_autofree char *text = read_file("data/docs/architecture.md");
    g_auto(GStrv) rows = find_all("^(\\|.*\\| `core/.*\\.c` \\|)$", text);
    g_assert_cmpuint(g_strv_length(rows), >, 30);
    for (char **row = rows; *row; row++) {
        g_auto(GStrv) names = find_all("`([^`]+)`", *row);
        const guint last = g_strv_length(names) - 1;
        g_assert_cmpuint(last, >, 0);
        g_autofree char *code = read_file(names[last]);
        for (guint i = 0; i < last; i++) {
            g_autofree char *definition = g_strdup_printf("^(\\w.*[ *(])?%s\\)?\\(", names[i]);
            if (!g_regex_match_simple(definition, code, G_REGEX_MULTILINE, 0))
                g_test_fail_printf("%s does not define %s", names[last], names[i]);
        }
    }
}

/* An entry is one line: its names in bold, a colon, and a first sentence without markup. */
static void test_glossary(void)
{
    g_autofree char *text = read_file("data/docs/glossary.md");
    g_auto(GStrv) entries = find_all("^(- .*)$", text);
    g_assert_nonnull(*entries);
    for (char **entry = entries; *entry; entry++)
        if (!g_regex_match_simple("^- (\\*\\*[^*]+\\*\\*(, |(?=:)))+: [^*`\\[]+?\\.( |$)", *entry,
                                  0, 0))
            g_test_fail_printf("irregular entry: %s", *entry);

    g_auto(GStrv) names = find_all("\\*\\*([^*]+)\\*\\*[,:]", text);
    for (char **name = names; *name; name++)
        if (g_strv_contains((const char *const *)name + 1, *name))
            g_test_fail_printf("%s has two entries", *name);
}

/* Returns the number of files below `folder` that single out a machine. */
static int check_machine_files(const char *const *listed, const char *folder)
{
    g_autofree char *path = path_of(folder);
    g_autoptr(GDir) files = g_dir_open(path, 0, NULL);
    int count = 0;
    for (const char *file; files && (file = g_dir_read_name(files));) {
        g_autofree char *name = g_build_filename(folder, file, NULL);
        count += check_machine_files(listed, name);
        g_autofree char *code =
            g_regex_match_simple("\\.[ch]$", file, 0, 0) ? read_file(name) : g_strdup("");
        /* A new machine has no runs from before a correction. */
        if (!g_regex_match_simple("SPN_(TREE|FULL|PARITY)\\b|is_tree_committee", code, 0, 0) ||
            g_str_equal(name, "core/session/corrections.c"))
            continue;
        count++;
        if (!g_strv_contains(listed, name))
            g_test_fail_printf("the recipe for a machine does not name %s", name);
    }
    return count;
}

static void test_recipe_for_a_machine(void)
{
    g_autofree char *text = read_file("data/docs/architecture.md");
    g_auto(GStrv) recipe = find_all("(?s)^\\*\\*A machine\\.(.*?)^\\*\\*", text);
    g_assert_nonnull(*recipe);
    g_auto(GStrv) listed = find_all("`([^`]+)`", *recipe);
    int count = 0;
    for (const char *const *top = (const char *const[]){"app", "core", "ui", NULL}; *top; top++)
        count += check_machine_files((const char *const *)listed, *top);
    g_assert_cmpint(count, >, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/manual/paths-and-links-exist", test_paths_and_links);
    g_test_add_func("/manual/public-names-exist", test_public_names);
    g_test_add_func("/manual/the-index-names-real-functions", test_formula_index);
    g_test_add_func("/manual/the-recipe-for-a-machine-is-complete", test_recipe_for_a_machine);
    g_test_add_func("/manual/the-glossary-is-regular", test_glossary);
    return g_test_run();
}
