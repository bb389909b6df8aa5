/* The read-out: the name and coordinates that are shown beside the pointer. */
#pragma once

#include "ui/plot/layout/frame.h"

/* Markup for the mark under a position, or else for its coordinates; NULL outside the frame. */
char *spn_readout_text(const SpnFigure *figure, const SpnFrame *frame, double x, double y);
