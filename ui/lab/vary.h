/* What the window can vary. A study turns a machine's sweep of alpha into another experiment. */
#pragma once

#include "core/session/display.h"

typedef enum {
    SPN_STUDY_EXAMPLES,
    SPN_STUDY_TEMPERATURE,
    SPN_STUDY_TIME,
    SPN_STUDY_OVERLAP,
    SPN_STUDY_LIFETIME,
    SPN_STUDY_TRANSITION,
    SPN_STUDY_UNITS,
} SpnStudyKind;

typedef struct {
    SpnChoice choice;
    SpnPanels panels;
    void (*adapt)(SpnExperiment *sweep); /* or NULL */
    bool sizes;                          /* smaller machines run beside the current one */
    bool needs_binary;
} SpnStudy;

extern const SpnStudy spn_studies[];
extern const SpnParameter spn_study_parameter; /* of a pointer to one */

/* It is read off the experiment and the large view. */
const SpnStudy *spn_study_of(const SpnExperiment *experiment, SpnView view);
