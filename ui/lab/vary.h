/* What the window can vary. A vary turns a machine's sweep of alpha into another experiment. */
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
    SpnPanels panels;
    void (*adapt)(SpnExperiment *sweep); /* or NULL */
    bool sizes;                          /* smaller machines run beside the current one */
    bool needs_binary;
} SpnVary;

extern const SpnVary spn_vary_choices[];
extern const SpnParameter spn_vary_parameter; /* of a pointer to one */

/* It is read off the experiment and the large view. */
const SpnVary *spn_vary_of(const SpnExperiment *experiment, SpnView view);
