/* Sessions to draw, and ways to look into their figures. */
#pragma once

#include "tests/core/experiment/samples.h"
#include "ui/views/view.h"

/* Adds a curve with no results. */
SpnCurve *scene_add(SpnSession *session, const char *settings);

/* A session of one such curve. */
SpnSession *scene_new(const char *settings);

/* What a run measures at a step, in place of a simulation. */
typedef SpnMeasurement (*SceneOracle)(const SpnExperiment *experiment, int run, int step);

/* Poor on the way up and good on the way down, and a little different from run to run. */
SpnMeasurement scene_loop(const SpnExperiment *experiment, int run, int step);

/* Brings every run to `steps` steps, or to the end. Unit overlaps are 0.1 x the run. */
void scene_fill(SpnCurve *curve, int steps, SceneOracle oracle);

/* A session of one curve, filled to its end. */
SpnSession *scene_filled(const char *settings, SceneOracle oracle);

/* Solves and simulates every curve. */
void scene_compute(SpnSession *session);

/* A view of the whole session, as in an export. It must pass assert_explained. */
SpnFigure *scene_view(const SpnSession *session, SpnView view);

/* Markup as plain text; fails the test if it is not well formed. */
char *scene_plain(const char *markup);

/* The first visible mark of a kind whose plain text holds `words`, or NULL. */
const SpnMark *scene_find(const SpnFigure *figure, SpnMarkKind kind, const char *words);

/* The legend's plain texts, joined by '|'. */
char *scene_legend(const SpnFigure *figure);

void assert_legend_has(const SpnFigure *figure, const char *words);

/* Each axis, legend entry and visible mark must name an entry of the glossary. */
void assert_explained(const SpnFigure *figure);

SpnDatum scene_datum(const SpnMark *mark, guint index);
