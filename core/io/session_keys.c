#include "core/io/session_keys.h"

#include "core/base/parameter_type.h"
#include "core/experiment/session/session.h"

/* Leaves room for the rounding of single-precision weights. */
#define ONE 1.001

const SpnColumn spn_measurement_columns[] = {
    {"eps_g", offsetof(SpnMeasurement, eps_g), false, true, 1 - ONE, ONE},
    {"eps_t", offsetof(SpnMeasurement, eps_t), false, true, 1 - ONE, ONE},
    {"R", offsetof(SpnMeasurement, overlap), false, true, -ONE, ONE},
    {"signed_R", offsetof(SpnMeasurement, signed_overlap), false, false, -ONE, ONE},
    {"acceptance", offsetof(SpnMeasurement, acceptance), false, false, 0, ONE},
    {"passes", offsetof(SpnMeasurement, passes), false, false, 0, SPN_MAX_SWEEPS},
    {"frozen", offsetof(SpnMeasurement, frozen), true, false, 0, 1},
    {"placed", offsetof(SpnMeasurement, placed), true, false, 0, 1},
    {"drift", offsetof(SpnMeasurement, drift), false, false, -2 * ONE, 2 * ONE},
    {"locked_units", offsetof(SpnMeasurement, locked_units), false, false, 0, SPN_MAX_SIMULATED_K},
    {0},
};

const SpnColumn spn_trail_columns[] = {
    {"alpha", offsetof(SpnTrailPoint, alpha), false, true, 0, SPN_MAX_ALPHA},
    {"temperature", offsetof(SpnTrailPoint, temperature), false, true, 0, SPN_MAX_TEMPERATURE},
    {"sweeps", offsetof(SpnTrailPoint, sweeps), false, true, 0, 1e18},
    {0},
};

const SpnParameter spn_shard_parameter = {
    .name = "shard",
    .type = &spn_type_shard,
    .max = SPN_MAX_RUNS,
};

double spn_column_get(const SpnColumn *column, const void *record)
{
    const void *member = (const char *)record + column->offset;
    return column->is_flag ? *(const bool *)member : *(const double *)member;
}

void spn_column_set(const SpnColumn *column, void *record, double value)
{
    void *member = (char *)record + column->offset;
    if (column->is_flag)
        *(bool *)member = value > 0;
    else
        *(double *)member = value;
}
