/* The limits that POSIX itself sets on a process, for both implementations of system.h. */
#pragma once

#include <glib.h>
#include <math.h>
#include <sys/resource.h>
#include <unistd.h>

enum { SPN_STACK_BYTES = 8 << 20 };

static inline double spn_process_limit(int resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY
               ? (double)limit.rlim_cur
               : INFINITY;
}

/* ulimit -v and -d. */
static inline double spn_address_limit(void)
{
    return fmin(spn_process_limit(RLIMIT_AS), spn_process_limit(RLIMIT_DATA));
}

static inline double spn_physical_memory(void)
{
    return (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
}

/* Their stacks may take a quarter of the address space. */
static inline int spn_threads_within_limit(int wanted)
{
    return (int)CLAMP(spn_address_limit() / 4 / SPN_STACK_BYTES, 1, wanted);
}
