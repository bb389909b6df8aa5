#include "core/io/file.h"

#include "core/base/error.h"
#include "core/base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

/* Reports errno. */
static bool fail(GError **error, SpnError kind, const char *verb, const char *path)
{
    const char *cause = g_strerror(errno);
    g_autofree char *name = spn_error_line(path);
    g_set_error(error, SPN_ERROR, kind, "cannot %s %s: %s", verb, name, cause);
    return false;
}

/* A little more than `most` if there is that much. Sets errno if it returns NULL. */
static GBytes *read_all(const char *path, size_t expected, size_t most)
{
    FILE *file = g_fopen(path, "rbe");
    if (!file)
        return NULL;
    size_t length = 0, room = expected + 65536;
    char *data = g_malloc(room);
    while ((length += fread(data + length, 1, room - length, file)) == room && length <= most)
        data = g_realloc(data, room = MIN(2 * room, most + 1));
    const bool failed = ferror(file);
    fclose(file);
    g_autoptr(GBytes) bytes = g_bytes_new_take(data, length);
    return failed ? NULL : g_steal_pointer(&bytes);
}

GBytes *spn_file_read(const char *path, size_t most, GError **error)
{
    GStatBuf status;
    g_autofree char *name = spn_error_line(path);
    if (g_stat(path, &status) != 0 || g_access(path, R_OK) != 0) {
        fail(error, SPN_ERROR_INPUT, "read", path);
        return NULL;
    }
    if (!S_ISREG(status.st_mode) && !S_ISFIFO(status.st_mode)) {
        spn_refuse(error, "%s: this is a folder or device, not a file", name);
        return NULL;
    }
    const bool fits = (size_t)status.st_size <= most;
    g_autoptr(GBytes) contents = fits ? read_all(path, status.st_size, most) : NULL;
    if (fits && !contents)
        fail(error, SPN_ERROR_FAILED, "read", path);
    else if (!fits || g_bytes_get_size(contents) > most)
        spn_refuse(error, "%s: the file is larger than the limit of %zu MB", name, most / 1000000);
    else
        return g_steal_pointer(&contents);
    return NULL;
}

/* Where a chain of symbolic links ends, even if nothing is there yet. */
static char *follow_links(const char *path)
{
    enum { MAX_LINKS = 40 };
    char *end = g_strdup(path), *link;
    for (int i = 0; i < MAX_LINKS && (link = g_file_read_link(end, NULL)); i++) {
        g_autofree char *folder = g_path_get_dirname(end);
        g_free(end);
        end = g_path_is_absolute(link) ? g_strdup(link) : g_build_filename(folder, link, NULL);
        g_free(link);
    }
    return end;
}

/* The new contents of a file, in its folder, since a rename cannot leave its file system. */
typedef struct {
    char *folder;
    char *name; /* NULL while it has none */
    int descriptor;
} Temporary;

/* What a killed process left where files need a name. No write takes a day. */
static void remove_abandoned(const char *folder)
{
    enum { DAY = 24 * 60 * 60 };
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_pattern_match_simple(".spinodal-??????", name)
                                    ? g_build_filename(folder, name, NULL)
                                    : NULL;
        GStatBuf status;
        if (path && g_lstat(path, &status) == 0 && status.st_uid == geteuid() &&
            time(NULL) - status.st_mtime > DAY)
            g_unlink(path);
    }
}

/* Sets errno if it fails. */
static bool open_temporary(Temporary *temporary, const char *target)
{
    temporary->folder = g_path_get_dirname(target);
    temporary->descriptor = spn_system_open_unnamed(temporary->folder);
    if (temporary->descriptor >= 0)
        return true;
    remove_abandoned(temporary->folder);
    g_autofree char *name = g_build_filename(temporary->folder, ".spinodal-XXXXXX", NULL);
    temporary->descriptor = g_mkstemp_full(name, O_WRONLY | O_CLOEXEC, 0666);
    temporary->name = temporary->descriptor >= 0 ? g_steal_pointer(&name) : NULL;
    return temporary->name;
}

/* Gives it the name `prefix` and six random digits, in place of any that it has. */
static bool name_temporary(Temporary *temporary, const char *prefix)
{
    g_autofree char *name = NULL;
    do {
        g_free(name);
        name = g_strdup_printf("%s/%s%06x", temporary->folder, prefix, g_random_int() >> 8);
    } while (g_file_test(name, G_FILE_TEST_EXISTS));
    if (temporary->name ? g_rename(temporary->name, name) != 0
                        : !spn_system_name_file(temporary->descriptor, name))
        return false;
    g_free(temporary->name);
    temporary->name = g_steal_pointer(&name);
    return true;
}

static void remove_temporary(Temporary *temporary)
{
    if (temporary->descriptor >= 0)
        close(temporary->descriptor);
    if (temporary->name)
        g_unlink(temporary->name);
    g_free(temporary->name);
    g_free(temporary->folder);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Temporary, remove_temporary)

/* Sets errno unless the path is free, or holds something that we may write to. */
static bool inspect(const char *path, GStatBuf *status)
{
    if (g_stat(path, status) != 0) {
        status->st_mode = 0;
        return errno == ENOENT;
    }
    errno = EISDIR;
    return !S_ISDIR(status->st_mode) && g_access(path, W_OK) == 0;
}

static bool is_stream(const GStatBuf *status)
{
    return status->st_mode != 0 && !S_ISREG(status->st_mode);
}

bool spn_file_check_writable(const char *path, GError **error)
{
    GStatBuf status;
    if (!inspect(path, &status))
        return fail(error, SPN_ERROR_INPUT, "write", path);
    if (status.st_mode != 0) /* it can be written in place */
        return true;

    g_autofree char *target = follow_links(path);
    g_auto(Temporary) temporary = {.descriptor = -1};
    return open_temporary(&temporary, target) ||
           fail(error, errno == ENOSPC || errno == EDQUOT ? SPN_ERROR_FAILED : SPN_ERROR_INPUT,
                "write", path);
}

/* Sets errno if it fails. Some file systems report a full disk only at the sync or the close. */
static bool write_and_close(int descriptor, GBytes *contents, bool sync)
{
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!file)
        return false;

    size_t length;
    const void *data = g_bytes_get_data(contents, &length);
    bool written = (length == 0 || fwrite(data, length, 1, file) == 1) && fflush(file) == 0 &&
                   (!sync || fsync(descriptor) == 0);
    int cause = errno;
    if (fclose(file) != 0)
        return false;
    errno = cause;
    return written;
}

/* Whether a new file could take the old one's place with nothing lost. Not every file system has
 * permissions. */
static bool can_stand_in(int descriptor, const char *path, const GStatBuf *old)
{
    const bool owned = fchown(descriptor, old->st_uid, old->st_gid) == 0;
    fchmod(descriptor, old->st_mode & 0777);
    return spn_system_copy_attributes(path, descriptor) && owned && old->st_nlink == 1;
}

static bool write_in_place(const char *path, GBytes *contents, const GStatBuf *status)
{
    const bool plain = !is_stream(status);
    return write_and_close(g_open(path, O_WRONLY | O_CLOEXEC | (plain ? O_TRUNC : 0), 0), contents,
                           plain);
}

static SpnFileStamp stamp_of(const GStatBuf *status)
{
    const guint64 nanoseconds =
        (guint64)status->st_mtim.tv_sec * 1000000000 + status->st_mtim.tv_nsec;
    return S_ISREG(status->st_mode) ? (SpnFileStamp){status->st_ino, status->st_size, nanoseconds}
                                    : (SpnFileStamp){0};
}

SpnFileStamp spn_file_stamp(const char *path)
{
    GStatBuf status;
    return g_stat(path, &status) == 0 ? stamp_of(&status) : (SpnFileStamp){0};
}

bool spn_file_stamp_equal(SpnFileStamp a, SpnFileStamp b)
{
    return a.inode == b.inode && a.size == b.size && a.nanoseconds == b.nanoseconds;
}

static bool check_unchanged(const char *path, const SpnFileStamp *stamp, GError **error)
{
    if (spn_file_stamp_equal(*stamp, spn_file_stamp(path)))
        return true;
    g_autofree char *name = spn_error_line(path);
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_AGAIN,
                "cannot write %s: another program is writing it", name);
    return false;
}

/* The copy has a name in plain sight meanwhile: after a crash it is all that is whole. */
static bool write_over(const char *target, GBytes *contents, const GStatBuf *status,
                       Temporary *copy, GError **error)
{
    if (!name_temporary(copy, "spinodal-copy-"))
        return fail(error, SPN_ERROR_FAILED, "write", target);
    if (write_in_place(target, contents, status))
        return true;
    fail(error, SPN_ERROR_FAILED, "write", target);
    g_prefix_error(error, "the contents are safe in %s, but: ", copy->name);
    g_clear_pointer(&copy->name, g_free);
    return false;
}

/* g_file_set_contents would replace a link or a device by a plain file, and drop permissions. */
static bool replace(const char *path, GBytes *contents, const SpnFileStamp *stamp, GError **error)
{
    GStatBuf status;
    if (!inspect(path, &status))
        return fail(error, SPN_ERROR_FAILED, "write", path);
    const bool exists = status.st_mode != 0;
    g_autofree char *target = follow_links(path);
    g_auto(Temporary) temporary = {.descriptor = -1};
    if (is_stream(&status) || !open_temporary(&temporary, target)) {
        if (!exists || !(is_stream(&status) || errno == EACCES || errno == EROFS))
            return fail(error, SPN_ERROR_FAILED, "write", path);
        return check_unchanged(path, stamp, error) &&
               (write_in_place(path, contents, &status) ||
                fail(error, SPN_ERROR_FAILED, "write", path));
    }

    const bool renaming = !exists || can_stand_in(temporary.descriptor, target, &status);
    if (!write_and_close(fcntl(temporary.descriptor, F_DUPFD_CLOEXEC, 0), contents, true) ||
        !(temporary.name || name_temporary(&temporary, ".spinodal-")))
        return fail(error, SPN_ERROR_FAILED, "write", path);
    if (!check_unchanged(path, stamp, error))
        return false;
    if (renaming && g_rename(temporary.name, target) == 0) {
        g_clear_pointer(&temporary.name, g_free);
        return true;
    }
    return exists ? write_over(target, contents, &status, &temporary, error)
                  : fail(error, SPN_ERROR_FAILED, "write", path);
}

bool spn_file_replace(const char *path, GBytes *contents, SpnFileStamp *stamp, GError **error)
{
    if (!replace(path, contents, stamp, error))
        return false;
    *stamp = spn_file_stamp(path);
    return true;
}

bool spn_file_same(const char *a, const char *b)
{
    GStatBuf first, second;
    return g_stat(a, &first) == 0 && g_stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool spn_file_among(const char *path, char *const *paths)
{
    while (paths && *paths && !spn_file_same(path, *paths))
        paths++;
    return paths && *paths;
}
