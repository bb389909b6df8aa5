/* Statistics over the runs that have finished a step. */
#pragma once

#include "core/experiment/results.h"

typedef enum {
    SPN_EPS_G,
    SPN_EPS_T,
    SPN_OVERLAP,
    SPN_SIGNED_OVERLAP,
    SPN_ACCEPTANCE,
    SPN_PASSES
} SpnQuantity;

typedef enum { SPN_ALL_RUNS, SPN_UNFROZEN_RUNS } SpnRunFilter;

/* NAN marks what too few runs leave undefined. */
typedef struct {
    int count;
    double mean;
    double error; /* the standard error of the mean */
    double variance;
} SpnSummary;

typedef struct {
    int finished;
    int frozen;
    int unsolved; /* Least Action samples that used up their passes */
} SpnCensus;

double spn_measurement_get(const SpnMeasurement *measurement, SpnQuantity quantity);

/* Whether this is a Least Action sample that used up its passes. */
bool spn_measurement_unsolved(const SpnMeasurement *measurement);

SpnSummary spn_results_summarise(const SpnResults *results, int step, SpnQuantity quantity,
                                 SpnRunFilter filter);

/* NAN if no run has a value. */
double spn_results_median(const SpnResults *results, int step, SpnQuantity quantity);

/* The value of each run, as doubles in rising order. */
GArray *spn_results_sorted(const SpnResults *results, int step, SpnQuantity quantity);

SpnCensus spn_results_census(const SpnResults *results, int step);

typedef enum {
    SPN_NOT_STUCK,
    SPN_STUCK_UNMOVING,   /* away from the teacher, hardly any move is accepted */
    SPN_STUCK_WITH_ERRORS /* more examples are wrong than the temperature explains */
} SpnStuck;

/* Whether, and why, the Metropolis runs of this step cannot be in equilibrium. */
SpnStuck spn_results_stuck(const SpnResults *results, const SpnExperiment *experiment, int step);

/* The same for one student. */
SpnStuck spn_measurement_stuck(const SpnMeasurement *measurement, const SpnExperiment *experiment,
                               double alpha);
