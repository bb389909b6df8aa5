#define _GNU_SOURCE /* for the affinity, the default stack and O_TMPFILE */
#include "core/base/system.h"

#include "core/base/limits.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <malloc.h>
#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/xattr.h>
#include <unistd.h>

void spn_system_init(void)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, SPN_STACK_BYTES);
    pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
}

/* The number that is word `index` of a group's file. A group without a limit has no such file, or
 * "max" or -1 in it, and gives NAN. */
static double read_number(const char *folder, const char *name, guint index)
{
    g_autofree char *path = g_build_filename(folder, name, NULL), *text = NULL;
    g_auto(GStrv) words =
        g_strsplit(g_file_get_contents(path, &text, NULL, NULL) ? text : "", " ", -1);
    const double number = index < g_strv_length(words) ? g_ascii_strtod(words[index], NULL) : 0;
    return number > 0 ? number : NAN;
}

/* The limit of the one group in `folder`, by the files of either version; or NAN. */
typedef double (*LimitReader)(const char *folder);

static double read_memory(const char *folder)
{
    return fmin(read_number(folder, "memory.max", 0),
                read_number(folder, "memory.limit_in_bytes", 0));
}

/* A quota is so many microseconds of processor time in each period. */
static double read_processors(const char *folder)
{
    return fmin(read_number(folder, "cpu.max", 0) / read_number(folder, "cpu.max", 1),
                read_number(folder, "cpu.cfs_quota_us", 0) /
                    read_number(folder, "cpu.cfs_period_us", 0));
}

/* Cuts `group` back to the root as it goes. */
static double least_limit_above(const char *tree, char *group, LimitReader read_limit)
{
    for (double least = INFINITY;;) {
        g_autofree char *folder = g_build_filename(tree, group, NULL);
        least = fmin(least, read_limit(folder));
        char *slash = strrchr(group, '/');
        if (!slash)
            return least;
        *slash = '\0';
    }
}

/* Lines read ID:CONTROLLERS:GROUP. Version 2 names no controller; version 1 has a tree for each. */
static double group_limit(const char *membership, const char *mount, const char *controller,
                          LimitReader read_limit)
{
    g_autofree char *own_tree = g_build_filename(mount, controller, NULL);
    g_auto(GStrv) lines = g_strsplit(membership, "\n", -1);
    double least = INFINITY;
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, ":", 3);
        if (g_strv_length(fields) < 3)
            continue;
        g_auto(GStrv) controllers = g_strsplit(fields[1], ",", -1);
        if (!controllers[0])
            least = fmin(least, least_limit_above(mount, fields[2], read_limit));
        else if (g_strv_contains((const char *const *)controllers, controller))
            least = fmin(least, least_limit_above(own_tree, fields[2], read_limit));
    }
    return least;
}

double spn_memory_group_limit(const char *membership, const char *mount)
{
    return group_limit(membership, mount, "memory", read_memory);
}

double spn_processor_group_limit(const char *membership, const char *mount)
{
    return group_limit(membership, mount, "cpu", read_processors);
}

static double own_limit(double (*limit)(const char *membership, const char *mount))
{
    g_autofree char *membership = NULL;
    return g_file_get_contents("/proc/self/cgroup", &membership, NULL, NULL)
               ? limit(membership, "/sys/fs/cgroup")
               : INFINITY;
}

static double mapped_bytes(void)
{
    g_autofree char *pages = NULL;
    return g_file_get_contents("/proc/self/statm", &pages, NULL, NULL)
               ? g_ascii_strtod(pages, NULL) * (double)sysconf(_SC_PAGESIZE)
               : 0;
}

double spn_system_memory(void)
{
    const double reserve = 20e6; /* for the results, the theory and the output */
    return fmin(fmin(spn_physical_memory(), own_limit(spn_memory_group_limit)),
                fmax(spn_address_limit() - mapped_bytes() - reserve, 0));
}

/* GLib heeds the affinity only from 2.80 on. */
int spn_system_processors(void)
{
    cpu_set_t allowed;
    const int count = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                          ? CPU_COUNT(&allowed)
                          : (int)g_get_num_processors();
    return (int)fmin(count, ceil(own_limit(spn_processor_group_limit)));
}

int spn_system_prepare_threads(int wanted)
{
#ifdef M_ARENA_MAX
    if (isfinite(spn_address_limit())) /* glibc would map 64 MB for each thread */
        mallopt(M_ARENA_MAX, 1);
#endif
    return spn_threads_within_limit(wanted);
}

/* Here a priority belongs to the calling thread alone. */
void spn_system_defer_thread(void)
{
    setpriority(PRIO_PROCESS, 0, MIN(getpriority(PRIO_PROCESS, 0) + 10, 19));
}

void spn_system_keep_freed_memory(void)
{
#ifdef M_TRIM_THRESHOLD
    if (isinf(spn_address_limit())) {
        mallopt(M_TRIM_THRESHOLD, 128 << 20);
        mallopt(M_MMAP_THRESHOLD, 32 << 20);
    }
#endif
}

void spn_system_prefer_large_pages(void *memory, size_t bytes)
{
    const size_t before = (uintptr_t)memory % sysconf(_SC_PAGESIZE);
    madvise((char *)memory - before, before + bytes, MADV_HUGEPAGE);
}

/* Only a privileged process can link a descriptor itself, so this goes by way of /proc. */
static char *path_of(int descriptor)
{
    return g_strdup_printf("/proc/self/fd/%d", descriptor);
}

int spn_system_open_unnamed(const char *folder)
{
    return access("/proc/self/fd", X_OK) == 0 ? open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666)
                                              : -1;
}

bool spn_system_name_file(int descriptor, const char *path)
{
    g_autofree char *own = path_of(descriptor);
    return linkat(AT_FDCWD, own, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

bool spn_system_copy_attributes(const char *model, int descriptor)
{
    enum { MOST_BYTES = 65536 }; /* the kernel's limit, for the names and for each value */
    g_autofree char *names = g_malloc(MOST_BYTES), *value = g_malloc(MOST_BYTES);
    const ssize_t length = listxattr(model, names, MOST_BYTES);
    if (length < 0)
        return errno == ENOTSUP;

    /* A new file has the default list of its folder, which the model may lack. */
    fremovexattr(descriptor, "system.posix_acl_access");
    for (const char *name = names; name < names + length; name += strlen(name) + 1) {
        const ssize_t size = getxattr(model, name, value, MOST_BYTES);
        if (size < 0 || fsetxattr(descriptor, name, value, size, 0) != 0)
            return false;
    }
    return true;
}
