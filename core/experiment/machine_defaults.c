#include "core/experiment/machine_defaults.h"

static const struct {
    int hidden_units, inputs;
    double temperature;
    int sweeps, runs;
} defaults[][2] = {
    /* A wide loop; a smooth fall. */
    [SPN_TREE] = {[SPN_BINARY] = {9, 405, 2, 2000, 10}, [SPN_SPHERICAL] = {3, 150, 1, 1500, 8}},
    /* A plateau from which binary units freeze, and spherical ones specialise. */
    [SPN_FULL] = {[SPN_BINARY] = {3, 55, 5, 1500, 8}, [SPN_SPHERICAL] = {3, 75, 2, 600, 6}},
    /* Guessing until a jump; guessing for ever, beside a branch that learns. */
    [SPN_PARITY] = {[SPN_BINARY] = {2, 202, 5, 1000, 10}, [SPN_SPHERICAL] = {3, 240, 2, 800, 8}},
};

SpnExperiment spn_machine_defaults(SpnArchitecture architecture, SpnWeights weights,
                                   const SpnExperiment *from)
{
    SpnExperiment home = spn_experiment_default();
    home.machine = (SpnMachine){architecture, weights, defaults[architecture][weights].hidden_units,
                                defaults[architecture][weights].inputs};
    home.temperature = spn_range_at(defaults[architecture][weights].temperature);
    home.sweeps = defaults[architecture][weights].sweeps;
    home.runs = defaults[architecture][weights].runs;
    home.protocol = &spn_branches_protocol;
    home.alpha.automatic = true;
    home.seed = from->seed;
    home.compare = from->compare;
    return home;
}
