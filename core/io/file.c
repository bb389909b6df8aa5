#include "core/io/file.h"

#include "core/base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <unistd.h>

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

/* Beside `target`, since a rename cannot leave its file system. Sets *name even if it fails. */
static int open_temporary(const char *target, char **name)
{
    g_autofree char *folder = g_path_get_dirname(target);
    *name = g_build_filename(folder, ".spinodal-XXXXXX", NULL);
    return g_mkstemp_full(*name, O_WRONLY | O_CLOEXEC, 0666);
}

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
    g_autofree char *temporary = NULL;
    int descriptor = open_temporary(target, &temporary);
    if (descriptor < 0)
        return fail(error, errno == ENOSPC || errno == EDQUOT ? SPN_ERROR_FAILED : SPN_ERROR_INPUT,
                    "write", path);
    close(descriptor);
    g_unlink(temporary);
    return true;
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
static bool can_stand_in(int descriptor, const GStatBuf *old)
{
    const bool owned = fchown(descriptor, old->st_uid, old->st_gid) == 0;
    fchmod(descriptor, old->st_mode & 0777);
    return owned && old->st_nlink == 1;
}

static bool write_in_place(const char *path, GBytes *contents, const GStatBuf *status)
{
    const bool plain = !is_stream(status);
    return write_and_close(g_open(path, O_WRONLY | O_CLOEXEC | (plain ? O_TRUNC : 0), 0), contents,
                           plain);
}

/* g_file_set_contents would replace a link or a device by a plain file, and drop permissions. */
bool spn_file_replace(const char *path, GBytes *contents, GError **error)
{
    GStatBuf status;
    if (!inspect(path, &status))
        return fail(error, SPN_ERROR_FAILED, "write", path);
    g_autofree char *target = follow_links(path), *temporary = NULL;
    const int descriptor = is_stream(&status) ? -1 : open_temporary(target, &temporary);
    const bool exists = status.st_mode != 0;
    if (descriptor < 0)
        return (exists && (is_stream(&status) || errno == EACCES || errno == EROFS) &&
                write_in_place(path, contents, &status)) ||
               fail(error, SPN_ERROR_FAILED, "write", path);

    const bool renaming = !exists || can_stand_in(descriptor, &status);
    const bool safe = write_and_close(descriptor, contents, true);
    if (safe && renaming && g_rename(temporary, target) == 0)
        return true;
    const bool written = safe && exists && write_in_place(target, contents, &status);
    if (!written)
        fail(error, SPN_ERROR_FAILED, "write", path);
    if (written || !safe)
        g_unlink(temporary);
    else
        g_prefix_error(error, "the contents are safe in %s, but: ", temporary);
    return written;
}

bool spn_file_same(const char *a, const char *b)
{
    GStatBuf first, second;
    return g_stat(a, &first) == 0 && g_stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}
