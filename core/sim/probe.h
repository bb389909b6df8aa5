/* How a learner has its student measured during a stay. */
#pragma once

#include "core/sim/meter.h"
#include "core/sim/quantities.h"

typedef struct {
    const SpnMachine *machine;
    SpnMeter *meter;
    const SpnCancel *cancel;
    SpnMeasurement *measurement; /* eps_g and the overlaps are sums until the stay ends */
    int samples;
} SpnProbe;

/* Adds the present weights to the averages; `moved` unless they are those that the meter last saw.
 * Returns false if cancelled. */
bool spn_probe_sample(SpnProbe *probe, bool moved, int test_blocks);
