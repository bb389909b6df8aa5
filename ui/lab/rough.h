/* A first, rough loop for a machine whose runs take long: one run with few sweeps. */
#pragma once

#include "core/session/session.h"

/* A session of that one curve, or NULL if the runs themselves will be there soon enough. */
SpnSession *spn_rough_session(const SpnCurve *curve);
