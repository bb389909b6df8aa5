/* The simulated points of a view against alpha. */
#pragma once

#include "core/analysis/statistics.h"
#include "ui/views/drawing.h"

/* Steps in one direction: a loop has two legs, any other protocol one. */
typedef struct {
    SpnDirection direction;
    int first, end;
} SpnLeg;

/* The legs of the whole schedule, each cut off at `steps`. Returns their number. */
int spn_legs(const SpnExperiment *experiment, int steps, SpnLeg legs[2]);

/* What lies under the theory: the shaded loop, the previous result and the single runs. */
void spn_runs_draw_behind(SpnDrawing *drawing, SpnQuantity quantity);

/* An empty mark for one leg of the previous result; NULL if that direction is hidden. */
SpnMark *spn_runs_add_previous(SpnDrawing *drawing, SpnDirection direction);

/* Each run of one curve, faintly. */
void spn_runs_draw_singly(SpnDrawing *drawing, const SpnShown *shown, SpnQuantity quantity);

/* The means with their error bars, and the means over unfrozen runs. */
void spn_runs_draw_means(SpnDrawing *drawing, SpnQuantity quantity);

/* The means of one leg alone, with that pen and name. */
void spn_runs_draw_leg(SpnDrawing *drawing, const SpnShown *shown, SpnLeg leg, SpnQuantity quantity,
                       SpnPen pen, const char *name);

SpnPen spn_runs_mean_pen(const SpnDrawing *drawing, const SpnShown *shown, SpnDirection direction);
SpnPen spn_runs_bayes_pen(const SpnShown *shown);
SpnPen spn_runs_previous_pen(const SpnDrawing *drawing, SpnDirection direction);

/* The open marker that covers a mean whose runs are not settled. */
SpnPen spn_runs_verdict_pen(SpnPen means, SpnVerdict verdict);

/* A layer with the mean over some of the runs. */
typedef struct {
    SpnLayer layer;
    SpnRunFilter filter;
    const char *words;
    SpnPen pen;
} SpnSubset;

enum { SPN_SUBSET_COUNT = 2 };
extern const SpnSubset spn_subsets[SPN_SUBSET_COUNT];

/* Whether the curve has that mean to draw. Only binary weights freeze. */
bool spn_runs_show_subset(const SpnDrawing *drawing, const SpnShown *shown,
                          const SpnSubset *subset);
