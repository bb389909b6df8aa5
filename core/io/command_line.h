/* A session as shell commands. */
#pragma once

#include "core/session/session.h"

/* A quoted `spinodal-cli run` line for each curve that is not hidden. Each prints its numbers. */
char *spn_session_to_command_line(const SpnSession *session);
