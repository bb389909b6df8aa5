#include "core/base/numerics.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_min.h>
#include <gsl/gsl_roots.h>
#include <math.h>

enum { MAX_ROOT_STEPS = 80, MAX_MINIMUM_STEPS = 24 };

/* The value at a minimum is then good to the square of this. */
static const double MINIMUM_TOLERANCE = 1e-5;

/* GSL's own handler aborts. Every caller in the program reads the status instead. */
__attribute__((constructor)) static void let_gsl_return_errors(void)
{
    gsl_set_error_handler_off();
}

double spn_find_root(SpnFunction f, void *data, double low, double high, double tolerance)
{
    gsl_function function = {f, data};
    gsl_root_fsolver *solver = gsl_root_fsolver_alloc(gsl_root_fsolver_brent);
    double root = NAN;
    if (gsl_root_fsolver_set(solver, &function, low, high) == 0) {
        for (int i = 0; i < MAX_ROOT_STEPS && gsl_root_fsolver_iterate(solver) == 0; i++)
            if (gsl_root_fsolver_x_upper(solver) - gsl_root_fsolver_x_lower(solver) < tolerance)
                break;
        root = gsl_root_fsolver_root(solver);
    }
    gsl_root_fsolver_free(solver);
    return root;
}

double spn_find_minimum(SpnFunction f, void *data, double low, double inside, double high)
{
    gsl_function function = {f, data};
    gsl_min_fminimizer *solver = gsl_min_fminimizer_alloc(gsl_min_fminimizer_brent);
    double best = inside;
    if (gsl_min_fminimizer_set(solver, &function, inside, low, high) == 0) {
        for (int i = 0; i < MAX_MINIMUM_STEPS && gsl_min_fminimizer_iterate(solver) == 0; i++)
            if (gsl_min_fminimizer_x_upper(solver) - gsl_min_fminimizer_x_lower(solver) <
                MINIMUM_TOLERANCE)
                break;
        best = gsl_min_fminimizer_x_minimum(solver);
    }
    gsl_min_fminimizer_free(solver);
    return best;
}

double spn_find_fixed_point(SpnFunction f, void *data, double top, double tolerance)
{
    double low = 0, high = top, x = top, excess = f(x, data) - x, slope = -1;
    if (excess >= 0)
        return NAN;
    for (int i = 0; i < MAX_ROOT_STEPS && excess != 0; i++) {
        double next = x - excess / slope;
        if (!(next >= low && next <= high))
            next = (low + high) / 2;
        if (i > 0 && fabs(next - x) < tolerance)
            break;
        double next_excess = f(next, data) - next;
        slope = (next_excess - excess) / (next - x);
        x = next;
        excess = next_excess;
        *(excess > 0 ? &low : &high) = x;
    }
    return x;
}

double spn_binary_entropy(double p)
{
    return p > 0 ? -p * log(p) - (1 - p) * log1p(-p) : 0;
}
