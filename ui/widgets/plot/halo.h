/* The halo that shows which part of a plot the keyboard has reached. */
#pragma once

#include "ui/widgets/plot/parts.h"

/* Around the part, and around every mark of its kind. */
void spn_halo_draw(cairo_t *cr, const SpnFigure *figure, const SpnFrame *frame,
                   const SpnStyle *style, const SpnPart *part);
