/* The course of some sweeps. */
#pragma once

#include <stdatomic.h>
#include <stdint.h>

typedef struct {
    int64_t slot; /* where they stand */
    int64_t accepted;
    double energy;           /* summed over the ends of the sweeps */
    atomic_int *sweeps_done; /* for another thread to watch; may be NULL */
} SpnTally;

static inline void spn_tally_end_sweeps(SpnTally *tally, int sweeps, int energy)
{
    tally->energy += (double)sweeps * energy;
    if (tally->sweeps_done)
        atomic_fetch_add_explicit(tally->sweeps_done, sweeps, memory_order_relaxed);
}
