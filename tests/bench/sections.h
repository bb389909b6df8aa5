/* The sections that need no display. main.c names them. */
#pragma once

void bench_kernels(void);
void bench_sliders(void);
void bench_stuck(void);
void bench_thermalisation(void);
void bench_short_runs(void);
void bench_scale(void);
void bench_cancel(void);
void bench_threads(void);
void bench_theory(void);
void bench_learners(void);
