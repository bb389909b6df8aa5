/* The analytic curves of a view against alpha, whose horizontal axis is already set. */
#pragma once

#include "core/analysis/states.h"
#include "core/analysis/statistics.h"
#include "ui/views/drawing.h"

enum { SPN_MAX_THEORIES = 64 };

typedef struct {
    const SpnSolution *solution;
    const SpnSolutionInfo *info;
    const SpnShown *owner; /* the last curve that has it */
    int users;             /* curves whose main theory it is; 0 for a comparison */
    bool valid;            /* false if all of it is known to be off in the quantity that is drawn */
    SpnPen pen;
    char *name; /* markup */
} SpnDrawnTheory;

/* The different theories of the curves that are shown. */
typedef struct {
    SpnDrawnTheory items[SPN_MAX_THEORIES];
    int count;
    const SpnDrawnTheory *kind; /* with `one_each`, the one whose title says most */
    bool one_each; /* the curves have a theory each, all of a kind: they share lines of legend */
} SpnTheories;

void spn_theories_gather(SpnTheories *theories, const SpnDrawing *drawing, SpnQuantity quantity);
void spn_theories_clear(SpnTheories *theories);

/* The branches, and the jump of the stable state at alpha_c. */
void spn_theories_draw(const SpnTheories *theories, SpnDrawing *drawing, SpnQuantity quantity);

/* What each line is, and what dashes and grey mean where they appear. */
void spn_theories_add_legend(const SpnTheories *theories, SpnDrawing *drawing);

/* The last state of a stretch of minima that ends at `alpha`, or the first of one that begins
 * there: the most stable of them. NULL if there is none. */
const SpnState *spn_theory_find_end(const SpnSolutionInfo *info, double alpha, bool beginning);

bool spn_alphas_coincide(double a, double b);
