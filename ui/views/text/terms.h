/* The entries of the glossary that explain the things in a figure. */
#pragma once

#include "core/analysis/verdict.h"
#include "core/experiment/schedule.h"

const char *spn_axis_term(const SpnSweptAxis *axis);
const char *spn_quantity_term(SpnQuantity quantity);
const char *spn_direction_term(const SpnExperiment *experiment, SpnDirection direction);
const char *spn_transition_term(SpnTransition transition);
const char *spn_branch_term(SpnBranch branch);
const char *spn_verdict_term(SpnVerdict verdict);

/* That of a line through this state, which its dashes show. */
const char *spn_state_term(const SpnState *state);
