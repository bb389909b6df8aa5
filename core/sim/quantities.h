/* The measurement of one training. Each of its members is a row of quantities.def. */
#pragma once

#include "core/model/machine.h"

enum { SPN_MAX_SWEEPS = 1000000000 };
#define SPN_FROZEN_OVERLAP 0.9

typedef enum {
#define QUANTITY(NAME, ...) SPN_##NAME,
#include "core/sim/quantities.def"
#undef QUANTITY
    SPN_QUANTITY_COUNT
} SpnQuantity;

typedef union {
    struct {
#define QUANTITY(NAME, member, ...) double member;
#include "core/sim/quantities.def"
#undef QUANTITY
    };
    double values[SPN_QUANTITY_COUNT];
} SpnMeasurement;

typedef struct {
    const char *key;
    enum { SPN_REQUIRED, SPN_OPTIONAL, SPN_FLAG /* 0 or 1; runs are counted, not averaged */ } kind;
    double min, max;
    const char *words, *symbol; /* markup */
} SpnQuantityRow;

extern const SpnQuantityRow spn_quantities[SPN_QUANTITY_COUNT];

/* With no flag set, and nothing else known. */
SpnMeasurement spn_measurement_blank(void);

/* Whether the learner used up its passes. */
bool spn_measurement_unsolved(const SpnMeasurement *measurement);

/* Whether the student is past every poor state and plateau, as far as can be told with no theory.
 * The verdict of core/analysis/verdict.h falls back on this. */
bool spn_measurement_has_rule(const SpnMeasurement *measurement, const SpnMachine *machine);
