/* A training is the work at one step of a run, that is, at one alpha and T. A probe is what a
 * learner calls during it to have its student measured. */
#pragma once

#include "core/sim/meter.h"
#include "core/sim/quantities.h"
#include "core/sim/trial.h"

/* A Langevin step counts as this many sweeps of a training, which is about the time that it takes.
 */
enum { SPN_SWEEPS_PER_LANGEVIN_STEP = 2 };

typedef struct {
    int examples; /* the first P of the run's stream; may be 0 */
    int sweeps;
    double temperature;
    double cool_from;        /* T at the start of thermalisation, if higher; NAN is automatic */
    atomic_int *sweeps_done; /* if not NULL, the sweeps are counted there as they pass */
    float *time_series;      /* if not NULL, receives eps_g and eps_t at each time point */
    float *landscape;        /* if not NULL, receives the measured free energy: see wang_landau.h */
    int step;                /* of the run; each has its own stream of moves for that measurement */
    SpnTrialObserver *observer; /* if not NULL, it is told of every proposal of a sweep */
    void *observer_data;
} SpnTraining;

typedef struct {
    const SpnMachine *machine;
    SpnMeter *meter;
    const SpnCancel *cancel;
    SpnMeasurement *measurement; /* eps_g and the overlaps are sums until the training ends */
    int samples;

    const SpnTraining *training;
    SpnMeter *series_meter; /* a meter of its own, so that a time series changes no other number */
    int clock, due;         /* the sweeps that have passed, and those of the next time point */
    int points;             /* of the time series that have been recorded */

    const int32_t *student;
    int32_t *earlier; /* room for a copy of the student's weights; NULL without replicas */
    bool has_earlier;
} SpnProbe;

/* The time points of a training's time series: ten to a decade of sweeps, and its end. */
int spn_time_series_points(int sweeps);
int spn_time_series_sweeps(int sweeps, int point);

/* Adds the present weights to the averages; `moved` unless they are those that the meter last saw.
 * Returns false if cancelled. */
bool spn_probe_sample(SpnProbe *probe, bool moved, int test_blocks);

/* Keeps the present weights as the student's earlier state, for q_self. A learner that samples
 * calls this halfway through a training. */
void spn_probe_keep_earlier(SpnProbe *probe);

/* Reports progress that is no physical time, and so leaves the clock alone. */
void spn_probe_report(const SpnProbe *probe, int sweeps);

/* Advances the clock, and reports that. Returns whether a time point is due, for spn_probe_note. */
bool spn_probe_pass(SpnProbe *probe, int sweeps);

/* Records the time points that are due. `errors` counts the wrong examples, or is NAN. */
void spn_probe_note(SpnProbe *probe, double errors);
