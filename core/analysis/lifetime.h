/* The lifetime of a metastable state: the median over the runs of their first-passage times. It
 * grows with N by the Arrhenius law, ln(lifetime) = const + N x barrier. */
#pragma once

#include "core/analysis/statistics.h"
#include "core/session/solution_cache.h"

/* A run that reached the cap ranks above all others. */
typedef struct {
    int runs, escaped;
    double median;    /* sweeps; NAN unless more than half have escaped */
    double log_error; /* of ln median; NAN if too many have not escaped, or the runs are too few */
} SpnLifetime;

SpnLifetime spn_lifetime_at(const SpnResults *results, int step);

/* The lifetimes of one machine at one alpha and T, for several N. */
typedef struct {
    int count;
    struct {
        const SpnSolvedCurve *curve;
        SpnLifetime lifetime;
    } sizes[SPN_MAX_CURVES];
    bool fitted;
    SpnLine line;   /* ln median against N, through the medians that have an error */
    double barrier; /* the theory's slope; NAN if it has none */
} SpnLifetimes;

/* Of those of the curves that differ from `head` in N or in their cap alone, at its step. */
SpnLifetimes spn_compare_lifetimes(const SpnSolvedCurve *curves, int count,
                                   const SpnSolvedCurve *head, int step);

/* The runs that had escaped after so many sweeps. */
int spn_count_escaped(const SpnResults *results, int step, double sweeps);
