#include "core/base/error.h"
#include "core/base/system.h"
#include "core/io/file.h"
#include "tests/core/experiment/samples.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utime.h>

/* Runs a test in an empty folder. GLib's own isolation of folders leaks, which fails under ASan. */
static void in_folder(const void *test)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_assert_cmpint(g_chdir(folder), ==, 0);
    (*(const GTestFunc *)test)();

    g_autoptr(GDir) entries = g_dir_open(".", 0, NULL);
    for (const char *name; (name = g_dir_read_name(entries));)
        g_unlink(name);
    g_assert_cmpint(g_rmdir(folder), ==, 0);
}

#define ADD(path, test) g_test_add_data_func(path, &(GTestFunc){test}, in_folder)

static bool replace(const char *path, const char *text, GError **error)
{
    g_autoptr(GBytes) contents = g_bytes_new(text, strlen(text));
    SpnFileStamp stamp = spn_file_stamp(path);
    return spn_file_replace(path, contents, &stamp, error);
}

static void assert_holds(const char *path, const char *text)
{
    g_autoptr(GBytes) contents = spn_file_read(path, SPN_MAX_FILE_BYTES, NULL);
    g_assert_cmpmem(g_bytes_get_data(contents, NULL), g_bytes_get_size(contents), text,
                    strlen(text));
}

static int count_files(void)
{
    g_autoptr(GDir) folder = g_dir_open(".", 0, NULL);
    int count = 0;
    while (g_dir_read_name(folder))
        count++;
    return count;
}

static void test_links_and_permissions(void)
{
    g_assert_cmpint(symlink("target", "link"), ==, 0);
    g_assert_true(spn_file_check_writable("link", NULL));
    g_assert_true(replace("link", "first", NULL));
    g_assert_cmpint(g_chmod("target", 0640), ==, 0);
    g_assert_true(replace("link", "second", NULL));

    GStatBuf status;
    g_assert_cmpint(g_stat("target", &status), ==, 0);
    g_assert_cmpint(status.st_mode & 0777, ==, 0640);
    g_assert_true(g_file_test("link", G_FILE_TEST_IS_SYMLINK) && spn_file_same("link", "target"));
    assert_holds("target", "second");
    g_assert_cmpint(count_files(), ==, 2);
}

/* A limit on the size of files stands in for the full disk. */
static void test_full_disk(void)
{
    g_assert_true(replace("kept", "old", NULL));

    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){5, before.rlim_max});
    g_autoptr(GError) error = NULL;
    bool replaced = replace("kept", "more than there is room for", &error);
    setrlimit(RLIMIT_FSIZE, &before);

    g_assert_false(replaced);
    g_assert_error(error, SPN_ERROR, SPN_ERROR_FAILED);
    assert_holds("kept", "old");
    g_assert_cmpint(count_files(), ==, 1);
}

static void test_changed_meanwhile(void)
{
    g_autoptr(GBytes) ours = g_bytes_new("ours", 4);
    SpnFileStamp stamp = spn_file_stamp("shared");
    g_assert_true(spn_file_replace("shared", ours, &stamp, NULL));
    g_assert_true(spn_file_replace("shared", ours, &stamp, NULL));
    g_assert_true(replace("shared", "theirs", NULL));
    g_autoptr(GError) error = NULL;
    g_assert_false(spn_file_replace("shared", ours, &stamp, &error));
    g_assert_error(error, G_FILE_ERROR, G_FILE_ERROR_AGAIN);
    assert_holds("shared", "theirs");
    g_assert_cmpint(count_files(), ==, 1);
}

/* SIGXFSZ kills the writer half way through. Where files need a name, a day must pass. */
static void test_killed_writer(void)
{
    g_assert_true(replace("kept", "old", NULL));
    const pid_t writer = fork();
    if (writer == 0) {
        signal(SIGXFSZ, SIG_DFL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){5, 5});
        _exit(replace("kept", "more than there is room for", NULL));
    }
    int status;
    waitpid(writer, &status, 0);
    g_assert_true(WIFSIGNALED(status));
    assert_holds("kept", "old");

    const int unnamed = spn_system_open_unnamed(".");
    if (unnamed >= 0) {
        close(unnamed);
    } else {
        g_assert_true(replace("kept", "new", NULL));
        g_assert_cmpint(count_files(), ==, 2);
        g_autoptr(GDir) folder = g_dir_open(".", 0, NULL);
        for (const char *name; (name = g_dir_read_name(folder));)
            g_utime(name, &(struct utimbuf){0});
        g_assert_true(replace("kept", "newer", NULL));
    }
    g_assert_cmpint(count_files(), ==, 1);
}

static void test_refusals(void)
{
    GError *error = NULL;
    g_assert_cmpint(symlink("circle", "circle"), ==, 0);
    static const char *const paths[] = {".", "missing/file", "circle"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_assert_false(spn_file_check_writable(paths[i], &error));
        assert_refusal(&error, paths[i]);
        g_assert_false(replace(paths[i], "text", NULL));
        g_assert_null(spn_file_read(paths[i], SPN_MAX_FILE_BYTES, &error));
        assert_refusal(&error, paths[i]);
    }

    g_assert_true(replace("huge", "", NULL));
    g_assert_cmpint(truncate("huge", SPN_MAX_FILE_BYTES + 1), ==, 0);
    g_assert_null(spn_file_read("huge", SPN_MAX_FILE_BYTES, &error));
    assert_refusal(&error, "larger than the limit");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD("/file/links-and-permissions-are-kept", test_links_and_permissions);
    ADD("/file/a-full-disk-leaves-the-old-file-whole", test_full_disk);
    ADD("/file/unusable-paths-are-refused", test_refusals);
    ADD("/file/another-programs-write-is-noticed", test_changed_meanwhile);
    ADD("/file/a-killed-writer-leaves-nothing-behind", test_killed_writer);
    return g_test_run();
}
