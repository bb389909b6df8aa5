/* What the sections of the benchmark share. They print Markdown tables. */
#pragma once

#include <time.h>

/* Seconds since an arbitrary origin. */
double bench_seconds_on(clockid_t clock);
double bench_thread_seconds(void);
double bench_wall_seconds(void);

/* Prints a section's title and the head of its table. `columns` is "name | name | ...". */
void bench_table(const char *title, const char *columns);
