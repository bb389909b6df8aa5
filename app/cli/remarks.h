/* Warnings on standard error about numbers that should not be taken at face value. */
#pragma once

#include "core/experiment/session/session.h"

/* Runs that were not solved, did not settle or are outdated. Needs the theory. */
void spn_remark_on_runs(const SpnSession *session);

/* A theory that is absent or doubtful. */
void spn_remark_on_theory(const SpnSession *session);

/* Views that have nothing to show. */
void spn_remark_on_views(const SpnSession *session);
