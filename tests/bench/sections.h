/* The sections that need no display. main.c names them. */
#pragma once

void bench_kernels(void);
