/* The annealed and high-temperature theory of the fully connected committee at finite K. */
#pragma once

#include "core/theory/bath.h"
#include "core/theory/solver.h"

/* Adds the arcs and the landscape, and finds the transitions. False if cancelled. */
bool spn_solve_full(const SpnProblem *problem, const SpnBath *bath, SpnSolution *solution);
