/* A mark's data as points that are safe and cheap to draw: cut to the frame, since Cairo misdraws
 * far coordinates, and thinned to within `tolerance`. */
#pragma once

#include "ui/plot/geometry.h"

/* An array of SpnPoint, in which a point whose x is not a number lifts the pen. */
GArray *spn_path_of_line(const SpnFrame *frame, const SpnMark *mark, double tolerance);

/* The corners of a closed polygon. Data that cannot be located are skipped. */
GArray *spn_path_of_area(const SpnFrame *frame, const SpnMark *mark, double tolerance);

static inline SpnPoint *spn_path_points(const GArray *path)
{
    return (SpnPoint *)(void *)path->data;
}
