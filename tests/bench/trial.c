#include "tests/bench/trial.h"

#include "core/learners/table.h"
#include "tests/bench/bench.h"

#include <math.h>
#include <stdio.h>

SpnChainSetup bench_case_setup(const BenchCase *which)
{
    return (SpnChainSetup){
        .task.machine = which->machine,
        .learner = &spn_metropolis_learner,
        .seed = 1,
        .capacity = (int)spn_machine_example_count(&which->machine, which->alpha),
    };
}

void bench_case_print(const BenchCase *which)
{
    static const char *const architectures[] = {"tree", "full", "parity"};
    const SpnMachine *machine = &which->machine;
    printf("| %s %s | %d | %d | %g | %g |", architectures[machine->architecture],
           machine->weights == SPN_BINARY ? "binary" : "spherical", machine->hidden_units,
           machine->inputs, which->alpha, which->temperature);
}

BenchTrial bench_trial(const BenchCase *which, int sweeps, int runs)
{
    const SpnChainSetup setup = bench_case_setup(which);
    return bench_trial_of(&setup, which->temperature, sweeps, runs);
}

BenchTrial bench_trial_of(const SpnChainSetup *first, double temperature, int sweeps, int runs)
{
    SpnChainSetup setup = *first;
    const SpnTraining training = {setup.capacity, sweeps, temperature, 0, .sweeps_done = NULL};
    BenchTrial trial = {0};
    const double start = bench_thread_seconds();
    for (setup.run = 0; setup.run < runs; setup.run++) {
        g_autoptr(SpnChain) chain = spn_chain_new(&setup, NULL);
        SpnMeasurement measurement;
        spn_chain_start(chain, SPN_START_RANDOM, 0);
        spn_chain_train(chain, &training, NULL, &measurement);
        trial.eps_g += measurement.eps_g / runs;
        trial.acceptance += measurement.acceptance / runs;
        trial.passes += measurement.passes / runs;
    }
    trial.seconds = (bench_thread_seconds() - start) / runs;
    return trial;
}
