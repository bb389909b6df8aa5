#include "core/learners/table.h"

const void *const spn_learners[] = {&spn_metropolis_learner, &spn_least_action_learner,
                                    &spn_amp_learner, &spn_hebb_learner, NULL};
