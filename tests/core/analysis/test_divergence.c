/* The fit of passes = A / (alpha_0 - alpha)^gamma, on data whose answer is known. */
#include "core/analysis/divergence.h"
#include "core/learners/table.h"

#include <gsl/gsl_randist.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum { POINTS = 10, TRIALS = 400 };

static const SpnDivergence truth = {.amplitude = 60, .alpha_0 = 3.1, .gamma = 2.2};

/* `rng` may be NULL, for no noise. */
static void synthesise(SpnPasses points[POINTS], gsl_rng *rng, double noise)
{
    for (int i = 0; i < POINTS; i++) {
        double alpha = 1 + 0.2 * i;
        double factor = rng ? exp(gsl_ran_gaussian(rng, noise)) : 1;
        points[i] = (SpnPasses){.alpha = alpha,
                                .samples = 100,
                                .median = factor * 60 / pow(3.1 - alpha, 2.2),
                                .log_error = noise};
    }
}

static void assert_finds_truth(const SpnPasses *points, double last)
{
    SpnDivergence fit;
    g_assert_true(spn_divergence_fit(points, POINTS, &fit));
    g_assert_cmpfloat_with_epsilon(fit.alpha_0, truth.alpha_0, 1e-4);
    g_assert_cmpfloat_with_epsilon(fit.gamma, truth.gamma, 1e-4);
    g_assert_cmpfloat_with_epsilon(spn_divergence_value(&fit, 2.1), truth.amplitude, 1e-2);
    g_assert_cmpfloat_with_epsilon(fit.to, last, 1e-12);
}

static void test_exact(void)
{
    SpnPasses points[POINTS];
    synthesise(points, NULL, 0.05);
    assert_finds_truth(points, 2.8);
}

static void test_leaves_out_peak_and_bounds(void)
{
    SpnPasses points[POINTS];
    synthesise(points, NULL, 0.05);
    points[8].median = points[7].median * 1.1;
    points[9].median = 20;
    assert_finds_truth(points, 2.4);

    points[9].median = 1e4;
    points[8].median = 1e4;
    points[8].unsolved = points[9].unsolved = 50;
    assert_finds_truth(points, 2.4);
}

/* Over many noisy sets, the misses in units of the stated error are standard Gaussians. */
static void test_errors_are_calibrated(void)
{
    gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
    double alpha_misses[TRIALS], gamma_misses[TRIALS];
    for (int trial = 0; trial < TRIALS; trial++) {
        SpnPasses points[POINTS];
        SpnDivergence fit;
        synthesise(points, rng, 0.03);
        g_assert_true(spn_divergence_fit(points, POINTS, &fit));
        alpha_misses[trial] = (fit.alpha_0 - truth.alpha_0) / fit.alpha_0_error;
        gamma_misses[trial] = (fit.gamma - truth.gamma) / fit.gamma_error;
    }
    gsl_rng_free(rng);

    /* Widening by the scatter takes the deviation to about 0.93; it is known to 0.035. */
    g_assert_cmpfloat_with_epsilon(gsl_stats_sd(alpha_misses, 1, TRIALS), 0.93, 0.12);
    g_assert_cmpfloat_with_epsilon(gsl_stats_sd(gamma_misses, 1, TRIALS), 0.93, 0.12);
    g_assert_cmpfloat_with_epsilon(gsl_stats_mean(alpha_misses, 1, TRIALS), 0, 0.2);
}

static void test_no_divergence(void)
{
    SpnPasses points[POINTS];
    SpnDivergence fit;
    synthesise(points, NULL, 0.05);
    g_assert_false(spn_divergence_fit(points, 3, &fit));
    g_assert_false(spn_divergence_fit(NULL, 0, &fit));

    for (int i = 0; i < POINTS; i++)
        points[i].median = exp(2 * points[i].alpha);
    g_assert_false(spn_divergence_fit(points, POINTS, &fit));
    for (int i = 0; i < POINTS; i++)
        points[i].median = 7;
    g_assert_false(spn_divergence_fit(points, POINTS, &fit));
}

static void test_unsolved_samples_count(void)
{
    SpnExperiment experiment = spn_experiment_default();
    experiment.learner = &spn_least_action_learner;
    experiment.sweeps = 100;
    experiment.runs = 5;
    g_autoptr(SpnResults) results = spn_results_new(&experiment);
    const double passes[2][5] = {{30, 100, 10, 100, 20}, {100, 100, 10, 100, 20}};
    for (int step = 0; step < 2; step++) {
        for (int run = 0; run < 5; run++) {
            double used = passes[step][run];
            SpnMeasurement sample = {.passes = used, .eps_t = used == 100 ? 0.01 : 0};
            spn_results_append(results, run, &sample, NULL);
        }
    }

    SpnPasses first = spn_passes_at(&experiment, results, 0);
    g_assert_cmpint(first.samples, ==, 5);
    g_assert_cmpint(first.unsolved, ==, 2);
    g_assert_cmpfloat(first.median, ==, 30);
    g_assert_cmpfloat(first.lower_quartile, ==, 20);
    g_assert_false(spn_passes_censored(&first));

    SpnPasses second = spn_passes_at(&experiment, results, 1);
    g_assert_true(spn_passes_censored(&second));
    g_assert_cmpint(spn_passes_at(&experiment, results, 2).samples, ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/divergence/exact", test_exact);
    g_test_add_func("/divergence/leaves-out-peak-and-bounds", test_leaves_out_peak_and_bounds);
    g_test_add_func("/divergence/errors-are-calibrated", test_errors_are_calibrated);
    g_test_add_func("/divergence/no-divergence", test_no_divergence);
    g_test_add_func("/divergence/unsolved-samples-count", test_unsolved_samples_count);
    return g_test_run();
}
