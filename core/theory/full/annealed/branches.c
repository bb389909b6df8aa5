#include "core/theory/full/annealed/branches.h"

#include "core/theory/full/annealed/flip_counts.h"
#include "core/theory/full/annealed/saddle_point.h"

#include <math.h>

/* The binary plateau turns unstable at about A = 1.7 K^2, which the table resolves up to this K. */
enum { MAX_SPINODAL_K = 101 };

/* Beyond these A a branch is continued in powers of 1/alpha. A binary plateau stops moving early,
 * and the Gaussian sum for huge binary committees would soon need s_W beyond K. */
static const double TOP_SPHERICAL_A = 3e5, TOP_BINARY_A = 3e4, TOP_GAUSSIAN_A = 100;

/* Binary branches have steps, at which a cubic spline would overshoot. */
static SpnSaddleSplines fit_splines(const GArray *saddles, int leading, SpnWeights weights)
{
    guint count = saddles->len;
    double t[SPN_MAX_SADDLES], columns[SPN_COLUMNS][SPN_MAX_SADDLES];
    for (guint i = 0; i < count; i++) {
        const SpnSaddle *saddle =
            spn_saddles_at(saddles, leading == SPN_LOG_DELTA_HAT ? count - 1 - i : i);
        t[i] = saddle->unknowns[leading];
        columns[SPN_SPLINE_LOG_A][i] = saddle->unknowns[SPN_LOG_A];
        columns[SPN_SPLINE_LOG_EPS][i] = log(saddle->eps_g);
        columns[SPN_SPLINE_LOG_ODDS][i] = log(saddle->overlap / (1 - saddle->overlap));
        columns[SPN_SPLINE_ENTROPY][i] = saddle->entropy;
    }
    SpnSaddleSplines splines;
    for (int column = 0; column < SPN_COLUMNS; column++) {
        splines.columns[column] = gsl_spline_alloc(
            weights == SPN_BINARY ? gsl_interp_steffen : gsl_interp_cspline, count);
        gsl_spline_init(splines.columns[column], t, columns[column], count);
    }
    splines.from = splines.columns[0]->interp->xmin;
    splines.to = splines.columns[0]->interp->xmax;
    return splines;
}

double spn_saddle_splines_value(const SpnSaddleSplines *splines, int column, double t)
{
    return gsl_spline_eval(splines->columns[column], CLAMP(t, splines->from, splines->to), NULL);
}

/* Bisects for the place on the symmetric branch at which Delta = 0 turns into a maximum. */
static double find_instability(const SpnFullModel *model, const GArray *saddles)
{
    guint low = 0, high = saddles->len - 1;
    double at_low = 1, at_high = spn_saddle_curvature(model, spn_saddles_at(saddles, high));
    if (!(at_high < 0))
        return NAN;
    while (high - low > 1 && !spn_cancelled(model->cancel)) {
        guint middle = (low + high) / 2;
        double curvature = spn_saddle_curvature(model, spn_saddles_at(saddles, middle));
        *(curvature < 0 ? &high : &low) = middle;
        *(curvature < 0 ? &at_high : &at_low) = curvature;
    }
    /* 1 - curvature is nearly proportional to A, and so exponential in t. */
    double from = spn_saddles_at(saddles, low)->unknowns[SPN_LOG_A];
    double to = spn_saddles_at(saddles, high)->unknowns[SPN_LOG_A];
    return from + (to - from) * log1p(-at_low) / (log1p(-at_low) - log1p(-at_high));
}

static SpnAnnealedBranches *trace_branches(SpnFullModel model, SpnWeights weights, int units)
{
    bool binary = weights == SPN_BINARY, gaussian = binary && units > SPN_MAX_COUNTED_K;
    double top_a = gaussian ? TOP_GAUSSIAN_A : binary ? TOP_BINARY_A : TOP_SPHERICAL_A;

    /* Near the teacher a spherical student has A close to delta_hat. */
    SpnSaddle near_teacher = {.unknowns = {0, 0, binary ? -4 : log(1e6), log(binary ? 7 : 1e6)}};
    g_autoptr(GArray) specialised = spn_saddles_follow(&model, near_teacher, top_a);
    model.symmetric = true;
    SpnSaddle untrained = {.unknowns = {[SPN_LOG_A] = log(1e-3 / units)}};
    g_autoptr(GArray) symmetric = spn_saddles_follow(&model, untrained, top_a);
    if (MIN(specialised->len, symmetric->len) < gsl_interp_type_min_size(gsl_interp_cspline))
        return NULL;

    SpnAnnealedBranches *solved = g_atomic_rc_box_new(SpnAnnealedBranches);
    solved->weights = weights;
    solved->units = units;
    solved->symmetric = fit_splines(symmetric, SPN_LOG_A, weights);
    solved->specialised = fit_splines(specialised, SPN_LOG_DELTA_HAT, weights);
    /* Spherical units approach each other as A grows, which weakens the drive to specialise so
     * much that the curvature stays above 1/2. */
    solved->unstable_from =
        binary && units <= MAX_SPINODAL_K ? find_instability(&model, symmetric) : NAN;
    return solved;
}

static void clear_branches(void *data)
{
    SpnAnnealedBranches *solved = data;
    for (int column = 0; column < SPN_COLUMNS; column++) {
        gsl_spline_free(solved->symmetric.columns[column]);
        gsl_spline_free(solved->specialised.columns[column]);
    }
}

static void unref_branches(void *solved)
{
    g_atomic_rc_box_release_full(solved, clear_branches);
}

static void *solve_branches(const SpnProblem *problem)
{
    const SpnWeights weights = problem->machine.weights;
    const int units = problem->machine.hidden_units;
    SpnMedianTable *medians = spn_theory_cached(problem, &spn_median_table);
    if (!medians)
        return NULL;
    SpnFullModel model = {medians, spn_full_entropy_new(weights, units), false, problem->cancel};
    SpnAnnealedBranches *solved = trace_branches(model, weights, units);
    spn_full_entropy_free(model.entropy);
    if (solved)
        spn_free_energy_grid_solve(&solved->grid, medians, weights, units, problem->cancel);
    spn_median_table.unref(medians);
    if (spn_cancelled(problem->cancel))
        g_clear_pointer(&solved, unref_branches);
    return solved;
}

const SpnCacheable spn_annealed_branches = {solve_branches, unref_branches};
