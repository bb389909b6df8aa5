#include "core/theory/full_saddle.h"

#include <gsl/gsl_linalg.h>
#include <math.h>
#include <string.h>

enum { MAX_STEPS = 20, MAX_EQUATIONS = SPN_SHAPE_SIZE };

/* Relative, for the gradient of eps_g. It is nearly quadratic in the last two, but flat. */
static const double SHAPE_STEPS[SPN_SHAPE_SIZE] = {1e-4, 1e-3, 1e-3};
static const double JACOBIAN_STEP = 3e-5; /* well above the noise of that gradient */
static const double LONGEST_STEP = 0.5;
static const double TOLERANCE = 1e-5; /* on the last step, which leaves far less */

static double error_slope(const SpnFullModel *model, const double *shape, int direction)
{
    double scale = shape[direction == SPN_MEAN_ANGLE ? SPN_MEAN_ANGLE : SPN_UNIT_ANGLE];
    double step = SHAPE_STEPS[direction] * scale, moved[SPN_SHAPE_SIZE];
    memcpy(moved, shape, sizeof moved);
    moved[direction] = shape[direction] + step;
    double above = spn_full_error(model->medians, moved);
    moved[direction] = shape[direction] - step;
    return (above - spn_full_error(model->medians, moved)) / (2 * step);
}

static SpnStudents students_at(const SpnFullModel *model, const double *unknowns)
{
    double pull = model->symmetric ? 0 : exp(unknowns[SPN_LOG_PULL]);
    return spn_full_entropy_students(model->entropy, pull, unknowns);
}

/* The linear system of Newton's method, for the first `size` unknowns. */
typedef struct {
    const SpnFullModel *model;
    int size;

    double jacobian[MAX_EQUATIONS][MAX_EQUATIONS]; /* negated, and LU-decomposed */
    size_t pivots[MAX_EQUATIONS];
} Newton;

static void find_residuals(const Newton *newton, const double *unknowns, double *residuals)
{
    static const int directions[] = {SPN_MEAN_ANGLE, SPN_LOG_SPREAD, SPN_UNIT_ANGLE};
    SpnStudents students = students_at(newton->model, unknowns);
    for (int i = 0; i < newton->size && i < MAX_EQUATIONS; i++)
        residuals[i] = error_slope(newton->model, students.shape, directions[i]) -
                       students.gradient[directions[i]] * exp(-unknowns[SPN_LOG_LOAD]);
}

/* GSL's own solvers scale their differences to each unknown, which fails where one passes 0. */
static void find_jacobian(Newton *newton, const double *unknowns, const double *residuals)
{
    for (int j = 0; j < newton->size; j++) {
        double moved[SPN_UNKNOWNS], changed[MAX_EQUATIONS] = {0};
        memcpy(moved, unknowns, sizeof moved);
        moved[j] += JACOBIAN_STEP;
        find_residuals(newton, moved, changed);
        for (int i = 0; i < newton->size; i++)
            newton->jacobian[i][j] = (residuals[i] - changed[i]) / JACOBIAN_STEP;
    }
}

/* Returns the length of the step, or NAN if there is none. Unless `fresh`, the last Jacobian
 * serves. */
static double take_step(Newton *newton, bool fresh, double *unknowns)
{
    double step[MAX_EQUATIONS] = {0};
    gsl_permutation permutation = {newton->size, newton->pivots};
    gsl_vector_view vector = gsl_vector_view_array(step, newton->size);
    gsl_matrix_view matrix = gsl_matrix_view_array_with_tda(newton->jacobian[0], newton->size,
                                                            newton->size, MAX_EQUATIONS);
    find_residuals(newton, unknowns, step);
    if (fresh) {
        int sign;
        find_jacobian(newton, unknowns, step);
        gsl_linalg_LU_decomp(&matrix.matrix, &permutation, &sign);
    }
    if (gsl_linalg_LU_svx(&matrix.matrix, &permutation, &vector.vector) != 0)
        return NAN;
    double length = fabs(step[0]) + fabs(step[1]) + fabs(step[2]);
    for (int i = 0; i < newton->size; i++)
        unknowns[i] += step[i] * fmin(1, LONGEST_STEP / length);
    return length;
}

bool spn_saddle_solve(const SpnFullModel *model, SpnSaddle *saddle)
{
    Newton newton = {.model = model, .size = MAX_EQUATIONS - model->symmetric};
    double length = INFINITY;
    bool fresh = true;
    for (int n = 0; length >= TOLERANCE; n++) {
        double before = length;
        length = take_step(&newton, fresh, saddle->unknowns);
        if (!isfinite(length) || n == MAX_STEPS || spn_cancelled(model->cancel))
            return false;
        fresh = length > fmin(before / 5, LONGEST_STEP / 5);
    }
    SpnStudents students = students_at(model, saddle->unknowns);
    saddle->eps_g = spn_full_error(model->medians, students.shape);
    saddle->entropy = students.entropy;
    saddle->overlap = students.overlap;
    return isfinite(saddle->eps_g + saddle->entropy);
}

/* The slope at 0 of the parabola through three small pulls: the table ends at Delta = 0. */
double spn_saddle_stiffness(const SpnFullModel *model, const SpnSaddle *saddle)
{
    static const double weights[] = {-5, 8, -3};
    double error_curvature = 0, entropy_curvature = 0;
    for (int i = 0; i < 3; i++) {
        SpnStudents students =
            spn_full_entropy_students(model->entropy, 0.004 * (i + 1), saddle->unknowns);
        error_curvature += weights[i] * error_slope(model, students.shape, SPN_UNIT_ANGLE);
        entropy_curvature += weights[i] * students.gradient[SPN_UNIT_ANGLE];
    }
    return 1 - exp(saddle->unknowns[SPN_LOG_LOAD]) * error_curvature / entropy_curvature;
}
