/* Which settings the sidebar shows, and which of their choices it offers: those that apply to the
 * experiment. */
#pragma once

#include "ui/lab/settings.h"

/* For a parameter of the experiment, by its name. */
bool spn_setting_applies(const SpnSettings *settings, const char *name);

/* Whether the protocol `branches` differs from `loop`. */
static inline bool spn_can_place_teacher(const SpnExperiment *experiment)
{
    return !spn_labels_are_random(experiment->noise) &&
           spn_learner_reaches_minima(experiment->learner);
}

/* A bit for each choice of a parameter of the experiment, or of spn_vary_parameter. */
unsigned spn_offered_choices(const SpnSettings *settings, const SpnParameter *parameter);
