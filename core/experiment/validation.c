/* The rules that tie an experiment's parameters to each other. Messages name the options. */
#include "core/base/error.h"
#include "core/base/number.h"
#include "core/experiment/schedule.h"

static bool check_units(const SpnMachine *machine, GError **error)
{
    int units = machine->hidden_units;
    if (units > SPN_MAX_SIMULATED_K)
        return spn_refuse(error,
                          "-K/--hidden-units: a simulation takes 1 to %d; for theory alone give "
                          "--runs 0",
                          SPN_MAX_SIMULATED_K);
    if (machine->architecture != SPN_PARITY && units % 2 == 0)
        return spn_refuse(error,
                          "-K/--hidden-units: a committee needs an odd number, such as %d or %d, "
                          "not %d",
                          units - 1, units + 1, units);
    return true;
}

bool spn_units_can_be_simulated(const SpnMachine *machine)
{
    return check_units(machine, NULL);
}

static bool check_inputs(const SpnMachine *machine, GError **error)
{
    int units = machine->hidden_units, inputs = machine->inputs;
    if (machine->architecture == SPN_FULL || inputs % units == 0)
        return true;

    int below = CLAMP(inputs / units, 1, SPN_MAX_N / units - 1) * units;
    return spn_refuse(error,
                      "-N/--inputs: %d is not a multiple of K = %d; the nearest are %d and %d",
                      inputs, units, below, below + units);
}

static bool check_size(const SpnExperiment *experiment, GError **error)
{
    int steps = spn_schedule_length(experiment);
    if (experiment->runs > SPN_MAX_MEASUREMENTS / steps)
        return spn_refuse(error,
                          "--runs: %d steps of --alpha allow at most %d runs, since runs x steps "
                          "is limited to %d",
                          steps, SPN_MAX_MEASUREMENTS / steps, SPN_MAX_MEASUREMENTS);

    const SpnMachine *machine = &experiment->machine;
    if (spn_machine_example_count(machine, experiment->alpha.to) > SPN_MAX_EXAMPLES) {
        double most = (double)SPN_MAX_EXAMPLES / spn_machine_weight_count(machine);
        return spn_refuse(error,
                          "--alpha: -N %d allows about %s at most, since a run is limited to %d "
                          "examples by memory",
                          machine->inputs, spn_number_text(spn_number_round(most, 3)).chars,
                          SPN_MAX_EXAMPLES);
    }

    SpnChainSetup setup = spn_experiment_chain_setup(experiment, 0);
    double memory = spn_chain_memory(&setup);
    return memory <= SPN_MAX_RUN_MEMORY ||
           spn_refuse(error,
                      "-N/--inputs and --alpha: one run would need %.0f MB of memory, and the "
                      "limit is %.0f MB; lower either",
                      memory / 1e6, SPN_MAX_RUN_MEMORY / 1e6);
}

static bool check_simulation(const SpnExperiment *experiment, GError **error)
{
    if (experiment->algorithm == SPN_LEAST_ACTION && experiment->machine.weights != SPN_SPHERICAL)
        return spn_refuse(error, "--algorithm: least-action needs --weights spherical; binary "
                                 "weights take metropolis");
    return check_units(&experiment->machine, error) && check_inputs(&experiment->machine, error) &&
           check_size(experiment, error);
}

/* A simulation may go without a theory, unless one was asked for by name. */
static bool check_theory(const SpnExperiment *experiment, GError **error)
{
    bool named = experiment->approximation != SPN_AUTO;
    SpnTheoryQuery query = spn_experiment_theory_query(experiment);
    g_autoptr(GError) why = NULL;
    if ((!named && experiment->runs > 0) || spn_theory_applies(&query, &why))
        return true;
    return spn_refuse(error, "%s: %s", named ? "--approximation" : "-K/--hidden-units",
                      why->message);
}

bool spn_experiment_validate(const SpnExperiment *experiment, GError **error)
{
    if (experiment->spacing == SPN_SPACING_LOG && experiment->alpha.from <= 0)
        return spn_refuse(error, "--alpha: with --spacing log it must start above 0");
    return (experiment->runs == 0 || check_simulation(experiment, error)) &&
           check_theory(experiment, error);
}
