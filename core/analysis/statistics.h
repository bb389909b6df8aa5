/* Statistics over the runs that have finished a step. */
#pragma once

#include "core/experiment/run/results.h"

typedef enum {
    SPN_EPS_G,
    SPN_EPS_T,
    SPN_OVERLAP,
    SPN_SIGNED_OVERLAP,
    SPN_ACCEPTANCE,
    SPN_PASSES,
    SPN_DRIFT,
    SPN_LOCKED_UNITS
} SpnQuantity;

typedef enum {
    SPN_ALL_RUNS,
    SPN_UNFROZEN_RUNS, /* R is at most 0.9 */
    SPN_UNLOCKED_RUNS, /* no binary unit has locked onto the teacher's */
    SPN_SOLVED_RUNS,   /* Least Action did not use up its passes */
} SpnRunFilter;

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
    int placed;
    int unsolved; /* Least Action samples that used up their passes */
} SpnCensus;

double spn_measurement_get(const SpnMeasurement *measurement, SpnQuantity quantity);

/* Whether this is a Least Action sample that used up its passes. */
bool spn_measurement_unsolved(const SpnMeasurement *measurement);

/* Whether the student is past every poor state, plateau and glass. */
bool spn_measurement_has_rule(const SpnMeasurement *measurement, const SpnMachine *machine);

SpnSummary spn_results_summarise(const SpnResults *results, int step, SpnQuantity quantity,
                                 SpnRunFilter filter);

/* NAN if no run has a value. */
double spn_results_median(const SpnResults *results, int step, SpnQuantity quantity);

/* The value of each run, as doubles in rising order. */
GArray *spn_results_sorted(const SpnResults *results, int step, SpnQuantity quantity);

SpnCensus spn_results_census(const SpnResults *results, int step);
