/* The analytic curves of a view against alpha, whose horizontal axis is already set. */
#pragma once

#include "core/analysis/states.h"
#include "core/analysis/statistics.h"
#include "ui/views/marks/theories.h"

/* The branches, and the jump of the stable state at alpha_c. */
void spn_theories_draw(const SpnTheories *theories, SpnDrawing *drawing, SpnQuantity quantity);

/* What each line is, and what dashes and grey mean where they appear. */
void spn_theories_add_legend(const SpnTheories *theories, SpnDrawing *drawing);

/* The last state of a segment of minima that ends at `alpha`, or the first of one that begins
 * there: the most stable of them. NULL if there is none. */
const SpnState *spn_theory_find_end(const SpnSolutionInfo *info, double alpha, bool beginning);

bool spn_alphas_coincide(double a, double b);

/* The legend of the layer `bayes`. `runs` is the pen of the measured votes, with no marker if
 * there are none. */
void spn_theories_name_bayes_error(const SpnTheories *theories, SpnDrawing *drawing, SpnPen runs);
