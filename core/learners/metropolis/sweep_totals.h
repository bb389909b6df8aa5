/* Sums over some Metropolis sweeps. */
#pragma once

#include "core/sim/probe.h"

typedef struct {
    int64_t slot; /* the time, in slots: see metropolis.h */
    int64_t accepted;
    double energy;   /* summed over the ends of the sweeps */
    SpnProbe *probe; /* whose clock they advance; may be NULL */
} SpnSweepTotals;

static inline void spn_sweep_totals_add(SpnSweepTotals *totals, int sweeps, int energy)
{
    totals->energy += (double)sweeps * energy;
    if (totals->probe && spn_probe_pass(totals->probe, sweeps))
        spn_probe_note(totals->probe, energy);
}
