/* The annealed free energy at fixed overlap R: the minimum of A eps_g - G_S over Delta >= 0 and the
 * overlap C between the student's own units. It is tabulated on a grid of R (rows) and of the
 * reduced alpha A (columns), and does not depend on T. */
#pragma once

#include "core/theory/full/disagreement.h"
#include "core/theory/solution.h"
#include "core/theory/theories/annealed_term.h"

enum { SPN_GRID_ROWS = 47, SPN_GRID_COLUMNS = 21 }; /* at most */

typedef struct {
    double eps_g;
    double entropy;
} SpnGridCell;

typedef struct {
    int rows, columns;
    double reduced_alphas[SPN_GRID_COLUMNS]; /* rising from 0 */
    double overlaps[SPN_GRID_ROWS];          /* rising, and crowded towards 0 and 1 */
    SpnGridCell cells[SPN_GRID_ROWS][SPN_GRID_COLUMNS];
} SpnFreeEnergyGrid;

/* If cancelled, it leaves `grid` useless. */
void spn_free_energy_grid_solve(SpnFreeEnergyGrid *grid, const SpnMedianTable *medians,
                                SpnWeights weights, int units, const SpnCancel *cancel);

/* The best students of one row at `alpha`. */
SpnTheoryPoint spn_free_energy_grid_point(const SpnFreeEnergyGrid *grid, int row,
                                          const SpnAnnealedTerm *term, double alpha);

/* landscape.c. spn_solution_landscape, for a solution with this `grid` and energetic `term`. */
GArray *spn_full_landscape(const SpnSolution *solution, const SpnFreeEnergyGrid *grid,
                           const SpnAnnealedTerm *term, double alpha);
