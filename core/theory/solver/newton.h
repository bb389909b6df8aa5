/* Newton's method for a few equations. */
#pragma once

#include "core/base/cancel.h"

enum { SPN_MAX_EQUATIONS = 5 };

typedef struct {
    /* `residuals` has SPN_MAX_EQUATIONS places, of which the first `size` count. */
    void (*find_residuals)(const void *data, const double *unknowns, double *residuals);
    const void *data;
    int size;
    double tolerance; /* on the last step, which leaves far less */
    double longest_step;
    int max_steps;
    const SpnCancel *cancel;
} SpnEquations;

/* Moves the first `size` unknowns, which should be of order 1, to a root. False if it fails. */
bool spn_newton_solve(const SpnEquations *equations, double *unknowns);
