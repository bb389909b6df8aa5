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
    bool on_error_bar;
} SpnHit;

double spn_scale_to_position(const SpnScale *scale, double value);
double spn_scale_to_value(const SpnScale *scale, double position);

bool spn_frame_contains(const SpnFrame *frame, double x, double y);

/* Whether a mark can be seen, and has a name or a term. */
bool spn_mark_is_named(const SpnMark *mark);

/* Whether it is a pale line, of which a plot may have many behind its data. */
bool spn_mark_is_faint(const SpnMark *mark);

/* Whether a series has values only at its points. A curve has them all along. */
bool spn_mark_joins_points(const SpnMark *mark);

/* The nearest point of a named mark within `radius` of a position. Markers win over lines, on which
 * the point is interpolated, and faint lines need a closer aim. Bars, cells, tiles and areas are
 * hit anywhere inside. */
bool spn_frame_pick(const SpnFrame *frame, const SpnFigure *figure, double x, double y,
                    double radius, SpnHit *hit);
