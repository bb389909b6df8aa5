/* Leaving out of a figure what its audience has not met yet. */
#pragma once

#include "ui/plot/figure.h"

/* Removes the marks and legend entries of these SpnOmission flags, which it knows by their terms.
 */
void spn_figure_omit(SpnFigure *figure, unsigned omitted);
