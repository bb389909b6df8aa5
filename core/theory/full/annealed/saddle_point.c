#include "core/theory/full/annealed/saddle_point.h"

#include "core/theory/solver/newton.h"

#include <math.h>

enum { MAX_STEPS = 20 };

static const double TOLERANCE = 1e-5, LONGEST_STEP = 0.5;

typedef struct {
    const SpnFullModel *model;
    double pull;
} Search;

static void find_residuals(const void *data, const double *unknowns, double *residuals)
{
    static const int directions[] = {SPN_MEAN_ANGLE, SPN_LOG_SPREAD, SPN_UNIT_ANGLE};
    const Search *search = data;
    const SpnFullModel *model = search->model;
    SpnStudents students = spn_full_entropy_students(model->entropy, search->pull, unknowns);
    double slopes[SPN_SHAPE_SIZE];
    spn_full_error_gradient(model->medians, students.shape, slopes);
    for (int i = 0; i < SPN_SHAPE_SIZE; i++) /* a symmetric model leaves out the last */
        residuals[i] =
            slopes[directions[i]] - students.gradient[directions[i]] * exp(-unknowns[SPN_LOG_LOAD]);
}

bool spn_saddle_solve(const SpnFullModel *model, SpnSaddle *saddle)
{
    Search search = {model, model->symmetric ? 0 : exp(saddle->unknowns[SPN_LOG_PULL])};
    SpnEquations equations = {find_residuals, &search,      SPN_SHAPE_SIZE - model->symmetric,
                              TOLERANCE,      LONGEST_STEP, MAX_STEPS,
                              model->cancel};
    if (!spn_newton_solve(&equations, saddle->unknowns))
        return false;
    SpnStudents students = spn_full_entropy_students(model->entropy, search.pull, saddle->unknowns);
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
        double slopes[SPN_SHAPE_SIZE];
        spn_full_error_gradient(model->medians, students.shape, slopes);
        error_curvature += weights[i] * slopes[SPN_UNIT_ANGLE];
        entropy_curvature += weights[i] * students.gradient[SPN_UNIT_ANGLE];
    }
    return 1 - exp(saddle->unknowns[SPN_LOG_LOAD]) * error_curvature / entropy_curvature;
}
