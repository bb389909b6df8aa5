/* The learners. Outside this folder code asks a row what it can do, and never which row it is. */
#pragma once

#include "core/sim/learner.h"

#define SPN_DEFAULT_LEARNER "metropolis"

extern const SpnLearner spn_metropolis_learner, spn_least_action_learner, spn_amp_learner,
    spn_hebb_learner;

/* SpnLearner; ends with NULL. The first takes any machine. */
extern const void *const spn_learners[];
