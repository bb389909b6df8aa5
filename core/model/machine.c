#include "core/model/machine.h"

#include <math.h>

const SpnArchitectureRow spn_architectures[] = {
    /* The defaults show a wide hysteresis loop (binary), or a smooth learning curve (spherical). */
    [SPN_TREE] = {{"tree", "Tree"},
                  "tree",
                  "Tree committee",
                  .takes_majority = true,
                  .defaults = {{9, 405, 2, 10}, {3, 150, 1, 8}}},
    /* A plateau from which binary units freeze, and spherical ones specialise. */
    [SPN_FULL] = {{"full", "Fully connected"},
                  "fully connected",
                  "Fully connected committee",
                  .shares_inputs = true,
                  .takes_majority = true,
                  .defaults = {{3, 55, 5, 8}, {3, 75, 2, 6}}},
    /* eps_g = 1/2 until a jump (binary), or for ever, beside a branch that learns (spherical). */
    [SPN_PARITY] = {{"parity", "Parity"},
                    "parity",
                    "Parity machine",
                    .defaults = {{2, 202, 5, 10}, {3, 240, 2, 8}}},
};
const SpnChoice spn_weight_types[] = {{"binary", "Binary"}, {"spherical", "Spherical"}, {0}};

bool spn_machine_is_perceptron(const SpnMachine *machine)
{
    return machine->hidden_units == 1;
}

bool spn_machine_lacks_majority(const SpnMachine *machine)
{
    return !spn_machine_multiplies_votes(machine) && machine->hidden_units % 2 == 0;
}

int spn_machine_receptive_fields(const SpnMachine *machine)
{
    const bool divided =
        !spn_machine_shares_inputs(machine) && machine->hidden_units != SPN_K_INFINITE;
    return divided ? machine->hidden_units : 1;
}

int spn_machine_nearest_inputs(const SpnMachine *machine, double inputs)
{
    const int units = spn_machine_receptive_fields(machine),
              stride = machine->weights == SPN_BINARY ? 2 : 1;
    const int fan_in = 1 + stride * (int)fmax(0, round((inputs / units - 1) / stride));
    return (fan_in * units > SPN_MAX_N ? fan_in - stride : fan_in) * units;
}

int spn_machine_fan_in(const SpnMachine *machine)
{
    return machine->inputs / (spn_machine_shares_inputs(machine) ? 1 : machine->hidden_units);
}

int spn_machine_weight_count(const SpnMachine *machine)
{
    return machine->hidden_units * spn_machine_fan_in(machine);
}

int64_t spn_machine_example_count(const SpnMachine *machine, double alpha)
{
    return llround(alpha * spn_machine_weight_count(machine));
}

bool spn_machine_has_ties(const SpnMachine *machine)
{
    return machine->weights == SPN_BINARY && spn_machine_fan_in(machine) % 2 == 0;
}

bool spn_machine_equal(const SpnMachine *a, const SpnMachine *b)
{
    return a->architecture == b->architecture && a->weights == b->weights &&
           a->hidden_units == b->hidden_units && a->inputs == b->inputs;
}
