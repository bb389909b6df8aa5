#include "core/base/memory.h"

#include <glib.h>
#include <math.h>
#include <string.h>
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

static double process_limit(int resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 ? (double)limit.rlim_cur : INFINITY;
}

double spn_memory_available(void)
{
    double least = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    least = fmin(least, fmin(process_limit(RLIMIT_AS), process_limit(RLIMIT_DATA)));
    g_autofree char *membership = NULL;
    if (g_file_get_contents("/proc/self/cgroup", &membership, NULL, NULL))
        least = fmin(least, spn_memory_group_limit(membership, "/sys/fs/cgroup"));
    return least;
}
