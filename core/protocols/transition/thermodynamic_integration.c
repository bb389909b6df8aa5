/* alpha_c by thermodynamic integration. F = -ln Z is the free energy in units of T. At alpha = 0
 * the poor state has F = -M ln 2, and the teacher 0. Each example raises the quenched average of
 * the poor state's F by an amount that is estimated from its measured eps_g and eps_t, with a model
 * that errs by under 0.2% on the replica theory's curves. These amounts are integrated over alpha
 * until the two free energies are equal. M counts the weights, and p is the label noise. */
#include "core/protocols/transition/thermodynamic_integration.h"

#include "core/analysis/verdict.h"
#include "core/base/numerics.h"
#include "core/experiment/schedule.h"
#include "core/protocols/transition/plan.h"
#include "core/protocols/wang_landau.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>

/* The share u of the state's students that answer a new input unlike the teacher is modelled as
 * Phi(m sqrt(1 + s^2) + s z), with z Gaussian over the inputs. Its mean is Phi(m) = eps_g. */
typedef struct {
    double c, noise, m; /* c = exp(-1/T) */
    double eps_t;       /* as measured */
    double free_energy; /* at the last s that was tried */
} NewExample;

/* F rises by -<ln y>, with y = 1 - (1 - c) u, and eps_t = <c u/y>. A flipped label turns u into
 * 1 - u. Returns the model's eps_t, less the measured one. */
static double excess_training_error(double spread, void *data)
{
    enum { NODES = 10 };
    const double step = 0.5;
    NewExample *example = data;
    const double mean = example->m * hypot(1, spread);
    double eps_t = 0;
    example->free_energy = 0;
    for (int i = -NODES; i <= NODES; i++) {
        const double z = i * step, weight = step * exp(-z * z / 2) / sqrt(2 * G_PI);
        const double clean = erfc(-(mean + spread * z) / G_SQRT2) / 2;
        for (int flipped = 0; flipped <= (example->noise > 0); flipped++) {
            const double u = flipped ? 1 - clean : clean, y = 1 - (1 - example->c) * u;
            const double share = weight * (flipped ? example->noise : 1 - example->noise);
            eps_t += share * example->c * u / y;
            example->free_energy -= share * log(y);
        }
    }
    return eps_t - example->eps_t;
}

double spn_example_free_energy(double temperature, double noise, double eps_g, double eps_t)
{
    const double widest = 3;
    NewExample example = {exp(-1 / temperature), noise, gsl_cdf_ugaussian_Pinv(eps_g),
                          .eps_t = eps_t};
    double spread = spn_find_root(excess_training_error, &example, 0, widest, 1e-3);
    if (isnan(spread))
        spread = excess_training_error(0, &example) > 0 ? 0 : widest;
    /* Chance may put eps_t where no s reaches. The rest counts to first order in 1 - c. */
    const double excess = excess_training_error(spread, &example);
    return example.free_energy - expm1(1 / temperature) * excess / 2;
}

/* The sums over the runs at one step. */
typedef struct {
    double alpha; /* P/M */
    double runs, eps_g, eps_t;
} StepSums;

static void add_run(StepSums *sums, const SpnMeasurement *measurement, int sign)
{
    if (!measurement)
        return;
    sums->runs += sign;
    sums->eps_g += sign * measurement->eps_g;
    sums->eps_t += sign * measurement->eps_t;
}

typedef struct {
    double alpha;
    double slope_share; /* of alpha: what it owes to the slope of h beyond the last step */
} Integral;

/* alpha_c solves: integral of h over alpha = ln 2 - ln(copies of the teacher)/M, where h is what an
 * example adds to the poor state's F, less the p/T that it adds to the teacher's. Past the last
 * step, h goes on along its chord over the second half. `left_out` is a run, or -1. */
static Integral integrate(const SpnSolvedCurve *curve, const StepSums *sums, int steps,
                          int left_out)
{
    const SpnExperiment *experiment = &curve->experiment;
    const double temperature = experiment->temperature.from,
                 teacher = experiment->noise / temperature;
    double entropy = G_LN2 - spn_teacher_log_copies(&experiment->machine) /
                                 spn_machine_weight_count(&experiment->machine);
    double h = -log((1 + exp(-1 / temperature)) / 2) - teacher, halfway = h;
    const int last = steps - 1;
    for (int step = 1; step <= last; step++) {
        StepSums here = sums[step];
        add_run(&here, left_out < 0 ? NULL : spn_results_get(curve->results, left_out, step), -1);
        const double next =
            spn_example_free_energy(temperature, experiment->noise, here.eps_g / here.runs,
                                    here.eps_t / here.runs) -
            teacher;
        const double width = here.alpha - sums[step - 1].alpha, area = width * (h + next) / 2;
        if (area >= entropy) {
            /* h is linear within a step, so the area is quadratic in alpha. */
            const double end = sqrt(h * h + 2 * entropy * (next - h) / width);
            return (Integral){sums[step - 1].alpha + 2 * entropy / (h + end), 0};
        }
        entropy -= area;
        h = next;
        halfway = step == last / 2 ? h : halfway;
    }
    const double slope = (h - halfway) / (sums[last].alpha - sums[last / 2].alpha);
    const double rest = h > 0 ? 2 * entropy / (h + sqrt(h * h + 2 * slope * entropy)) : NAN;
    return (Integral){sums[last].alpha + rest, rest - entropy / h};
}

/* A unit of few weights matches the teacher's by chance, without being held there. */
static bool samples_poor_state(const SpnSolvedCurve *curve, int step)
{
    const SpnResults *results = curve->results;
    const bool locked =
        spn_machine_fan_in(&curve->experiment.machine) > 20 &&
        spn_results_summarise(results, step, SPN_LOCKED_UNITS, SPN_ALL_RUNS).mean > 0;
    const double flips = curve->experiment.sweeps *
                         spn_results_summarise(results, step, SPN_ACCEPTANCE, SPN_ALL_RUNS).mean;
    const SpnVerdictCounts counts = spn_count_verdicts(curve, step, false);
    return !locked && spn_results_count_runs(results, step).frozen == 0 &&
           flips >= SPN_ENOUGH_FLIPS && spn_verdict_on_mean(&counts) == SPN_SETTLED;
}

/* The statistical error is the jackknife's. On the curves of the replica theory, the straight
 * continuation of h errs by up to a sixth of what its slope contributes. */
SpnCritical spn_integrate_critical(const SpnSolvedCurve *curve)
{
    enum { MOST_LEFT_OUT = 40 };
    const SpnResults *results = curve->results;
    const SpnMachine *machine = &curve->experiment.machine;
    SpnCritical critical = {
        NAN, NAN, NAN, NAN, NAN, spn_results_begun(results), SPN_CRITICAL_UNCONVERGED};
    g_autofree StepSums *sums = g_new0(StepSums, spn_schedule_length(&curve->experiment));
    int steps = 1;
    for (; steps < spn_results_front(results) && samples_poor_state(curve, steps); steps++) {
        sums[steps].alpha = (double)spn_machine_example_count(
                                machine, spn_schedule_step(&curve->experiment, steps).x) /
                            spn_machine_weight_count(machine);
        for (int run = 0; run < spn_results_runs(results); run++)
            add_run(&sums[steps], spn_results_get(results, run, steps), 1);
    }
    if (steps < 3)
        return critical;

    double others[MOST_LEFT_OUT];
    int count = 0;
    for (int run = 0; run < spn_results_runs(results) && count < MOST_LEFT_OUT; run++)
        if (spn_results_count(results, run) > 0 && critical.runs > 1)
            others[count++] = integrate(curve, sums, steps, run).alpha;
    const Integral integral = integrate(curve, sums, steps, -1);
    const double statistical =
        count > 1 ? gsl_stats_sd(others, 1, count) * (critical.runs - 1) / sqrt(critical.runs)
                  : NAN;
    critical.alpha = integral.alpha;
    critical.error = hypot(statistical, integral.slope_share / 6);
    if (sums[steps - 1].alpha >= SPN_LEAST_INTEGRATED_SHARE * critical.alpha)
        critical.status = SPN_CRITICAL_SOUND;
    return critical;
}
