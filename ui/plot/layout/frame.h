/* The map between data and drawing coordinates. */
#pragma once

#include "ui/plot/figure.h"

typedef struct {
    double min, max;   /* data */
    double start, end; /* where min and max are drawn */
    bool log;
    double zero_offset; /* on a logarithmic axis, zero is drawn at start + zero_offset */
} SpnScale;

typedef struct {
    bool has_axes; /* false for a notice, or if there was no room */
    SpnScale x, y;
    bool legend_outside; /* and so taking room from the frame */
} SpnFrame;

typedef struct {
    const SpnMark *mark;
    SpnDatum datum;
} SpnHit;

double spn_scale_to_position(const SpnScale *scale, double value);
double spn_scale_to_value(const SpnScale *scale, double position);

bool spn_frame_contains(const SpnFrame *frame, double x, double y);

/* The nearest point of a named mark within `radius` of a position. Markers win over lines, on which
 * the point is interpolated; a bar or a cell is hit anywhere inside. */
bool spn_frame_pick(const SpnFrame *frame, const SpnFigure *figure, double x, double y,
                    double radius, SpnHit *hit);
