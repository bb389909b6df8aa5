/* The annealed and high-temperature theory of the fully connected committee at finite K. */
#pragma once

#include "core/theory/solver/solver.h"
#include "core/theory/theories/annealed_term.h"

/* Adds the arcs and the landscape, and finds the transitions. False if cancelled. */
bool spn_solve_full(const SpnProblem *problem, const SpnBath *bath, SpnSolution *solution);
