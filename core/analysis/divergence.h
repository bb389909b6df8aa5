/* The slowing of a learner that counts passes: passes = A / (alpha_0 - alpha)^gamma. */
#pragma once

#include "core/experiment/run/results.h"

/* The passes of the samples at one step. An unsolved sample ranks above every solved one. */
typedef struct {
    double alpha;
    int samples;
    int unsolved;
    double median; /* the limit on passes if half the samples or more are unsolved */
    double lower_quartile, upper_quartile;
    double log_error; /* the standard error of ln median */
} SpnPasses;

typedef struct {
    double amplitude;
    double alpha_0, alpha_0_error;
    double gamma, gamma_error;
    double from, to; /* the first and last alpha that were fitted */
} SpnDivergence;

/* `samples` is 0 if no run has finished the step. */
SpnPasses spn_passes_at(const SpnExperiment *experiment, const SpnResults *results, int step);

/* Whether the median is only a lower bound. */
bool spn_passes_censored(const SpnPasses *passes);

/* Fits ln median by weighted least squares. The points come by rising alpha; those before the
 * largest median count, since a finite machine rounds the divergence off there. The errors grow
 * with the scatter if that exceeds the points' own errors. False if there are fewer than four such
 * points, or if they do not bend towards a divergence. */
bool spn_divergence_fit(const SpnPasses *points, int count, SpnDivergence *fit);

double spn_divergence_value(const SpnDivergence *fit, double alpha);
