/* The ink of each curve, and of each set of outside data. */
#pragma once

#include "core/session/session.h"
#include "ui/plot/figure.h"

bool spn_view_curve_ink_is_given(const SpnSession *session, int index);

/* The user's colour, or else one that no other has, and that stays as more curves are kept. The
 * outside data are counted after the curves. */
SpnInk spn_view_curve_ink(const SpnSession *session, int index);

/* Removes a kept curve. The other kept ones stay in their colours, which are given to them if their
 * places change. */
void spn_view_remove_curve(SpnSession *session, int index);

/* If three or more curves differ only in one number, gives this one's ink on an ordered scale. */
bool spn_view_family_ink(const SpnSession *session, int index, SpnInk *ink);
