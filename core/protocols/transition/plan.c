#include "core/protocols/transition/plan.h"

#include "core/base/error.h"
#include "core/base/number.h"
#include "core/experiment/automatic_range.h"
#include "core/experiment/automatic_sweeps.h"
#include "core/experiment/rules.h"
#include "core/protocols/transition/critical.h"
#include "core/protocols/wang_landau.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

/* Hidden units lock onto the teacher one at a time, which holds a walk up. */
static bool walks_converge(const SpnExperiment *experiment)
{
    const int most_weights = experiment->machine.hidden_units > 1 ? 190 : 260;
    return spn_machine_weight_count(&experiment->machine) <= most_weights &&
           experiment->alpha.to *
                   spn_flip_variance(&experiment->machine, experiment->temperature.from) <=
               20;
}

/* How many proposals take a few seconds. With many examples, each costs more. */
static double budget(const SpnExperiment *experiment, double proposals)
{
    const double examples = experiment->alpha.to * spn_machine_weight_count(&experiment->machine);
    return proposals * fmin(8000 / (2000 + examples), 1);
}

static void plan_walks(SpnExperiment *experiment)
{
    const double proposals = budget(experiment, 2.5e8);
    const double runs = proposals /
                        spn_wang_landau_method.sweeps(&experiment->machine, experiment->sweeps) /
                        spn_machine_weight_count(&experiment->machine);
    experiment->runs = (int)spn_number_round(CLAMP(runs, 30, 600), 1);
}

/* The way ends at alpha_c, or before it where the weights would flip too seldom. */
static bool plan_integration(SpnExperiment *experiment, int sweeps, GError **error)
{
    enum { POINTS = 9, FEWEST_RUNS = 12, MOST_RUNS = 100, FEWEST_SWEEPS = 400 };
    const double proposals = budget(experiment, 1e9), flips = 2 * SPN_ENOUGH_FLIPS,
                 least_share = 0.45;
    const double critical = experiment->alpha.to,
                 variance = spn_flip_variance(&experiment->machine, experiment->temperature.from);
    const double all_sweeps = proposals / POINTS / spn_machine_weight_count(&experiment->machine);
    const double needed = flips / (2 * gsl_cdf_ugaussian_Q(sqrt(critical * variance) / 2));
    const double affordable = fmax(fmin(needed, all_sweeps / FEWEST_RUNS), FEWEST_SWEEPS);
    experiment->sweeps = sweeps > 0 ? sweeps : (int)spn_number_round(affordable, 2);

    const double reach =
        pow(2 * gsl_cdf_ugaussian_Qinv(fmin(flips / experiment->sweeps, 1) / 2), 2) / variance;
    if (sweeps == 0 && reach < least_share * critical)
        return spn_refuse(error,
                          "`inputs`: at T = %s a student with N = %d freezes long before alpha_c; "
                          "take fewer, a higher `temperature`, or far more `sweeps` than %d",
                          spn_number_text(experiment->temperature.from).chars,
                          experiment->machine.inputs, experiment->sweeps);
    const double top = spn_round_alpha(CLAMP(reach, least_share * critical, critical));
    experiment->protocol = &spn_up_protocol;
    experiment->alpha = (SpnRange){0, top, POINTS, .automatic = false};
    const double runs = all_sweeps / experiment->sweeps / 3;
    experiment->runs = (int)CLAMP(runs, FEWEST_RUNS, MOST_RUNS);
    return true;
}

bool spn_plan_measurement_near(SpnExperiment *experiment, double critical, bool must_walk,
                               int sweeps, GError **error)
{
    if (experiment->temperature.points > 1)
        return spn_refuse(
            error, "`temperature`: alpha_c is measured at single values; give a list with commas");
    experiment->protocol = &spn_landscape_protocol;
    experiment->alpha = spn_range_at(isnan(critical) ? 1 : critical);
    experiment->alpha.automatic = isnan(critical);
    experiment->spacing = SPN_SPACING_LINEAR;
    experiment->start = SPN_START_RANDOM;
    experiment->runs = 1;

    /* The rules of a landscape hold for both methods, but for its size. */
    const SpnMachine machine = experiment->machine;
    if (machine.hidden_units <= SPN_MAX_SIMULATED_K)
        experiment->machine.inputs = 7 * spn_machine_receptive_fields(&machine);
    const bool framed =
        spn_experiment_validate(experiment, error) && spn_experiment_resolve(experiment, error);
    experiment->machine = machine;
    if (!framed)
        return false;
    if (!must_walk && !walks_converge(experiment))
        return plan_integration(experiment, sweeps, error);
    plan_walks(experiment);
    return true;
}

bool spn_experiment_plan_measurement(SpnExperiment *experiment, bool must_walk, int sweeps,
                                     GError **error)
{
    return spn_plan_measurement_near(experiment, NAN, must_walk, sweeps, error);
}

/* The weights of the two states are made equal by a slope that holds only near the landscape's
 * alpha. */
bool spn_measurement_recentre(SpnSession *session)
{
    const double farthest = 0.04;
    bool moved = false;
    for (guint i = 0; i < session->curves->len; i++) {
        SpnCurve *curve = session->curves->pdata[i];
        if (!curve->experiment.protocol->method->measures_landscape)
            continue;
        const SpnCritical critical = spn_measure_critical(
            &(SpnSolvedCurve){.experiment = curve->experiment, .results = curve->results});
        const double ratio = critical.alpha / critical.landscape_alpha;
        if (fabs(ratio - 1) > farthest) {
            curve->experiment.alpha =
                spn_range_at(spn_round_alpha(critical.landscape_alpha * CLAMP(ratio, 0.5, 1.5)));
            spn_curve_forget_runs(curve);
            moved = true;
        }
    }
    return moved;
}
