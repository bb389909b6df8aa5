/* Timed runs of the chain at one alpha. */
#pragma once

#include "core/sim/chain.h"

typedef struct {
    SpnMachine machine;
    double alpha, temperature;
} BenchCase;

typedef struct {
    double seconds; /* CPU time of a run, with set-up and measuring */
    double eps_g, passes, acceptance;
} BenchTrial;

#define BENCH_CASE_COLUMNS "machine | K | N | α | T"

SpnChainSetup bench_case_setup(const BenchCase *which);

/* Starts a row of a table with BENCH_CASE_COLUMNS. */
void bench_case_print(const BenchCase *which);

/* Means over the runs, each from a random start and without cooling or Langevin dynamics. */
BenchTrial bench_trial(const BenchCase *which, int sweeps, int runs);
BenchTrial bench_trial_of(const SpnChainSetup *first, double temperature, int sweeps, int runs);
