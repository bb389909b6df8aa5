/* Names beside their curves, in place of a legend. */
#pragma once

#include "ui/plot/layout/caption.h"
#include "ui/plot/layout/space.h"

/* Takes from `entries`, an array of SpnLegendEntry, those that find room beside a mark in their
 * pen. */
void spn_direct_place(const SpnCanvas *canvas, const SpnFigure *figure, const SpnFrame *frame,
                      SpnSpace *space, GArray *entries, GArray *captions);
