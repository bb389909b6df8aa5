#include "tests/bench/bench.h"

#include <stdio.h>

double bench_seconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double bench_thread_seconds(void)
{
    return bench_seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

double bench_wall_seconds(void)
{
    return bench_seconds_on(CLOCK_MONOTONIC);
}

void bench_table(const char *title, const char *columns)
{
    printf("\n## %s\n\n| %s |\n|---|", title, columns);
    for (const char *c = columns; *c; c++)
        if (*c == '|')
            printf("---|");
    printf("\n");
}
