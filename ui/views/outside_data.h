/* Points from another program or a paper, on top of a finished view. */
#pragma once

#include "ui/views/drawing.h"

/* Those of our own tables go in the views of their quantities, and all others in the first view. */
void spn_outside_data_draw(SpnDrawing *drawing);
