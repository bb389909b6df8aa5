#include "core/model/machine.h"

#include <math.h>

int spn_machine_fan_in(const SpnMachine *machine)
{
    return machine->architecture == SPN_FULL ? machine->inputs
                                             : machine->inputs / machine->hidden_units;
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
