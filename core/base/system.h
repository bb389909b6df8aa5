/* What this computer grants the program. system_linux.c knows of containers, batch jobs and
 * affinity; system_posix.c asks only what POSIX offers. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Called first in main. Gives every thread, also a library's, a stack of the usual size whatever
 * ulimit -s says, where the system can do that. */
void spn_system_init(void);

/* In bytes: the computer's memory, or less in a container, in a batch job or under ulimit. */
double spn_system_memory(void);

/* The computer's processors, or fewer under an affinity or a container's quota. */
int spn_system_processors(void);

/* Called before threads are started. Returns how many a limit on the address space has room for. */
int spn_system_prepare_threads(int wanted);

/* Lets the calling thread give way to the others, where the system can do that. */
void spn_system_defer_thread(void);

/* Has the allocator keep what a frame frees for the next. Asking the system for it again takes a
 * lock that a deferred thread may hold, while it waits long for a processor. */
void spn_system_keep_freed_memory(void);

/* Asks for large pages, where the system has them. They spare faults, and misses in reading at
 * random. */
void spn_system_prefer_large_pages(void *memory, size_t bytes);

/* A new file in `folder` that has no name, and so vanishes with the process; or -1 where the system
 * or the file system has no such files. spn_system_name_file gives it one, which must be free. */
int spn_system_open_unnamed(const char *folder);
bool spn_system_name_file(int descriptor, const char *path);

/* Gives an open file the access control list and the other extended attributes of `model`. Returns
 * false if any is known to differ. */
bool spn_system_copy_attributes(const char *model, int descriptor);

/* Linux only. The least memory limit on a control group and those above it, or INFINITY.
 * `membership` is the text of /proc/self/cgroup, and `mount` the folder that holds the groups. */
double spn_memory_group_limit(const char *membership, const char *mount);

/* Likewise the least quota of processor time, in processors. */
double spn_processor_group_limit(const char *membership, const char *mount);
