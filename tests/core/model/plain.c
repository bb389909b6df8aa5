#include "tests/core/model/plain.h"

int plain_output(const SpnMachine *machine, const int32_t *weights, const int8_t *inputs)
{
    const int n = spn_machine_fan_in(machine);
    int sum = 0, product = 1;
    for (int k = 0; k < machine->hidden_units; k++) {
        const int first_input = machine->architecture == SPN_FULL ? 0 : k * n;
        int64_t field = 0;
        for (int i = 0; i < n; i++)
            field += (int64_t)weights[k * n + i] * inputs[first_input + i];
        if (field == 0 && machine->weights == SPN_BINARY)
            field = (int64_t)weights[(size_t)k * n] * inputs[first_input];
        sum += field < 0 ? -1 : 1;
        product *= field < 0 ? -1 : 1;
    }
    return machine->architecture == SPN_PARITY ? product : sum < 0 ? -1 : 1;
}

double plain_eps_g(const SpnMachine *machine, const int32_t *student, const int32_t *teacher)
{
    const int patterns = 1 << machine->inputs;
    int8_t inputs[32] = {0};
    double wrong = 0;
    for (int pattern = 0; pattern < patterns; pattern++) {
        for (int i = 0; i < machine->inputs; i++)
            inputs[i] = pattern >> i & 1 ? -1 : 1;
        wrong += plain_output(machine, student, inputs) != plain_output(machine, teacher, inputs);
    }
    return wrong / patterns;
}

int plain_random_int(GRand *random, int low, int high)
{
    return g_rand_int_range(random, low, high + 1);
}

SpnMachine plain_random_machine(GRand *random, int max_units, int max_fan_in)
{
    const SpnArchitecture architecture = plain_random_int(random, SPN_TREE, SPN_PARITY);
    const SpnWeights weights = plain_random_int(random, SPN_BINARY, SPN_SPHERICAL);
    const int units = architecture == SPN_PARITY
                          ? plain_random_int(random, 2, max_units)
                          : 2 * plain_random_int(random, 0, (max_units - 1) / 2) + 1;
    const int fan_in = plain_random_int(random, 1, max_fan_in);
    return (SpnMachine){architecture, weights, units,
                        architecture == SPN_FULL ? fan_in : units * fan_in};
}
