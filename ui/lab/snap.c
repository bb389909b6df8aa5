#include "ui/lab/snap.h"

#include <math.h>

/* The hidden units that split the inputs among them. */
static int sharers(const SpnMachine *machine)
{
    const bool shared =
        machine->architecture != SPN_FULL && machine->hidden_units != SPN_K_INFINITE;
    return shared ? machine->hidden_units : 1;
}

int spn_snap_inputs(const SpnMachine *machine, double inputs)
{
    const int units = sharers(machine);
    const int stride = machine->weights == SPN_BINARY ? 2 : 1;
    int fan_in = 1 + stride * (int)fmax(0, round((inputs / units - 1) / stride));
    if (fan_in * units > SPN_MAX_N)
        fan_in -= stride;
    return fan_in * units;
}

static bool theory_applies(const SpnExperiment *experiment)
{
    const SpnTheoryQuery query = spn_experiment_theory_query(experiment);
    return spn_theory_applies(&query, NULL);
}

SpnExperiment spn_snap(const SpnExperiment *wish)
{
    SpnExperiment experiment = *wish;
    SpnMachine *machine = &experiment.machine;
    if (machine->architecture == SPN_PARITY && machine->hidden_units == SPN_K_INFINITE)
        machine->hidden_units = 2;
    if (machine->hidden_units > SPN_MAX_SIMULATED_K)
        experiment.runs = 0;
    if (machine->weights == SPN_BINARY)
        experiment.algorithm = SPN_METROPOLIS;

    /* A committee needs a majority; only the large-K formulas do without. */
    const bool tied = machine->architecture != SPN_PARITY && machine->hidden_units % 2 == 0;
    if (tied && (experiment.runs > 0 || !theory_applies(&experiment)))
        machine->hidden_units++;
    if (!theory_applies(&experiment))
        experiment.approximation = SPN_AUTO;
    machine->inputs = spn_snap_inputs(machine, machine->inputs);
    return experiment;
}
