/* Decides where everything in a figure goes. It draws nothing. */
#pragma once

#include "ui/plot/layout/axes.h"
#include "ui/plot/layout/legend.h"

typedef struct {
    SpnAxes axes;
    SpnLegend legend;
    GArray *entries;  /* SpnLegendEntry, borrowed from the figure: those that the legend shows */
    GArray *captions; /* SpnCaption: all the text */
    SpnBox bounds;
    double unit; /* the length of 1 in a diagram; else 0 */
} SpnLayout;

/* The figure fills `page`. Its frame also keeps within `bounds`, which lets panels line up. */
void spn_layout_init(SpnLayout *layout, const SpnCanvas *canvas, const SpnFigure *figure,
                     SpnBox page, SpnBox bounds);
void spn_layout_clear(SpnLayout *layout);

/* Lines and markers of a diagram are measured in its own unit. */
SpnStyle spn_layout_mark_style(const SpnLayout *layout, const SpnStyle *style);
