/* The analytic curves of a view against alpha, whose horizontal axis is already set. */
#pragma once

#include "core/experiment/statistics.h"
#include "ui/views/drawing.h"

enum { SPN_MAX_THEORIES = 64 };

typedef struct {
    const SpnSolutionInfo *info;
    const SpnShown *owner; /* the last curve that has it */
    int users;             /* curves whose main theory it is; 0 for a comparison */
    SpnPen pen;
    char *name; /* markup */
} SpnDrawnTheory;

/* The different theories of the curves that are shown. */
typedef struct {
    SpnDrawnTheory items[SPN_MAX_THEORIES];
    int count;
    bool one_each; /* the curves have a theory each, all of a kind: they share lines of legend */
} SpnTheories;

void spn_theories_gather(SpnTheories *theories, const SpnDrawing *drawing);
void spn_theories_clear(SpnTheories *theories);

/* The branches, and the jump of the stable state at alpha_c. */
void spn_theories_draw(const SpnTheories *theories, SpnDrawing *drawing, SpnQuantity quantity);

/* What each line is, and what dashes and grey mean where they appear. */
void spn_theories_add_legend(const SpnTheories *theories, SpnDrawing *drawing);

/* Labelled rules for the last curve that has transitions, with a dot where each meets its branch.
 */
void spn_theories_draw_transitions(const SpnTheories *theories, SpnDrawing *drawing,
                                   SpnQuantity quantity);

/* eps_g, eps_t or R. */
double spn_state_get(const SpnState *state, SpnQuantity quantity);
