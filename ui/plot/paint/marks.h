/* Draws the data of a figure. */
#pragma once

#include "ui/plot/paint/canvas.h"

/* Areas, bars and cells lie under the frame's lines; all else lies over them. */
bool spn_mark_is_filled(const SpnMark *mark);

/* False for one that is invisible, is only text, or is laid over the picture afterwards. */
bool spn_mark_is_drawn(const SpnMark *mark, const SpnStyle *style);

/* Draws all of a mark but its text. */
void spn_mark_draw(const SpnCanvas *canvas, const SpnFrame *frame, const SpnMark *mark);

/* A bar, or the swatch that stands for bars or an area in the legend. */
void spn_mark_draw_block(const SpnCanvas *canvas, SpnBox block, const SpnPen *pen);

/* The colour of a cell, from vermillion at -1 through the background to blue at 1. */
SpnColour spn_cell_colour(const SpnStyle *style, double value);
