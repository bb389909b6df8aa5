/* Which theories a view draws, in which pens and under which names. */
#pragma once

#include "ui/views/drawing.h"

enum { SPN_MAX_THEORIES = 64 };

typedef struct {
    const SpnSolution *solution;
    const SpnSolutionInfo *info;
    const SpnShown *owner; /* the last curve that has it */
    int users;             /* curves whose main theory it is; 0 for a comparison */
    bool valid;            /* false if all of it is known to be off in the quantity that is drawn */
    SpnPen pen;
    char *title;     /* markup, for a strip */
    char *name;      /* markup, which tells it from the others */
    bool quiet;      /* it belongs to a kept curve that stands back */
    bool among_runs; /* an audience sees it with several curves, some of them simulated */
    bool poor_only;  /* the teacher, the barrier and the jump across it are left out */
} SpnDrawnTheory;

/* The different theories of the curves that are shown. */
typedef struct {
    SpnDrawnTheory items[SPN_MAX_THEORIES];
    int count;
    const SpnDrawnTheory *kind; /* with `one_each`, the one whose title says most */
    bool one_each; /* the curves have a theory each, all of a kind: they share lines of legend */
} SpnTheories;

void spn_theories_gather(SpnTheories *theories, const SpnDrawing *drawing, SpnQuantity quantity);

/* The curve's main theory; NULL if it has none, or shares it with a later curve. */
const SpnDrawnTheory *spn_theories_find(const SpnTheories *theories, const SpnShown *owner);

void spn_theories_clear(SpnTheories *theories);
