#include "ui/document/recovery_folder.h"

#include "core/base/error.h"
#include "ui/document/overwrite.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define PREFIX "unsaved-"

struct SpnRecoveryFolder {
    char *parent;
    char *path; /* NULL until it is made */
    int lock;
    bool erased;
    GMutex writing;
};

SpnRecoveryFolder *spn_recovery_folder_new(const char *parent)
{
    SpnRecoveryFolder *folder = g_new0(SpnRecoveryFolder, 1);
    folder->parent = g_strdup(parent);
    folder->lock = -1;
    return folder;
}

/* Over NFS, only the lock of a regular file that is open for writing reaches other computers. */
static bool lock(SpnRecoveryFolder *folder, const char *path)
{
    g_autofree char *file = g_build_filename(path, "lock", NULL);
    folder->lock = g_open(file, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    return folder->lock >= 0 && flock(folder->lock, LOCK_EX | LOCK_NB) == 0;
}

static void unlock(SpnRecoveryFolder *folder)
{
    if (folder->lock >= 0)
        close(folder->lock);
    folder->lock = -1;
}

void spn_recovery_folder_free(SpnRecoveryFolder *folder)
{
    unlock(folder);
    g_mutex_clear(&folder->writing);
    g_free(folder->parent);
    g_free(folder->path);
    g_free(folder);
}

/* It gets the name that other windows look for only once it is locked. Without locks, as on some
 * network file systems, the copies are still worth having. */
static bool make(SpnRecoveryFolder *folder, GError **error)
{
    if (folder->path && g_file_test(folder->path, G_FILE_TEST_IS_DIR))
        return true;
    unlock(folder);
    g_autofree char *hidden = g_build_filename(folder->parent, ".XXXXXX", NULL);
    if (g_mkdir_with_parents(folder->parent, 0700) == 0 && g_mkdtemp(hidden)) {
        lock(folder, hidden);
        g_free(folder->path);
        folder->path = g_strconcat(folder->parent, "/" PREFIX, strrchr(hidden, '.') + 1, NULL);
        if (g_rename(hidden, folder->path) == 0)
            return true;
    }
    const char *cause = g_strerror(errno);
    g_autofree char *name = spn_error_line(folder->parent);
    g_set_error(error, SPN_ERROR, SPN_ERROR_FAILED, "cannot write in %s: %s", name, cause);
    g_clear_pointer(&folder->path, g_free);
    return false;
}

static char *path_of(const SpnRecoveryFolder *folder, SpnRecoveryCopy copy)
{
    return copy.lesson ? g_strdup_printf("%s/lesson.json", folder->path)
                       : g_strdup_printf("%s/curves-%09d.json", folder->path, copy.number);
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static GPtrArray *list(const char *path, const char *pattern)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) entries = path ? g_dir_open(path, 0, NULL) : NULL;
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        if (g_pattern_match_simple(pattern, name))
            g_ptr_array_add(paths, g_strconcat(path, "/", name, NULL));
    g_ptr_array_sort(paths, compare_paths);
    return paths;
}

GPtrArray *spn_recovery_folder_list(const SpnRecoveryFolder *folder)
{
    return list(folder->path, "*.json");
}

bool spn_recovery_folder_write(SpnRecoveryFolder *folder, const GArray *copies, GError **error)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) alone = g_mutex_locker_new(&folder->writing);
    if (folder->erased)
        return true;
    if (copies->len > 0 && !make(folder, error))
        return false;
    g_autoptr(GPtrArray) needless = spn_recovery_folder_list(folder);
    bool written = true;
    for (guint i = 0; i < copies->len; i++) {
        const SpnRecoveryCopy copy = g_array_index(copies, SpnRecoveryCopy, i);
        g_autofree char *path = path_of(folder, copy);
        g_autoptr(SpnTarget) target = spn_target_new(path, SPN_PROTECT_NOTHING);
        written &= spn_overwrite_save(
            target, &(SpnContents){.session = copy.session, .lesson = copy.lesson},
            written ? error : NULL);
        guint index;
        if (g_ptr_array_find_with_equal_func(needless, path, g_str_equal, &index))
            g_ptr_array_remove_index(needless, index);
    }
    for (guint i = 0; i < needless->len; i++)
        g_unlink(needless->pdata[i]);
    return written;
}

bool spn_recovery_folder_adopt(SpnRecoveryFolder *folder, const char *path, SpnRecoveryCopy copy)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) alone = g_mutex_locker_new(&folder->writing);
    g_autofree char *own = make(folder, NULL) ? path_of(folder, copy) : NULL;
    return own && g_rename(path, own) == 0;
}

/* NFS keeps a removed file for as long as it is open, so the lock goes before its file. */
void spn_recovery_folder_erase(SpnRecoveryFolder *folder)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) alone = g_mutex_locker_new(&folder->writing);
    g_autoptr(GPtrArray) copies = spn_recovery_folder_list(folder);
    for (guint i = 0; i < copies->len; i++)
        g_unlink(copies->pdata[i]);
    unlock(folder);
    g_autoptr(GPtrArray) rest = list(folder->path, "*");
    for (guint i = 0; i < rest->len; i++)
        g_unlink(rest->pdata[i]);
    if (folder->path)
        g_rmdir(folder->path);
    folder->erased = true;
}

SpnRecoveryFolder *spn_recovery_folder_find_lost(const char *parent)
{
    g_autoptr(GPtrArray) paths = list(parent, PREFIX "*");
    for (guint i = 0; i < paths->len; i++) {
        SpnRecoveryFolder *folder = spn_recovery_folder_new(parent);
        folder->path = g_strdup(paths->pdata[i]);
        if (lock(folder, folder->path)) {
            g_autoptr(GPtrArray) copies = spn_recovery_folder_list(folder);
            if (copies->len > 0)
                return folder;
            spn_recovery_folder_erase(folder);
        }
        spn_recovery_folder_free(folder);
    }
    return NULL;
}
