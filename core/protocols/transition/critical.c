/* alpha_c of a finite machine is where the poor state and the teacher's have equal weights in the
 * partition function. From a measured landscape F(d), with its barrier at d*, that is where
 *
 *     < -ln sum_{d > d*} exp(-F(d)) > = < -ln sum_{d <= d*} exp(-F(d)) >,
 *
 * and <.> is the quenched average over the runs. Finite-size scaling then fits
 * alpha_c(N) = alpha_c + a/N. */
#include "core/protocols/transition/critical.h"

#include "core/analysis/measured_landscape.h"
#include "core/experiment/schedule.h"
#include "core/protocols/transition/thermodynamic_integration.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

bool spn_measures_critical(const SpnExperiment *experiment)
{
    const bool integrates =
        experiment->protocol == &spn_up_protocol && experiment->alpha.from == 0 &&
        experiment->alpha.points > 2 && experiment->start == SPN_START_RANDOM &&
        experiment->machine.weights == SPN_BINARY && experiment->examples == SPN_RANDOM_EXAMPLES &&
        experiment->learner->thermal;
    return experiment->runs > 0 && experiment->temperature.points == 1 &&
           experiment->temperature.from > 0 &&
           (integrates || experiment->protocol->method->measures_landscape);
}

/* -ln of the sum of exp(-F) over some bins. Adds their mean training error to `eps_t`. */
static double state_free_energy(const float *free_energy, int count, int first, int end,
                                double *eps_t)
{
    double least = INFINITY, sum = 0, visited = 0, errors = 0;
    for (int d = first; d < end; d++)
        least = fmin(least, free_energy[d]);
    for (int d = first; d < end; d++) {
        const double weight = exp(least - free_energy[d]);
        sum += weight;
        visited += isnan(free_energy[count + d]) ? 0 : weight;
        errors += weight * fmax(free_energy[count + d], 0);
    }
    *eps_t += visited > 0 ? errors / visited : 0;
    return least - log(sum);
}

/* One more example adds ln(1 + (e^(1/T) - 1) eps_t) to the F of a state, or of a single d. */
static double rise_per_example(double temperature, double eps_t)
{
    return log1p(expm1(1 / temperature) * eps_t);
}

typedef struct {
    double examples, error;
} Shortfall;

/* The examples that are lacking for equal weights, if the teacher's state ends at d = `top`. */
static Shortfall shortfall(const SpnSolvedCurve *curve, int step, int bins, int top)
{
    g_autofree double *gaps = g_new(double, spn_results_runs(curve->results));
    double poor = 0, good = 0;
    int count = 0;
    for (int run = 0; run < spn_results_runs(curve->results); run++) {
        const float *free_energy = spn_results_detail(curve->results, SPN_LANDSCAPE, run, step);
        if (free_energy)
            gaps[count++] = state_free_energy(free_energy, bins, top + 1, bins, &poor) -
                            state_free_energy(free_energy, bins, 0, top + 1, &good);
    }
    const double temperature = curve->experiment.temperature.from;
    const double gain =
        rise_per_example(temperature, poor / count) - rise_per_example(temperature, good / count);
    return (Shortfall){-gsl_stats_mean(gaps, 1, count) / gain,
                       count > 1 ? gsl_stats_sd(gaps, 1, count) / sqrt(count) / fabs(gain) : NAN};
}

/* On a flat barrier chance decides where the two states are divided, and under a barrier below T
 * hardly anything does. Returns how far another choice would move the result. */
static double ambiguity(const SpnSolvedCurve *curve, int step, const SpnMeasuredLandscape *measured,
                        double examples)
{
    const double crest = measured->bins[measured->top].smooth -
                         fmax(2 * measured->barrier_error, 1 - measured->barrier);
    double most = 0;
    for (int d = 0; d < measured->floor; d++)
        if (d != measured->top && measured->bins[d].smooth > crest)
            most = fmax(most, fabs(shortfall(curve, step, measured->count, d).examples - examples));
    return most;
}

/* The landscape at one alpha gives the difference of the two free energies, and its slope. */
static SpnCritical equalise_weights(const SpnSolvedCurve *curve, int step)
{
    const double farthest = 0.15;
    const SpnMachine *machine = &curve->experiment.machine;
    const SpnCondition at = spn_schedule_step(&curve->experiment, step).at;
    SpnCritical critical = {NAN, NAN, NAN, NAN, at.alpha, .status = SPN_CRITICAL_UNCONVERGED};
    g_autofree SpnMeasuredLandscape *measured = spn_measure_landscape(curve, step);
    if (!measured)
        return critical;
    const bool converged = 10 * measured->unconverged <= measured->samples;
    critical.runs = measured->samples;
    critical.status = converged ? SPN_CRITICAL_LOW_BARRIER : SPN_CRITICAL_UNCONVERGED;
    if (isnan(measured->barrier))
        return critical;

    const Shortfall lacking = shortfall(curve, step, measured->count, measured->top);
    const double weights = spn_machine_weight_count(machine), shift = lacking.examples / weights;
    critical.alpha = (double)spn_machine_example_count(machine, at.alpha) / weights + shift;
    /* The step in alpha is exact to first order. */
    const double second_order = shift * shift / (2 * critical.alpha);
    critical.error =
        hypot(hypot(lacking.error, ambiguity(curve, step, measured, lacking.examples)) / weights,
              second_order);
    critical.barrier = measured->barrier;
    critical.barrier_error = measured->barrier_error;

    const double level_barrier =
        measured->barrier +
        lacking.examples *
            (rise_per_example(at.temperature, measured->bins[measured->top].eps_t) -
             rise_per_example(at.temperature, measured->bins[measured->floor].eps_t));
    if (converged && !(fabs(shift) <= farthest * critical.alpha))
        critical.status = SPN_CRITICAL_FAR_OFF;
    else if (converged && level_barrier > 1 && measured->barrier > 1)
        critical.status = SPN_CRITICAL_SOUND;
    return critical;
}

/* Of landscapes at several alpha, the one whose own alpha is nearest to its result. */
SpnCritical spn_measure_critical(const SpnSolvedCurve *curve)
{
    if (!curve->experiment.protocol->method->measures_landscape)
        return spn_integrate_critical(curve);

    SpnCritical best = equalise_weights(curve, 0);
    for (int step = 1; step < spn_results_front(curve->results); step++) {
        const SpnCritical other = equalise_weights(curve, step);
        if (isnan(best.alpha) ||
            fabs(other.alpha - other.landscape_alpha) < fabs(best.alpha - best.landscape_alpha))
            best = other;
    }
    return best;
}

const char *spn_critical_flaw(const SpnCritical *critical)
{
    static const char *const flaws[] = {[SPN_CRITICAL_SOUND] = "too few runs",
                                        [SPN_CRITICAL_UNCONVERGED] = "not converged",
                                        [SPN_CRITICAL_LOW_BARRIER] = "barrier too low",
                                        [SPN_CRITICAL_FAR_OFF] = "too far from the walk"};
    return flaws[critical->status];
}

bool spn_critical_family_has(const SpnExperiment *head, const SpnExperiment *other)
{
    return spn_measures_critical(other) && spn_experiment_same(head, other, SPN_PHYSICS);
}

SpnCriticalLimit spn_extrapolate_critical(const SpnSolvedCurve *curves, int count,
                                          const SpnExperiment *head)
{
    double inverses[SPN_MAX_CURVES], alphas[SPN_MAX_CURVES], errors[SPN_MAX_CURVES];
    double weights[SPN_MAX_CURVES], barriers[SPN_MAX_CURVES], barrier_errors[SPN_MAX_CURVES];
    int used = 0;
    SpnCriticalLimit limit = {.critical = {NAN, NAN, NAN, NAN, .landscape_alpha = NAN}};
    for (const SpnSolvedCurve *curve = curves; curve < curves + count; curve++) {
        if (!spn_critical_family_has(head, &curve->experiment))
            continue;
        const SpnCritical critical = spn_measure_critical(curve);
        inverses[used] = 1.0 / curve->experiment.machine.inputs;
        weights[used] = spn_machine_weight_count(&curve->experiment.machine);
        alphas[used] = critical.alpha;
        errors[used] = critical.error;
        barriers[used] = critical.barrier;
        barrier_errors[used] = critical.barrier_error;
        if (!spn_critical_is_sound(&critical))
            continue;
        used++;
        limit.critical.runs += critical.runs;
    }
    limit.has_alpha = used > 1 && spn_fit_line(inverses, alphas, errors, used, &limit.alpha);
    limit.has_barrier =
        used > 1 && spn_fit_line(weights, barriers, barrier_errors, used, &limit.barrier);
    limit.critical.alpha = limit.has_alpha ? limit.alpha.intercept : NAN;
    /* Points that scatter about the line by more than their errors widen the limit's. */
    double chi_squared = 0;
    for (int i = 0; i < used; i++)
        chi_squared += pow(
            (limit.alpha.intercept + limit.alpha.slope * inverses[i] - alphas[i]) / errors[i], 2);
    limit.critical.error =
        limit.alpha.intercept_error * (used > 2 ? sqrt(fmax(chi_squared / (used - 2), 1)) : 1);
    return limit;
}
