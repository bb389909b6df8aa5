/* A machine and its training, in a sentence of Pango markup. */
#pragma once

#include "core/experiment/experiment.h"

char *spn_settings_line(const SpnExperiment *experiment, bool hands_on);
