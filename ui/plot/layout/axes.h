/* The frame with its ticks, numbers, axis labels and colour bar. */
#pragma once

#include "ui/plot/layout/caption.h"
#include "ui/plot/layout/ticks.h"

typedef struct {
    SpnFrame frame;
    SpnTicks x_ticks, y_ticks;
    double bottom;     /* of the text under the frame */
    SpnBox colour_bar; /* empty unless there are cells */
    bool has_cells;
} SpnAxes;

/* Makes the frame as large as it can be within `bounds` while the text around it stays in `area`,
 * and adds that text to `captions`. If there is no room, the frame has no axes. */
void spn_axes_lay_out(SpnAxes *axes, const SpnCanvas *canvas, const SpnFigure *figure, SpnBox area,
                      SpnBox bounds, GArray *captions);
