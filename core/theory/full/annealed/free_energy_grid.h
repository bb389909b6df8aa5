/* The best fully connected students of each overlap R: those with the least load x eps_g - entropy,
 * over Delta >= 0 and the overlap C between their own units. Like the tracks, they do not depend on
 * T. */
#pragma once

#include "core/model/machine.h"
#include "core/theory/full/disagreement.h"
#include "core/theory/theories/annealed_term.h"

enum { SPN_RELIEF_ROWS = 47, SPN_RELIEF_COLUMNS = 21 }; /* at most */

typedef struct {
    double eps_g;
    double entropy;
} SpnReliefCell;

typedef struct {
    int rows, columns;
    double loads[SPN_RELIEF_COLUMNS]; /* rising from 0 */
    double overlaps[SPN_RELIEF_ROWS]; /* rising, and crowded towards 0 and 1 */
    SpnReliefCell cells[SPN_RELIEF_ROWS][SPN_RELIEF_COLUMNS];
} SpnRelief;

/* If cancelled, it leaves `relief` useless. */
void spn_relief_solve(SpnRelief *relief, const SpnMedianTable *medians, SpnWeights weights,
                      int units, const SpnCancel *cancel);

/* The best students of one row at `alpha`. */
SpnTheoryPoint spn_relief_point(const SpnRelief *relief, int row, const SpnBath *bath,
                                double alpha);
