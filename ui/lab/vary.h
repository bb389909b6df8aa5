/* The kinds of experiment, which differ in what they vary. Each is made from a sweep of alpha. */
#pragma once

#include "core/session/display.h"

typedef enum {
    SPN_VARY_EXAMPLES,
    SPN_VARY_TEMPERATURE,
    SPN_VARY_TIME,
    SPN_VARY_OVERLAP,
    SPN_VARY_LIFETIME,
    SPN_VARY_TRANSITION,
    SPN_VARY_UNITS,
} SpnVaryKind;

typedef struct {
    SpnChoice choice;
    void (*adapt)(SpnExperiment *sweep); /* or NULL */
    SpnView view;
    bool with_smaller_sizes;
    bool needs_binary;
} SpnVary;

extern const SpnVary spn_vary_choices[];
extern const SpnParameter spn_vary_parameter; /* reads a choice into a `const SpnVary *` */

/* The choice that an experiment and its large view amount to. */
const SpnVary *spn_vary_of(const SpnExperiment *experiment, SpnView view);
