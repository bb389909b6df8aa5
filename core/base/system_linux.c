#define _GNU_SOURCE /* for the affinity */
#include "core/base/system.h"

#include "core/base/limits.h"

#include <glib.h>
#include <malloc.h>
#include <math.h>
#include <sched.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

/* A group without a limit has no such file, or "max" in it. */
static double read_limit(const char *folder, const char *group, const char *name)
{
    g_autofree char *path = g_build_filename(folder, group, name, NULL), *text = NULL;
    double bytes = g_file_get_contents(path, &text, NULL, NULL) ? g_ascii_strtod(text, NULL) : 0;
    return bytes > 0 ? bytes : INFINITY;
}

/* Cuts `group` back to the root as it goes. */
static double least_limit_above(const char *folder, char *group, const char *name)
{
    double least = read_limit(folder, group, name);
    for (char *slash; (slash = strrchr(group, '/'));) {
        *slash = '\0';
        least = fmin(least, read_limit(folder, group, name));
    }
    return least;
}

/* Lines read ID:CONTROLLERS:GROUP. Version 2 names no controller; version 1 has a tree for each. */
double spn_memory_group_limit(const char *membership, const char *mount)
{
    g_autofree char *own_tree = g_build_filename(mount, "memory", NULL);
    g_auto(GStrv) lines = g_strsplit(membership, "\n", -1);
    double least = INFINITY;
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, ":", 3);
        if (g_strv_length(fields) < 3)
            continue;
        if (*fields[1] == '\0')
            least = fmin(least, least_limit_above(mount, fields[2], "memory.max"));
        else if (g_str_equal(fields[1], "memory"))
            least = fmin(least, least_limit_above(own_tree, fields[2], "memory.limit_in_bytes"));
    }
    return least;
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
    double least =
        fmin(spn_physical_memory(), fmax(spn_address_limit() - mapped_bytes() - reserve, 0));
    g_autofree char *membership = NULL;
    if (g_file_get_contents("/proc/self/cgroup", &membership, NULL, NULL))
        least = fmin(least, spn_memory_group_limit(membership, "/sys/fs/cgroup"));
    return least;
}

/* GLib heeds the affinity only from 2.80 on. */
int spn_system_processors(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                               : (int)g_get_num_processors();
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
