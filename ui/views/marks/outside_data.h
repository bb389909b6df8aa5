/* Points from another program or a paper, on top of a finished view. */
#pragma once

#include "ui/views/drawing.h"

/* The sets that belong to this view. What it cannot show of them goes among the figure's losses. */
void spn_outside_data_draw(SpnDrawing *drawing);

/* Adds a sentence on each set that belongs to none of the display's views. */
void spn_outside_data_report_absent(const SpnSession *session, GPtrArray *losses);
