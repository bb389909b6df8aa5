#include "ui/plot/geometry.h"

#include <math.h>

/* Lets a value that equals a limit, but for rounding, count as inside. */
static const double edge_slack = 1e-3;

SpnBox spn_box_between(SpnPoint a, SpnPoint b)
{
    if (isnan(a.x + a.y + b.x + b.y))
        return (SpnBox){0};
    return (SpnBox){MIN(a.x, b.x), MIN(a.y, b.y), MAX(a.x, b.x), MAX(a.y, b.y)};
}

SpnBox spn_box_intersection(SpnBox a, SpnBox b)
{
    return (SpnBox){MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right),
                    MIN(a.bottom, b.bottom)};
}

SpnBox spn_box_union(SpnBox a, SpnBox b)
{
    return (SpnBox){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                    MAX(a.bottom, b.bottom)};
}

double spn_scale_to_position(const SpnScale *scale, double value)
{
    /* So far out that a line towards it is parallel to the axis, yet safe to compute with. */
    const double far = 1e9;
    if (scale->log && value <= 0)
        return scale->start + scale->zero_offset;
    double fraction = scale->log ? log(value / scale->min) / log(scale->max / scale->min)
                                 : (value - scale->min) / (scale->max - scale->min);
    return scale->start + CLAMP(fraction, -far, far) * (scale->end - scale->start);
}

double spn_scale_to_value(const SpnScale *scale, double position)
{
    double fraction = (position - scale->start) / (scale->end - scale->start);
    if (scale->log)
        return scale->min * pow(scale->max / scale->min, fraction);
    return scale->min + fraction * (scale->max - scale->min);
}

SpnBox spn_frame_box(const SpnFrame *frame)
{
    const SpnScale *x = &frame->x, *y = &frame->y;
    return spn_box_between((SpnPoint){x->start + x->zero_offset, y->start + y->zero_offset},
                           (SpnPoint){x->end, y->end});
}

SpnBox spn_frame_range_box(const SpnFrame *frame)
{
    return spn_box_between((SpnPoint){frame->x.start, frame->y.start},
                           (SpnPoint){frame->x.end, frame->y.end});
}

static double locate(const SpnScale *scale, double value)
{
    if (!isfinite(value) || (scale->log && value < 0))
        return NAN;
    return spn_scale_to_position(scale, value);
}

SpnPoint spn_frame_locate(const SpnFrame *frame, double x, double y)
{
    return (SpnPoint){locate(&frame->x, x), locate(&frame->y, y)};
}

static bool shows(const SpnScale *scale, double position)
{
    return position == scale->start + scale->zero_offset ||
           (position >= MIN(scale->start, scale->end) - edge_slack &&
            position <= MAX(scale->start, scale->end) + edge_slack);
}

bool spn_frame_shows(const SpnFrame *frame, SpnPoint point)
{
    return shows(&frame->x, point.x) && shows(&frame->y, point.y);
}

SpnBox spn_frame_block(const SpnFrame *frame, SpnMarkKind kind, SpnDatum d)
{
    const double half = kind == SPN_MARK_TILES ? d.high / 2 : 0.5;
    SpnBox block = kind == SPN_MARK_BARS
                       ? spn_box_between(spn_frame_locate(frame, d.low, 0),
                                         spn_frame_locate(frame, d.high, d.y))
                       : spn_box_between(spn_frame_locate(frame, d.x - half, d.y - half),
                                         spn_frame_locate(frame, d.x + half, d.y + half));
    return spn_box_intersection(block, spn_frame_box(frame));
}

bool spn_frame_error_bar(const SpnFrame *frame, SpnDatum datum, SpnBox *bar)
{
    if (isnan(datum.low) && isnan(datum.high))
        return false;
    SpnPoint centre = spn_frame_locate(frame, datum.x, datum.y);
    if (isnan(centre.y) || !shows(&frame->x, centre.x))
        return false;
    double low = isnan(datum.low) ? centre.y : spn_scale_to_position(&frame->y, datum.low);
    double high = isnan(datum.high) ? centre.y : spn_scale_to_position(&frame->y, datum.high);
    SpnBox box = spn_frame_range_box(frame);
    *bar =
        (SpnBox){centre.x, MAX(MIN(low, high), box.top), centre.x, MIN(MAX(low, high), box.bottom)};
    return bar->top < bar->bottom;
}

bool spn_frame_rule(const SpnFrame *frame, SpnMarkKind kind, SpnDatum datum, SpnBox *rule)
{
    *rule = spn_frame_box(frame);
    if (kind == SPN_MARK_X_RULE) {
        rule->left = rule->right = locate(&frame->x, datum.x);
        return shows(&frame->x, rule->left);
    }
    rule->top = rule->bottom = locate(&frame->y, datum.y);
    return shows(&frame->y, rule->top);
}
