/* The state of a session in plain words. All text is Pango markup. */
#pragma once

#include "ui/views/view.h"

/* What is happening to the students at the cursor, and why. While the theory layer is hidden it
 * gives only what was measured, so that a class can still guess. */
char *spn_status_sentence(const SpnViewContext *context);

/* Why the current curve's theory is doubtful or absent; empty if it is neither, or hidden. */
char *spn_status_caveat(const SpnViewContext *context);

/* The machine and its training. */
char *spn_status_settings(const SpnExperiment *experiment, bool hands_on);
