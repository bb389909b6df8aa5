/* Statistics over the runs that have finished a step. Each run has its own teacher and examples, so
 * a mean over the runs is a quenched average. */
#pragma once

#include "core/experiment/run/results.h"

typedef enum {
    SPN_ALL_RUNS,
    SPN_UNFROZEN_RUNS, /* R is at most 0.9 */
    SPN_UNLOCKED_RUNS, /* no binary unit has locked onto the teacher's */
    SPN_SOLVED_RUNS,   /* the learner did not use up its passes */
    SPN_FIRST_RUN,
} SpnRunFilter;

/* NAN marks what too few runs leave undefined. */
typedef struct {
    int count;
    double mean;
    double error; /* the standard error of the mean */
    double variance;
    double variance_error; /* from the fourth moment */
    double least, most;
} SpnSummary;

typedef struct {
    int finished;
    int frozen;
    int placed;
    int unsolved; /* samples that used up their passes */
} SpnRunCounts;

/* The least-squares line through points with errors. */
typedef struct {
    double intercept, intercept_error, slope, slope_error;
} SpnLine;

/* Leaves out the points without a positive error. False unless two different x remain. */
bool spn_fit_line(const double *x, const double *y, const double *errors, int count, SpnLine *line);

/* Of an array of doubles. */
SpnSummary spn_summarise(const GArray *values);

SpnSummary spn_results_summarise(const SpnResults *results, int step, SpnQuantity quantity,
                                 SpnRunFilter filter);

/* NAN if no run has a value. */
double spn_results_median(const SpnResults *results, int step, SpnQuantity quantity);

/* The value of each run, as doubles in rising order. */
GArray *spn_results_sorted(const SpnResults *results, int step, SpnQuantity quantity);

SpnRunCounts spn_results_count_runs(const SpnResults *results, int step);
