/* Where the picture of a figure differs from that of the figure before it. */
#pragma once

#include "ui/plot/layout/layout.h"

typedef struct {
    SpnLayout layout;
    GPtrArray *marks; /* of the figure */
} SpnLaidOut;

/* A box that holds every difference: empty if there is none, and infinite if the axes differ. Both
 * were laid out on one canvas, in this style. */
SpnBox spn_damage_between(const SpnLaidOut *before, const SpnLaidOut *after, const SpnStyle *style);
