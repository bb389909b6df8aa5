/* The releases that changed the numbers of some simulations. Runs from before such a release still
 * open as they were computed, but no later run may join them. */
#pragma once

#include "core/session/session.h"

typedef struct {
    const char *version; /* the first that is right */
    const char *subject; /* what it corrected, to follow "the correction of" */
    bool (*affects)(const SpnExperiment *experiment);
} SpnCorrection;

/* The first correction that the curve's runs lack, or NULL if today's would be the same. */
const SpnCorrection *spn_curve_outdated(const SpnCurve *curve);
