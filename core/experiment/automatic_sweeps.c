/* The constants were fitted to the share of unsettled steps over random settings with 100 to 600
 * weights. */
#include "core/experiment/automatic_sweeps.h"

#include "core/base/number.h"
#include "core/experiment/run/run.h"
#include "core/experiment/schedule.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

enum {
    FEWEST = 40,
    SET_UP = 10,        /* drawing the examples and measuring cost as much as so many sweeps */
    LEARNER_CAP = 2000, /* for a rule that stops by itself */
    ESCAPE_CAP = 30000,
};

/* The rise dE/T is Gaussian, with the mean s^2/2. Each example whose answer the flip turns adds
 * (2/T) tanh(1/2T) to s^2, so s^2 grows as the root of N. */
double spn_flip_variance(const SpnMachine *machine, double temperature)
{
    const double beta = 1 / temperature;
    const double unit_decides = spn_machine_multiplies_votes(machine)
                                    ? 1
                                    : 1 / sqrt(1 + G_PI_2 * (machine->hidden_units - 1));
    const double turned = unit_decides * sqrt(2 / (G_PI * spn_machine_fan_in(machine)));
    return spn_machine_weight_count(machine) * turned * 2 * beta * tanh(beta / 2);
}

/* Of binary flips, at this share of the range of alpha. */
static double acceptance_at(const SpnExperiment *experiment, double temperature, double share)
{
    const double variance =
        share * experiment->alpha.to * spn_flip_variance(&experiment->machine, temperature);
    return 2 * gsl_cdf_ugaussian_Q(sqrt(variance) / 2);
}

static double needed_at(const SpnExperiment *experiment, double temperature)
{
    const SpnMachine *machine = &experiment->machine;
    /* Each weight should flip fifty times where the jump is, at 0.6 of the range. The jump must
     * also be short beside a step. In a glass, further sweeps are wasted. */
    if (machine->weights == SPN_BINARY)
        return fmin(700 + 50 / acceptance_at(experiment, temperature, 0.6),
                    temperature < 0.5 ? 1500 : 15000);
    /* Hidden units that must first tell themselves apart take longer. */
    const bool breaks_symmetry = spn_machine_has_symmetry(machine);
    const int slowness = !breaks_symmetry ? 1 : spn_machine_shares_inputs(machine) ? 6 : 3;
    if (spn_experiment_uses_langevin(experiment, temperature))
        return breaks_symmetry ? 350 * slowness : 300 + 10 * machine->hidden_units;
    /* A spherical step is tuned to a fixed acceptance, and so shrinks as s^2 grows. */
    const double variance = experiment->alpha.to * spn_flip_variance(machine, temperature);
    return fmin(slowness * (100 + 10 * machine->hidden_units + 2 * variance), 8000);
}

/* What one run may cost, in the units of spn_run_work: under a second. A machine of over 600
 * weights gets more, in proportion to its size. */
static double affordable(const SpnExperiment *experiment)
{
    const SpnMachine *machine = &experiment->machine;
    SpnExperiment one_sweep = *experiment;
    one_sweep.sweeps = one_sweep.replicas = 1;
    /* An accepted flip costs several times as much as a rejected one. */
    const double work =
        machine->weights == SPN_BINARY
            ? 3e11 / (1 + 4 * acceptance_at(experiment, experiment->temperature.to, 0.5))
            : 1e11;
    return work * fmax(spn_machine_weight_count(machine) / 600.0, 1) / spn_run_work(&one_sweep) -
           SET_UP;
}

int spn_automatic_sweeps(const SpnExperiment *experiment)
{
    const SpnMethod *method = experiment->protocol->method;
    if (method->measures_lifetime)
        return ESCAPE_CAP;
    if (!method->averages || !experiment->learner->thermal || experiment->runs == 0)
        return LEARNER_CAP;
    const double needed = fmax(needed_at(experiment, experiment->temperature.from),
                               needed_at(experiment, experiment->temperature.to));
    return (int)spn_number_round(fmax(fmin(needed, affordable(experiment)), FEWEST), 2);
}
