/* A stay, and how a learner has its student measured during it. */
#pragma once

#include "core/sim/meter.h"
#include "core/sim/quantities.h"

typedef struct {
    int examples; /* the first P of the run's stream; may be 0 */
    int sweeps;
    double temperature;
    double cool_from;        /* where the discarded sweeps start, if above T; NAN is automatic */
    atomic_int *sweeps_done; /* if not NULL, the sweeps are counted there as they pass */
    float *time_series;      /* if not NULL, receives eps_g and eps_t for each moment; or NAN */
    float *landscape;        /* if not NULL, receives the measured free energy: see wang_landau.h */
    int step;                /* of the run; each has its own stream of moves for that measurement */
} SpnTraining;

typedef struct {
    const SpnMachine *machine;
    SpnMeter *meter;
    const SpnCancel *cancel;
    SpnMeasurement *measurement; /* eps_g and the overlaps are sums until the stay ends */
    int samples;

    const SpnTraining *training;
    SpnMeter *onlooker; /* for the time_series, which so leaves every other number alone */
    int clock, due;     /* the sweeps that have passed, and those of the next moment */
    int moments;        /* that have been noted */
} SpnProbe;

/* The moments of a stay's time_series: ten to a decade of sweeps, and its end. */
int spn_time_series_points(int sweeps);
int spn_time_series_sweeps(int sweeps, int moment);

/* Adds the present weights to the averages; `moved` unless they are those that the meter last saw.
 * Returns false if cancelled. */
bool spn_probe_sample(SpnProbe *probe, bool moved, int test_blocks);

/* Lets sweeps pass. Returns whether a moment of the time_series is due, for spn_probe_note. */
bool spn_probe_pass(SpnProbe *probe, int sweeps);

/* Notes the present weights, which get so many examples wrong or NAN, for the moments that are due.
 */
void spn_probe_note(SpnProbe *probe, double errors);
