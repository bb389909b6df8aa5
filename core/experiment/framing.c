#include "core/experiment/framing.h"

#include "core/base/number.h"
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
    double alpha = 1;
    while (alpha < SPN_MAX_ALPHA && spn_solution_stable_error(solution, alpha) > goal)
        alpha *= 1.05;
    return alpha;
}

static double needed_top(const SpnSolution *solution)
{
    const double *transitions = spn_solution_info(solution)->transitions;
    const double critical = transitions[SPN_ALPHA_C], spinodal = transitions[SPN_ALPHA_S];
    if (isnan(critical))
        return end_of_fall(solution);
    /* Past a spinodal the runs need room to arrive. */
    return spinodal < REACHABLE * critical ? 1.25 * spinodal : 2 * critical;
}

SpnRange spn_frame_range(const SpnSolution *solution)
{
    static const double steps[] = {1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10};
    const double least = fmin(needed_top(solution), SPN_MAX_ALPHA) / SPN_AUTOMATIC_POINTS;
    const double decade = pow(10, floor(log10(least)));
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(steps) && steps[i] * decade < least)
        i++;
    const double step = spn_number_round(steps[i] * decade, 2);
    /* A narrow loop needs finer steps. */
    const double *transitions = spn_solution_info(solution)->transitions;
    const int split = transitions[SPN_ALPHA_S] < 1.4 * transitions[SPN_ALPHA_C] ? 2 : 1;
    return (SpnRange){step / split, spn_number_round(step * SPN_AUTOMATIC_POINTS, 3),
                      split * SPN_AUTOMATIC_POINTS, false};
}

bool spn_experiment_frame(SpnExperiment *experiment, GError **error)
{
    if (!experiment->alpha.automatic)
        return true;
    if (!spn_experiment_validate(experiment, error))
        return false;
    SpnTheoryQuery query = spn_experiment_theory_query(experiment);
    if (experiment->runs > 0)
        query.theory = &spn_best_theory;
    g_autoptr(SpnSolution) solution = spn_theory_solve(&query, NULL, NULL, error);
    if (solution)
        experiment->alpha = spn_frame_range(solution);
    return solution != NULL;
}
