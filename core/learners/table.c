#include "core/learners/table.h"

const void *const spn_learners[] = {&spn_metropolis_learner, &spn_least_action_learner, NULL};
