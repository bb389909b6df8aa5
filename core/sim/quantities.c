#include "core/sim/quantities.h"

#include <math.h>

const SpnQuantityRow spn_quantities[] = {
#define QUANTITY(NAME, member, key, KIND, ...) {key, SPN_##KIND, __VA_ARGS__},
#include "core/sim/quantities.def"
};

SpnMeasurement spn_measurement_blank(void)
{
    SpnMeasurement blank;
    for (SpnQuantity quantity = 0; quantity < SPN_QUANTITY_COUNT; quantity++)
        blank.values[quantity] = spn_quantities[quantity].kind == SPN_FLAG ? 0 : NAN;
    return blank;
}

bool spn_measurement_unsolved(const SpnMeasurement *measurement)
{
    return !isnan(measurement->passes) && measurement->eps_t > 0;
}

/* A spherical student at R > 0.9 may still be in a poor state, if its units are many. */
bool spn_measurement_has_rule(const SpnMeasurement *measurement, const SpnMachine *machine)
{
    return measurement->frozen > 0 && (machine->weights == SPN_BINARY || measurement->eps_g < 0.15);
}
