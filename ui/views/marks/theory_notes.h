/* The numbers that a view against alpha writes beside its analytic curves. */
#pragma once

#include "ui/views/marks/theory_marks.h"

/* Labelled rules for the last curve that has transitions, and a dot where each meets its branch. */
void spn_theories_draw_transitions(const SpnTheories *theories, SpnDrawing *drawing,
                                   SpnQuantity quantity);

/* Shades and names the hard phase of the focus: from alpha_c to where inference gets there. */
void spn_theories_draw_hard_phase(SpnDrawing *drawing);

/* On logarithmic axes, "1.25/α" beside each eps_g that has reached such a tail. */
void spn_theories_label_tails(const SpnTheories *theories, SpnDrawing *drawing);
