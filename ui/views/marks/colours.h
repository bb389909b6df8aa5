/* The ink of each curve, and of each set of outside data. */
#pragma once

#include "core/session/session.h"
#include "ui/plot/figure.h"

/* The user's colour, or else one that no other has. A family takes an ordered scale. The outside
 * data are counted after the curves. */
SpnInk spn_view_curve_ink(const SpnSession *session, int index);
