/* The posterior of a tree whose examples were each chosen by what it knew at the time. */
#pragma once

#include "core/theory/solver/solver.h"

/* Adds the arcs, and alpha_s for binary weights. There is no free energy. False if cancelled. */
bool spn_solve_filtered(const SpnProblem *problem, SpnSolution *solution);
