/* The releases that changed the numbers of some simulations. Runs from before such a release still
 * open as they were computed, but no later run may join them. */
#pragma once

#include "core/experiment/schedule.h"

typedef struct {
    const char *version; /* the first that is right */
    const char *subject; /* what it corrected, to follow "the correction of" */
    bool (*affects)(const SpnExperiment *experiment);
} SpnCorrection;

/* The first correction that runs of this experiment lack if the version `program` computed them.
 * NULL if today's runs would be the same. */
const SpnCorrection *spn_correction_lacked(const char *program, const SpnExperiment *experiment);
