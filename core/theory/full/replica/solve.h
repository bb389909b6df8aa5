/* The replica-symmetric theory of the fully connected committee at finite K and any T. Its
 * equations are in saddle_point.h. */
#pragma once

#include "core/theory/solver/solver.h"

/* Adds the branches and the landscape, and finds the transitions. `temperature` is the problem's,
 * or 0 if that is too small to tell. False if cancelled, or if it does not converge. */
bool spn_solve_full_replica(const SpnProblem *problem, double temperature, SpnSolution *solution);

/* Adds the frozen plateau to such a solution for binary weights, once its entropy is checked. */
void spn_full_replica_add_glass(const SpnProblem *problem, SpnSolution *solution);

/* spherical_landscape.c. The landscape of a solution whose first branch is the plateau, and whose
 * path is the curve of the specialised saddle points. */
GArray *spn_spherical_committee_landscape(const SpnSolution *solution, double alpha);

/* binary_barrier.c. Appends the barrier to a solution whose first branch is the plateau. `teacher`
 * is G_E at R = 1, and `annealed` the annealed solution of the same problem. */
void spn_binary_committee_add_barrier(SpnSolution *solution, const SpnSolution *annealed,
                                      double teacher, bool valid);

/* binary_barrier.c. The landscape of that solution, once it has the teacher as its last branch. */
GArray *spn_binary_committee_landscape(const SpnSolution *solution, const SpnSolution *annealed,
                                       double alpha);
