/* Warnings on standard error about numbers that should not be taken at face value. */
#pragma once

#include "core/io/csv/csv.h"

/* A warning for each doubt about a curve's runs. The theory must be solved. */
void spn_remark_on_runs(const SpnSession *session, SpnSolutionCache *solutions);

/* A theory that is absent or doubtful, or whose table of transitions is empty. */
void spn_remark_on_theory(const SpnSession *session, SpnSolutionCache *solutions, SpnTable table);

/* Views that have nothing to show. */
void spn_remark_on_views(const SpnSession *session, SpnSolutionCache *solutions);
