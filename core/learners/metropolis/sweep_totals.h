/* The time_series of some sweeps. */
#pragma once

#include "core/sim/probe.h"

typedef struct {
    int64_t slot; /* where they stand */
    int64_t accepted;
    double energy;   /* summed over the ends of the sweeps */
    SpnProbe *probe; /* which follows their time; may be NULL */
} SpnTally;

static inline void spn_tally_end_sweeps(SpnTally *tally, int sweeps, int energy)
{
    tally->energy += (double)sweeps * energy;
    if (tally->probe && spn_probe_pass(tally->probe, sweeps))
        spn_probe_note(tally->probe, energy);
}
