/* Warnings on standard error about numbers that should not be taken at face value. */
#pragma once

#include "core/session/solution_cache.h"

/* A warning for each doubt about a curve's runs. The theory must be solved. */
void spn_remark_on_runs(const SpnSession *session, SpnSolutionCache *solutions);

/* A theory that is absent or doubtful. */
void spn_remark_on_theory(const SpnSession *session, SpnSolutionCache *solutions);

/* The same for a table of transitions, which may also be empty. */
void spn_remark_on_transitions(const SpnSession *session, SpnSolutionCache *solutions);

/* Views that have nothing to show. */
void spn_remark_on_views(const SpnSession *session, SpnSolutionCache *solutions);
