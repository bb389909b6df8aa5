/* Decides where everything in a figure goes. It draws nothing. */
#pragma once

#include "ui/plot/axes.h"
#include "ui/plot/legend.h"

typedef struct {
    SpnAxes axes;
    SpnLegend legend;
    GArray *captions; /* SpnCaption: all the text */
} SpnLayout;

void spn_layout_init(SpnLayout *layout, const SpnCanvas *canvas, const SpnFigure *figure,
                     double width, double height);
void spn_layout_clear(SpnLayout *layout);
