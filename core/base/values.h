/* The values of parameters that are more than one number. */
#pragma once

#include <stdbool.h>

enum {
    SPN_MAX_POINTS = 10000,
    SPN_AUTOMATIC_POINTS = 20,
    SPN_MAX_LISTED = 64,
    SPN_MAX_PANELS = 4,
    SPN_MAX_CURVES = 32
};

typedef struct {
    double from, to; /* both included; from <= to */
    int points;
    bool automatic; /* the numbers only stand in until spn_experiment_resolve has chosen them */
    bool listed;    /* the points are these, and not evenly spaced */
    double values[SPN_MAX_LISTED];
} SpnRange;

static inline SpnRange spn_range_at(double value)
{
    return (SpnRange){value, value, 1, .automatic = false};
}

/* The runs r with r mod count = index - 1. */
typedef struct {
    int index, count;
} SpnShard;

typedef struct {
    unsigned views[SPN_MAX_PANELS]; /* SpnView */
    int count;
} SpnPanels;

typedef struct {
    double low, high; /* NAN is automatic */
} SpnLimits;

/* For each curve 0, which is automatic, or SPN_COLOUR_GIVEN plus 0xRRGGBB. */
enum { SPN_COLOUR_GIVEN = 1 << 24 };
typedef struct {
    unsigned of[SPN_MAX_CURVES];
} SpnColours;

/* Pixels become points only when the resolution is known. */
typedef enum { SPN_UNIT_PT, SPN_UNIT_MM, SPN_UNIT_IN, SPN_UNIT_PX } SpnLengthUnit;

typedef struct {
    double width, height; /* NAN is the style's own size */
    SpnLengthUnit unit;
} SpnSize;

/* The length of a unit in points. Only pixels need `dpi`. */
static inline double spn_unit_points(SpnLengthUnit unit, double dpi)
{
    const double per_inch[] = {
        [SPN_UNIT_PT] = 72, [SPN_UNIT_MM] = 25.4, [SPN_UNIT_IN] = 1, [SPN_UNIT_PX] = dpi};
    return 72 / per_inch[unit];
}
