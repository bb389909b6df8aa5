/* Several figures on one page. */
#pragma once

#include "ui/plot/paint/canvas.h"

/* What keeps one panel still through the frames of an animation. */
typedef struct {
    const SpnFigure *finished; /* if not NULL, each frame has its axes, legend and labels */
    SpnBox bounds;             /* of the axes' frame */
    double x_min, x_max;       /* what all frames need; 0 and 0 before the first */
    bool legend_outside;
    SpnBox legend; /* where the last frame that was measured had it inside; else empty */
} SpnFixedLayout;

/* Draws an array of SpnFigure side by side or, on a tall page, stacked; with their frames in line
 * and no entry of a legend twice. `fixed` is NULL, or has a member for each panel. */
void spn_panels_draw(const SpnCanvas *canvas, const GPtrArray *panels, SpnBox page,
                     const SpnFixedLayout *fixed);

/* Narrows each layout's bounds to what this frame of an animation can fill, widens its range of x,
 * and sends its legend outside if that would move. Returns whether the frames that were measured
 * before must be measured again. */
bool spn_panels_measure(const SpnCanvas *canvas, const GPtrArray *panels, SpnBox page,
                        SpnFixedLayout *fixed);
