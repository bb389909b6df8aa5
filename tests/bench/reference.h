/* Plain scalar Metropolis: the yardstick for the kernels. */
#pragma once

#include "core/model/machine.h"

/* CPU seconds for each proposal, from a random start, without the set-up. */
double bench_reference_seconds(const SpnMachine *machine, int examples, double temperature,
                               int sweeps);
