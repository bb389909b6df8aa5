#include "core/theory/solver/newton.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_linalg.h>
#include <math.h>
#include <string.h>

static const double JACOBIAN_STEP = 3e-5; /* well above the noise of a differenced residual */
static const double SHORT_STEP = 0.1;     /* after a longer one the Jacobian is stale */

typedef struct {
    double jacobian[SPN_MAX_EQUATIONS][SPN_MAX_EQUATIONS]; /* negated, and LU-decomposed */
    size_t pivots[SPN_MAX_EQUATIONS];
} Newton;

/* GSL's own solvers scale their differences to each unknown, which fails where one passes 0. */
static void find_jacobian(const SpnEquations *equations, Newton *newton, const double *unknowns,
                          const double *residuals)
{
    for (int j = 0; j < equations->size; j++) {
        double moved[SPN_MAX_EQUATIONS] = {0}, changed[SPN_MAX_EQUATIONS] = {0};
        memcpy(moved, unknowns, equations->size * sizeof *moved);
        moved[j] += JACOBIAN_STEP;
        equations->find_residuals(equations->data, moved, changed);
        for (int i = 0; i < equations->size; i++)
            newton->jacobian[i][j] = (residuals[i] - changed[i]) / JACOBIAN_STEP;
    }
}

/* Returns the length of the step, or NAN if there is none. Unless `fresh`, the last Jacobian
 * serves. */
static double take_step(const SpnEquations *equations, Newton *newton, bool fresh, double *unknowns)
{
    int size = equations->size;
    double step[SPN_MAX_EQUATIONS] = {0};
    gsl_permutation permutation = {size, newton->pivots};
    gsl_vector_view vector = gsl_vector_view_array(step, size);
    gsl_matrix_view matrix =
        gsl_matrix_view_array_with_tda(newton->jacobian[0], size, size, SPN_MAX_EQUATIONS);
    equations->find_residuals(equations->data, unknowns, step);
    if (fresh) {
        int sign;
        find_jacobian(equations, newton, unknowns, step);
        gsl_linalg_LU_decomp(&matrix.matrix, &permutation, &sign);
    }
    if (gsl_linalg_LU_svx(&matrix.matrix, &permutation, &vector.vector) != 0)
        return NAN;
    double length = gsl_blas_dasum(&vector.vector);
    for (int i = 0; i < size; i++)
        unknowns[i] += step[i] * fmin(1, equations->longest_step / length);
    return length;
}

bool spn_newton_solve(const SpnEquations *equations, double *unknowns)
{
    Newton newton = {0};
    double length = INFINITY;
    bool fresh = true;
    for (int n = 0; length >= equations->tolerance; n++) {
        double before = length;
        length = take_step(equations, &newton, fresh, unknowns);
        if (!isfinite(length) || n == equations->max_steps || spn_cancelled(equations->cancel))
            return false;
        fresh = length > fmin(before / 5, SHORT_STEP);
    }
    return true;
}
