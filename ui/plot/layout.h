/* Decides where everything in a figure goes. It draws nothing. */
#pragma once

#include "ui/plot/axes.h"
#include "ui/plot/legend.h"

typedef struct {
    SpnAxes axes;
    SpnLegend legend;
    GArray *captions; /* SpnCaption: all the text */
    SpnBox bounds;
} SpnLayout;

/* The figure fills `page`. Its frame also keeps within `bounds`, which lets panels line up. */
void spn_layout_init(SpnLayout *layout, const SpnCanvas *canvas, const SpnFigure *figure,
                     SpnBox page, SpnBox bounds);
void spn_layout_clear(SpnLayout *layout);
