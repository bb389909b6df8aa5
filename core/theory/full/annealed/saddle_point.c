#include "core/theory/full/annealed/saddle_point.h"

#include "core/theory/solver/newton.h"

#include <math.h>

enum { MAX_STEPS = 20 };

static const double TOLERANCE = 1e-5, LONGEST_STEP = 0.5;

typedef struct {
    const SpnFullModel *model;
    double delta_hat;
    double log_a; /* where it is no unknown: in a symmetric model */
} Search;

/* grad eps_g - (grad G_S)/A, in the three components of the shape. */
static void find_residuals(const void *data, const double *unknowns, double *residuals)
{
    static const int directions[] = {SPN_MEAN_ANGLE, SPN_LOG_SPREAD, SPN_UNIT_ANGLE};
    const Search *search = data;
    const SpnFullModel *model = search->model;
    SpnFullStudents students =
        spn_full_entropy_students(model->entropy, search->delta_hat, unknowns);
    double slopes[SPN_SHAPE_SIZE];
    spn_full_error_gradient(model->medians, SPN_WITH_TEACHER, students.shape, slopes);
    const double log_a = model->symmetric ? search->log_a : unknowns[SPN_LOG_A];
    for (int i = 0; i < SPN_SHAPE_SIZE; i++) /* a symmetric model leaves out the last */
        residuals[i] = slopes[directions[i]] - students.gradient[directions[i]] * exp(-log_a);
}

bool spn_saddle_solve(const SpnFullModel *model, SpnSaddle *saddle)
{
    Search search = {model, model->symmetric ? 0 : exp(saddle->unknowns[SPN_LOG_DELTA_HAT]),
                     saddle->unknowns[SPN_LOG_A]};
    SpnEquations equations = {find_residuals, &search,      SPN_SHAPE_SIZE - model->symmetric,
                              TOLERANCE,      LONGEST_STEP, MAX_STEPS,
                              model->cancel};
    if (!spn_newton_solve(&equations, saddle->unknowns))
        return false;
    SpnFullStudents students =
        spn_full_entropy_students(model->entropy, search.delta_hat, saddle->unknowns);
    saddle->eps_g = spn_full_error(model->medians, SPN_WITH_TEACHER, students.shape);
    saddle->entropy = students.entropy;
    saddle->overlap = students.overlap;
    return isfinite(saddle->eps_g + saddle->entropy);
}

/* Each second derivative is the slope at 0 of a parabola through the first derivative at three
 * small delta_hat, because the table of moments ends at Delta = 0. */
double spn_saddle_curvature(const SpnFullModel *model, const SpnSaddle *saddle)
{
    static const double weights[] = {-5, 8, -3};
    double error_curvature = 0, entropy_curvature = 0;
    for (int i = 0; i < 3; i++) {
        SpnFullStudents students =
            spn_full_entropy_students(model->entropy, 0.004 * (i + 1), saddle->unknowns);
        double slopes[SPN_SHAPE_SIZE];
        spn_full_error_gradient(model->medians, SPN_WITH_TEACHER, students.shape, slopes);
        error_curvature += weights[i] * slopes[SPN_UNIT_ANGLE];
        entropy_curvature += weights[i] * students.gradient[SPN_UNIT_ANGLE];
    }
    return 1 - exp(saddle->unknowns[SPN_LOG_A]) * error_curvature / entropy_curvature;
}
