/* Names that say only what sets one experiment apart from the others. All are markup. */
#pragma once

#include "core/session/session.h"

/* A name for each experiment, which is empty where nothing differs. */
GStrv spn_names_contrast(const SpnExperiment *experiments, int count);

/* A name for each curve, hidden or not: its label, or its contrast, made unique. */
GStrv spn_names_of_curves(const SpnSession *session);

/* The machine in full: "binary tree, K = 9", then N and T if asked for. */
char *spn_names_describe(const SpnExperiment *experiment, bool with_inputs, bool with_temperature);

/* The machine, N and T, as far as the curves in sight share them. NULL if they share nothing. */
char *spn_names_common(const SpnSession *session);

const char *spn_names_examples(SpnExampleChoice examples);
