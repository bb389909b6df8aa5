/* A figure in words, for a screen reader. */
#pragma once

#include "ui/plot/figure.h"

/* Plain sentences: the values at the cursor, the axes, the marked lines, the shaded areas and the
 * course of each curve. They tell only what is drawn, so a hidden layer stays hidden. */
char *spn_figure_describe(const SpnFigure *figure);
