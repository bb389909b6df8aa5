/* Which views and layers the window offers: those that apply to some curve, and those that are in
 * use. */
#pragma once

#include "ui/views/view.h"

/* A bit for each SpnView. */
unsigned spn_offered_views(const SpnViewContext *context);

/* SpnLayer flags, for the large view. */
unsigned spn_offered_layers(const SpnViewContext *context);

/* False for a picture, whose axes cannot be logarithmic. */
static inline bool spn_view_has_scales(SpnView view)
{
    return view != SPN_VIEW_NETWORK && view != SPN_VIEW_UNITS && view != SPN_VIEW_MOVES;
}

/* The best small view whose bit in `taken` is clear, or SPN_VIEW_COUNT. Once the informative ones
 * are taken, others fill the column, so that it keeps its shape from one machine to the next. */
SpnView spn_next_small_view(const SpnViewContext *context, const SpnSolvedCurve *curve,
                            unsigned taken);
