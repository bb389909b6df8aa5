/* The energetic term of the fully connected spherical committee at T = 0. See solve.h for its
 * symbols.
 *
 * Given the examples, the local fields of a new input vary less along the sum of the units than
 * across it. The probability z of a label is then that of the tree, averaged over an imaginary
 * shift iy of all fields. The costly part, z at each y, does not depend on q_s, so one table serves
 * the search for it. */
#pragma once

#include "core/base/cancel.h"

#include <glib.h>

enum { SPN_MAX_INTEGRATED_K = 9, SPN_SOBOL_POINTS = 255 };

/* quadrature.c. A rule of quadrature over K Gaussians less their mean, for functions that are
 * symmetric in them and even, and depend most on the middle three. */
typedef struct {
    int units, count;
    double offsets[SPN_SOBOL_POINTS][SPN_MAX_INTEGRATED_K]; /* each in rising order */
    double weights[SPN_SOBOL_POINTS];
} SpnSobolRule;

void spn_sobol_rule_init(SpnSobolRule *rule, int units);

typedef struct {
    double along, across; /* the conjugates that the saddle-point equations require, over alpha */
    double energetic_term, eps_g, eps_bayes;
} SpnLabelAverage;

typedef struct SpnLabelTable SpnLabelTable;

/* For values of `along` near this one. It borrows the rule. NULL if cancelled; free it with g_free.
 */
SpnLabelTable *spn_label_table_new(const SpnSobolRule *rule, double along, double across,
                                   const SpnCancel *cancel);

SpnLabelAverage spn_label_average(const SpnLabelTable *table, double along);
