#include "core/experiment/automatic_range.h"

#include "core/base/number.h"
#include "core/experiment/automatic_sweeps.h"
#include "core/experiment/rules.h"

#include <math.h>

static const double FALLEN_ERROR = 0.1;

/* A spinodal beyond this many times alpha_c lies behind a barrier that no run sees vanish. */
static const double REACHABLE = 2.5;

/* Where the stable state's eps_g reaches FALLEN_ERROR, or nearly all of its fall to a plateau. */
static double end_of_fall(const SpnSolution *solution)
{
    const double goal =
        fmax(FALLEN_ERROR, spn_solution_stable_error(solution, SPN_MAX_ALPHA) + 0.02);
    double alpha = goal > 0.5 ? 10 : 1; /* it never falls */
    while (alpha < SPN_MAX_ALPHA && spn_solution_stable_error(solution, alpha) > goal)
        alpha *= 1.05;
    return alpha;
}

/* Past the capacity, and further in the warm. A spherical committee holds about 3 labels a weight.
 */
static double past_capacity(const SpnSolutionInfo *info)
{
    const double capacity = info->transitions[SPN_ALPHA_CAPACITY];
    return (isnan(capacity) ? 4 : fmin(1.9 * capacity, capacity + 1.9)) *
           (1 + info->query.temperature);
}

static double needed_top(const SpnExperiment *experiment, const SpnSolution *solution)
{
    if (spn_labels_are_random(spn_solution_info(solution)->query.task.noise))
        return past_capacity(spn_solution_info(solution));
    const double *transitions = spn_solution_info(solution)->transitions;
    const double spinodal = transitions[SPN_ALPHA_S],
                 critical = fmin(transitions[SPN_ALPHA_C], spinodal);
    if (isnan(critical))
        return end_of_fall(solution);
    /* A poor state that freezes lasts to the end of the glass. */
    const double glass_end = transitions[SPN_ALPHA_GLASS_END];
    if (glass_end < 3 * critical && !isnan(transitions[SPN_ALPHA_ZERO_ENTROPY]))
        return 1.2 * glass_end;
    /* Past a spinodal the runs need room to arrive. */
    if (spinodal < REACHABLE * critical)
        return 1.25 * spinodal;
    /* Students that will be placed at the teacher need not wait for a jump. With five or more units
     * the two branches are far apart by 1.3 alpha_c, and beyond it the poor one only creeps or
     * freezes. */
    const bool ends_early =
        experiment->protocol->route.places_teacher && experiment->machine.hidden_units >= 5;
    return (ends_early ? 1.3 : 2) * critical;
}

/* A narrow loop does. So does a binary tree just above its glass, whose units lock one by one. */
static bool needs_fine_steps(const SpnSolutionInfo *info)
{
    const SpnMachine *machine = &info->query.task.machine;
    const double temperature = info->query.temperature;
    return info->transitions[SPN_ALPHA_S] < 1.4 * info->transitions[SPN_ALPHA_C] ||
           (machine->weights == SPN_BINARY && spn_machine_is_tree_committee(machine) &&
            isfinite(info->transitions[SPN_ALPHA_S]) && temperature >= 0.5 && temperature < 1.5);
}

static SpnRange automatic_sweep(const SpnExperiment *experiment, const SpnSolution *solution,
                                double stretch)
{
    static const double steps[] = {1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10};
    const double least =
        fmin(stretch * needed_top(experiment, solution), SPN_MAX_ALPHA) / SPN_AUTOMATIC_POINTS;
    const double decade = pow(10, floor(log10(least)));
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(steps) && steps[i] * decade < least)
        i++;
    const double step = spn_number_round(steps[i] * decade, 2);
    const int split = needs_fine_steps(spn_solution_info(solution)) ? 2 : 1;
    return (SpnRange){step / split, spn_number_round(step * SPN_AUTOMATIC_POINTS, 3),
                      split * SPN_AUTOMATIC_POINTS, .automatic = false};
}

double spn_middle_temperature(const SpnExperiment *experiment)
{
    const double top = spn_experiment_theory_query(experiment).temperature;
    return experiment->temperature.points > 1
               ? sqrt(top * fmax(experiment->temperature.from, top / 10))
               : top;
}

SpnTheoryQuery spn_automatic_range_query(const SpnExperiment *experiment)
{
    SpnTheoryQuery query = spn_experiment_theory_query(experiment);
    query.temperature = spn_middle_temperature(experiment);
    query.theory = &spn_best_theory;
    /* In the cold, the theory of a noisy teacher ends at the capacity. */
    const bool cold =
        query.learning == SPN_EQUILIBRIUM && query.temperature < spn_theory_coldest(&query.task);
    if (!cold && spn_theory_choose(&query, NULL))
        return query;
    if (spn_labels_are_random(experiment->noise)) {
        SpnMachine *machine = &query.task.machine;
        machine->architecture =
            machine->architecture == SPN_FULL ? SPN_TREE : machine->architecture;
        query.learning = SPN_EQUILIBRIUM;
        return query;
    }
    return (SpnTheoryQuery){
        {.machine = experiment->machine}, query.temperature, .theory = query.theory};
}

bool spn_takes_single_alpha(const SpnExperiment *experiment)
{
    return experiment->temperature.points > 1 || !experiment->protocol->method->averages;
}

double spn_round_alpha(double alpha)
{
    const double coarse = spn_number_round(alpha, 2);
    return fabs(coarse / alpha - 1) < 0.01 ? coarse : spn_number_round(alpha, 3);
}

SpnRange spn_automatic_range(const SpnExperiment *experiment, const SpnSolution *solution)
{
    /* Noise that the theory knows nothing of delays everything. */
    const double noise = experiment->noise - spn_solution_info(solution)->query.task.noise;
    if (!spn_takes_single_alpha(experiment))
        return automatic_sweep(experiment, solution, 1 / (1 - 2 * noise));

    const double critical = spn_solution_info(solution)->transitions[SPN_ALPHA_C];
    const SpnMethod *method = experiment->protocol->method;
    const double alpha = spn_labels_are_random(experiment->noise) ? needed_top(experiment, solution)
                         : isnan(critical)                        ? end_of_fall(solution)
                         : method->choose_alpha
                             ? method->choose_alpha(&experiment->machine, solution)
                             : critical;
    return spn_range_at(fmin(spn_round_alpha(alpha), SPN_MAX_ALPHA));
}

static bool resolve_range(SpnExperiment *experiment, GError **error)
{
    if (!experiment->alpha.automatic)
        return true;
    if (!spn_experiment_validate(experiment, error))
        return false;
    SpnTheoryQuery query = spn_automatic_range_query(experiment);
    if (experiment->runs == 0)
        query.theory = experiment->theory;
    g_autoptr(SpnSolution) solution = spn_theory_solve(&query, NULL, NULL, error);
    if (solution)
        experiment->alpha = spn_automatic_range(experiment, solution);
    return solution != NULL;
}

bool spn_experiment_resolve(SpnExperiment *experiment, GError **error)
{
    if (!resolve_range(experiment, error))
        return false;
    if (experiment->sweeps != SPN_AUTOMATIC_SWEEPS)
        return true;
    if (!spn_experiment_validate(experiment, error))
        return false;
    experiment->sweeps = spn_automatic_sweeps(experiment);
    return true;
}
