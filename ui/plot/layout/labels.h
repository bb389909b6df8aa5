/* Finds places for the text of rules and labels. */
#pragma once

#include "ui/plot/layout/caption.h"
#include "ui/plot/layout/space.h"

/* Puts the names of the vertical rules above the frame, between `left` and `right`, and returns the
 * height that they take. With `captions` NULL it only measures. */
double spn_labels_place_above(const SpnCanvas *canvas, const SpnFigure *figure,
                              const SpnFrame *frame, double left, double right, GArray *captions);

bool spn_labels_any_inside(const SpnFigure *figure);

/* Labels, and the names of horizontal rules. Each takes its room from `space`. */
void spn_labels_place_inside(const SpnCanvas *canvas, const SpnFigure *figure,
                             const SpnFrame *frame, SpnSpace *space, GArray *captions);

/* Takes from `entries`, an array of SpnLegendEntry, those that find room beside a mark in their
 * pen. */
void spn_direct_place(const SpnCanvas *canvas, const SpnFigure *figure, const SpnFrame *frame,
                      SpnSpace *space, GArray *entries, GArray *captions);
