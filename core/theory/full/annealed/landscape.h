/* The landscape of the fully connected committee at finite K. */
#pragma once

#include "core/theory/full/annealed/free_energy_grid.h"
#include "core/theory/solution.h"

/* What spn_solution_landscape returns for a solution that was solved with `relief` and `bath`. */
GArray *spn_full_landscape(const SpnSolution *solution, const SpnRelief *relief,
                           const SpnBath *bath, double alpha);
