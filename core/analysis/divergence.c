#include "core/analysis/divergence.h"

#include "core/analysis/statistics.h"
#include "core/experiment/schedule.h"

#include <gsl/gsl_fit.h>
#include <gsl/gsl_min.h>
#include <gsl/gsl_multifit_nlinear.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum { PARAMETERS = 3, GRID_POINTS = 41, MAX_ITERATIONS = 60 };

static double quantile(const GArray *sorted, double fraction)
{
    return gsl_stats_quantile_from_sorted_data(&g_array_index(sorted, double, 0), 1, sorted->len,
                                               CLAMP(fraction, 0, 1));
}

SpnPasses spn_passes_at(const SpnExperiment *experiment, const SpnResults *results, int step)
{
    g_autoptr(GArray) sorted = spn_results_sorted(results, step, SPN_PASSES);
    SpnPasses passes = {.alpha = spn_schedule_step(experiment, step).x,
                        .samples = (int)sorted->len};
    if (passes.samples == 0)
        return passes;

    passes.unsolved = MIN(spn_results_count_runs(results, step).unsolved, passes.samples);
    passes.median = spn_passes_censored(&passes) ? experiment->sweeps : quantile(sorted, 0.5);
    passes.lower_quartile = quantile(sorted, 0.25);
    passes.upper_quartile = quantile(sorted, 0.75);

    /* The median's rank is binomial, with a deviation of sqrt(n)/2. Passes are whole numbers,
     * which adds the variance 1/12 of rounding. */
    double reach = 0.5 / sqrt(passes.samples);
    double spread = (quantile(sorted, 0.5 + reach) - quantile(sorted, 0.5 - reach)) / 2;
    passes.log_error = sqrt(spread * spread + 1.0 / 12) / passes.median;
    return passes;
}

bool spn_passes_censored(const SpnPasses *passes)
{
    return 2 * passes->unsolved >= passes->samples;
}

double spn_divergence_value(const SpnDivergence *fit, double alpha)
{
    return fit->amplitude * pow(fit->alpha_0 - alpha, -fit->gamma);
}

/* At a given alpha_0 the model is a straight line in x = ln(alpha_0 - alpha). */
typedef struct {
    int count;
    double *alpha, *x, *y, *weight;
    double intercept, slope;
} Problem;

/* `gap` is ln(alpha_0 - the last alpha). */
static double chi_squared(double gap, void *data)
{
    Problem *problem = data;
    double alpha_0 = problem->alpha[problem->count - 1] + exp(gap);
    for (int i = 0; i < problem->count; i++)
        problem->x[i] = log(alpha_0 - problem->alpha[i]);
    double covariance[3], sum = NAN;
    gsl_fit_wlinear(problem->x, 1, problem->weight, 1, problem->y, 1, problem->count,
                    &problem->intercept, &problem->slope, &covariance[0], &covariance[1],
                    &covariance[2], &sum);
    return sum;
}

/* Looks for alpha_0 from a thousandth of the fitted range beyond its end to ten times that range.
 * A best value at either end of the search means that the data have no divergence: NAN. */
static double best_gap(Problem *problem)
{
    double range = problem->alpha[problem->count - 1] - problem->alpha[0];
    double first = log(range / 1000), spacing = log(1e4) / (GRID_POINTS - 1);
    double sums[GRID_POINTS];
    for (int i = 0; i < GRID_POINTS; i++)
        sums[i] = chi_squared(first + i * spacing, problem);
    int best = (int)gsl_stats_min_index(sums, 1, GRID_POINTS);
    if (best == 0 || best == GRID_POINTS - 1 || !(sums[best] < sums[best + 1]))
        return NAN;

    double gap = first + best * spacing;
    gsl_function function = {chi_squared, problem};
    gsl_min_fminimizer *minimiser = gsl_min_fminimizer_alloc(gsl_min_fminimizer_brent);
    int status =
        gsl_min_fminimizer_set_with_values(minimiser, &function, gap, sums[best], gap - spacing,
                                           sums[best - 1], gap + spacing, sums[best + 1]);
    for (int i = 0; i < MAX_ITERATIONS && status == GSL_SUCCESS; i++) {
        status = gsl_min_fminimizer_iterate(minimiser);
        gap = gsl_min_fminimizer_x_minimum(minimiser);
        if (gsl_min_fminimizer_x_upper(minimiser) - gsl_min_fminimizer_x_lower(minimiser) < 1e-6)
            break;
    }
    gsl_min_fminimizer_free(minimiser);
    return gap;
}

static void estimate_errors(const Problem *problem, double sum, SpnDivergence *fit)
{
    gsl_matrix *jacobian = gsl_matrix_alloc(problem->count, PARAMETERS);
    for (int i = 0; i < problem->count; i++) {
        double root = sqrt(problem->weight[i]);
        gsl_matrix_set(jacobian, i, 0, root);
        gsl_matrix_set(jacobian, i, 1, -root * fit->gamma * exp(-problem->x[i]));
        gsl_matrix_set(jacobian, i, 2, -root * problem->x[i]);
    }
    double entries[PARAMETERS * PARAMETERS];
    gsl_matrix_view covariance = gsl_matrix_view_array(entries, PARAMETERS, PARAMETERS);
    gsl_multifit_nlinear_covar(jacobian, 0, &covariance.matrix);
    gsl_matrix_free(jacobian);

    double scatter = fmax(1, sum / (problem->count - PARAMETERS));
    fit->alpha_0_error = sqrt(scatter * gsl_matrix_get(&covariance.matrix, 1, 1));
    fit->gamma_error = sqrt(scatter * gsl_matrix_get(&covariance.matrix, 2, 2));
}

/* The points before the peak. Medians that rise to the very end have no peak to leave out. */
static int count_rising(const SpnPasses *points, int count)
{
    int peak = 0;
    for (int i = 1; i < count; i++)
        if (points[i].median > points[peak].median)
            peak = i;
    return peak == count - 1 ? count : peak;
}

bool spn_divergence_fit(const SpnPasses *points, int count, SpnDivergence *fit)
{
    int rising = count_rising(points, count);
    if (rising <= PARAMETERS)
        return false;

    g_autofree double *columns = g_new0(double, 4 * (size_t)rising);
    Problem problem = {.alpha = columns, .x = columns + rising};
    problem.y = problem.x + rising;
    problem.weight = problem.y + rising;
    for (const SpnPasses *point = points; point < points + rising; point++) {
        if (spn_passes_censored(point) || !(point->alpha > 0 && point->median > 0))
            continue;
        problem.alpha[problem.count] = point->alpha;
        problem.y[problem.count] = log(point->median);
        problem.weight[problem.count++] = 1 / (point->log_error * point->log_error);
    }
    double gap = problem.count > PARAMETERS ? best_gap(&problem) : NAN;
    if (isnan(gap))
        return false;

    double sum = chi_squared(gap, &problem);
    *fit = (SpnDivergence){.amplitude = exp(problem.intercept),
                           .gamma = -problem.slope,
                           .from = problem.alpha[0],
                           .to = problem.alpha[problem.count - 1]};
    fit->alpha_0 = fit->to + exp(gap);
    estimate_errors(&problem, sum, fit);
    return fit->gamma > 0;
}
