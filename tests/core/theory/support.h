/* What the tests of the theories share. */
#pragma once

#include "core/theory/theory.h"

#include <math.h>

enum { INF = SPN_K_INFINITE };

/* Starts g_test, and makes the cache. */
void theory_test_init(int *argc, char ***argv);

/* Solves a query that must apply. Queries share one cache. */
SpnSolution *solve(const SpnTheoryQuery *query);

/* The one state of this stability at `alpha`; fails if there are none or several. */
SpnState only_state(const SpnSolution *solution, double alpha, SpnStability stability);

/* The first state of this branch at `alpha`; fails if there is none. */
SpnState branch_state(const SpnSolution *solution, double alpha, SpnBranch branch);

double transition(const SpnSolution *solution, SpnTransition which);

/* Logs the query, so that a failure in a loop can be traced. */
void describe(const SpnTheoryQuery *query);

/* Runs the tests and frees the cache. */
int theory_test_run(void);
