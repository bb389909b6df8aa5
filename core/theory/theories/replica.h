/* The replica-symmetric states, for the theories that build on them. */
#pragma once

#include "core/theory/solver/solver.h"
#include "core/theory/theories/energetic_term.h"

/* Below this T, exp(-beta) < 3e-9, which the quadrature cannot tell from T = 0. */
#define SPN_COLD 0.05

/* replica_theory.c. Adds the branches and the landscape and finds the transitions, with no regard
 * to where the symmetry is broken. False if cancelled. */
bool spn_solve_replica_symmetric(const SpnProblem *problem, SpnSolution *solution);

/* The same for the machines that one overlap describes: all but the finite fully connected one. */
bool spn_solve_replica_one_overlap(const SpnProblem *problem, SpnSolution *solution);

/* The copy of its problem that such a solution keeps. */
SpnProblem *spn_replica_problem(SpnSolution *solution);

/* The saddle point at t = ln R_hat and any `temperature`, or the state R = q = 0 if t is NAN. Not
 * for a fully connected committee of finite K. */
SpnTheoryPoint spn_replica_point(const SpnProblem *problem, double temperature, double t);

/* The state R = 1 of binary weights, which errs on the flipped labels alone. */
SpnTheoryPoint spn_replica_teacher(const SpnEnergeticSeries *series);

/* replica_landscape.c. For a solution from spn_solve_replica_one_overlap, with label noise. */
GArray *spn_replica_landscape(const SpnSolution *solution, double alpha);

/* glass.c. Turns a point of zero entropy at `freezing_temperature` into the glass at `temperature`.
 */
void spn_point_freeze(SpnTheoryPoint *point, double freezing_temperature, double temperature);

/* glass.c. Adds frozen `points` as a branch before the teacher, once the transitions are found. */
SpnSolvedBranch *spn_solution_add_glass(SpnSolution *solution, const SpnTheoryCurve *curve,
                                        const GArray *points);

/* glass.c. Adds the glass and alpha_glass_end to a solution from spn_replica_point, once its
 * entropy is checked. The branches keep a pointer to `problem`. */
void spn_solve_glass(SpnProblem *problem, const SpnCancel *cancel, SpnSolution *solution);

/* queries.c. The posterior of a tree that chooses its examples. Adds the branches, and alpha_c and
 * alpha_s for binary weights. There is no free energy. False if cancelled. */
bool spn_solve_queries(const SpnProblem *problem, SpnSolution *solution);
