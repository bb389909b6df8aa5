/* What the reader and the writer of sessions share: runs and trails are stored as columns. */
#pragma once

#include "core/base/parameter.h"

#include <stddef.h>

/* One member of an array of structs, as a JSON array. */
typedef struct {
    const char *key;
    size_t offset;
    bool is_flag; /* a bool, written as 0 or 1; else a double, with null for NAN */
    bool required;
    double min, max;
} SpnColumn;

/* Both end with a NULL key. */
extern const SpnColumn spn_measurement_columns[]; /* of SpnMeasurement */
extern const SpnColumn spn_trail_columns[];       /* of SpnTrailPoint, without its measurement */

/* For an SpnShard. */
extern const SpnParameter spn_shard_parameter;

double spn_column_get(const SpnColumn *column, const void *record);
void spn_column_set(const SpnColumn *column, void *record, double value);
