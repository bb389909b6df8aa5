/* A machine and its training, in a sentence of Pango markup. */
#pragma once

#include "core/experiment/experiment.h"

/* `outdated` runs are from an earlier release, which thermalised them in its own way. */
char *spn_settings_line(const SpnExperiment *experiment, bool hands_on, bool outdated);
