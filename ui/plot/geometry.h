/* Points, boxes and polylines in drawing coordinates. */
#pragma once

#include "ui/plot/layout/frame.h"

typedef struct {
    double x, y;
} SpnPoint;

typedef struct {
    double left, top, right, bottom;
} SpnBox;

/* Adds nothing to a union. */
#define SPN_NO_BOX ((SpnBox){INFINITY, INFINITY, -INFINITY, -INFINITY})

static inline double spn_box_width(SpnBox box)
{
    return box.right - box.left;
}

static inline double spn_box_height(SpnBox box)
{
    return box.bottom - box.top;
}

static inline SpnPoint spn_box_centre(SpnBox box)
{
    return (SpnPoint){(box.left + box.right) / 2, (box.top + box.bottom) / 2};
}

static inline bool spn_box_is_empty(SpnBox box)
{
    return !(box.left < box.right && box.top < box.bottom);
}

static inline bool spn_box_contains(SpnBox box, SpnPoint p)
{
    return p.x >= box.left && p.x <= box.right && p.y >= box.top && p.y <= box.bottom;
}

static inline SpnBox spn_box_grown(SpnBox box, double by)
{
    return (SpnBox){box.left - by, box.top - by, box.right + by, box.bottom + by};
}

/* Empty if a corner is not a number. */
SpnBox spn_box_between(SpnPoint a, SpnPoint b);
SpnBox spn_box_intersection(SpnBox a, SpnBox b);
SpnBox spn_box_union(SpnBox a, SpnBox b);

/* The rectangle that the axes enclose. */
SpnBox spn_frame_box(const SpnFrame *frame);

/* The part of that which holds values other than a marked zero. */
SpnBox spn_frame_range_box(const SpnFrame *frame);

/* Where a pair of values is drawn; not a number if it is not finite, or negative on a log axis. */
SpnPoint spn_frame_locate(const SpnFrame *frame, double x, double y);

/* Whether a marker at this place is within the axes' ranges, the edges and a marked zero included.
 */
bool spn_frame_shows(const SpnFrame *frame, SpnPoint point);

/* The visible part of a bar, a cell or a tile, or an empty box. */
SpnBox spn_frame_block(const SpnFrame *frame, SpnMarkKind kind, SpnDatum datum);

/* The visible part of an error bar, as a box of no width; false if there is none. */
bool spn_frame_error_bar(const SpnFrame *frame, SpnDatum datum, SpnBox *bar);

/* A rule from edge to edge, as a box of no thickness; false if it is out of range. */
bool spn_frame_rule(const SpnFrame *frame, SpnMarkKind kind, SpnDatum datum, SpnBox *rule);
