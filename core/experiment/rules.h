/* The rules that tie an experiment's parameters to each other. */
#pragma once

#include "core/experiment/experiment.h"

#define SPN_MAX_RUN_MEMORY 8e9 /* bytes */

bool spn_experiment_validate(const SpnExperiment *experiment, GError **error);

/* Whether one run fits into `bytes`, which are `whose`. */
bool spn_experiment_fits(const SpnExperiment *experiment, double bytes, const char *whose,
                         GError **error);

/* Makes the other parameters give way to `chosen`, where it is a learner or a part of the task. */
void spn_experiment_accommodate(SpnExperiment *requested, const SpnParameter *chosen);

/* A learner with no way down takes fresh starts in place of a loop. */
void spn_experiment_suit_protocol(SpnExperiment *experiment);

/* Where the command line refuses, the window moves to the nearest experiment that can work. */
SpnExperiment spn_experiment_repair(const SpnExperiment *requested);
