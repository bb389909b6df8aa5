/* The symbols of data points. */
#pragma once

#include "ui/plot/paint/canvas.h"

/* No part of the marker is further than this from its centre, along either axis. */
double spn_marker_reach(const SpnStyle *style, const SpnPen *pen);

void spn_marker_draw(const SpnCanvas *canvas, const SpnPen *pen, SpnPoint at);
