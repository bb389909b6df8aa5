/* How much memory the program may fill. */
#pragma once

/* In bytes: the computer's, or less in a container, in a batch job or under ulimit. */
double spn_memory_available(void);

/* The least memory limit on a control group and those above it, or INFINITY. `membership` is the
 * text of /proc/self/cgroup, and `mount` the folder that holds the groups. */
double spn_memory_group_limit(const char *membership, const char *mount);
