/* The example term of the fully connected spherical committee at T = 0.
 *
 * Its overlaps are q_s along the sum of the units and q_d across it, each with the odds q/(1 - q).
 * An example's fields scatter less along the sum than across. The chance z of a label is then the
 * tree's, averaged over an imaginary shift iy of all fields. The costly part, z at each y, does not
 * depend on q_s, so one table serves the whole search for it. */
#pragma once

#include "core/base/cancel.h"
#include "core/theory/full/zero_temperature/quadrature.h"

typedef struct {
    double along, across; /* the forces on the odds, for alpha = 1 */
    double example_term, eps_g, eps_bayes;
} SpnGibbsAverage;

typedef struct SpnGibbsTable SpnGibbsTable;

/* For odds along the sum that are near `along`. It borrows the sample. NULL if cancelled; free it
 * with g_free. */
SpnGibbsTable *spn_gibbs_table_new(const SpnGibbsSample *sample, double along, double across,
                                   const SpnCancel *cancel);

SpnGibbsAverage spn_gibbs_average(const SpnGibbsTable *table, double along);
