#include "ui/plot/layout/range.h"

#include <math.h>

/* Within these, the difference and the ratio of two limits are finite and resolved. */
static const double largest = 1e150, smallest = 1e-150, finest_relative_span = 1e-12;

static const double margin = 0.04;

typedef struct {
    double min, max;
} Span;

typedef struct {
    bool log;
    bool has_zero;
    Span padded; /* points and lines, which need a margin */
    Span flush;  /* areas, cells and the feet of bars, which reach the frame */
} Extent;

static void include(const Extent *extent, Span *span, double value)
{
    if (!isfinite(value) || (extent->log && value <= 0))
        return;
    span->min = MIN(span->min, value);
    span->max = MAX(span->max, value);
}

static void include_x(Extent *x, SpnMarkKind kind, SpnDatum datum)
{
    if (kind == SPN_MARK_BARS) {
        include(x, &x->padded, datum.low);
        include(x, &x->padded, datum.high);
    } else if (kind == SPN_MARK_CELLS) {
        include(x, &x->flush, datum.x - 0.5);
        include(x, &x->flush, datum.x + 0.5);
    } else if (kind == SPN_MARK_AREA) {
        include(x, &x->flush, datum.x);
    } else if (kind == SPN_MARK_X_RULE || (kind == SPN_MARK_SERIES && isfinite(datum.y))) {
        include(x, &x->padded, datum.x);
    }
}

static void include_y(Extent *y, SpnMarkKind kind, SpnDatum datum)
{
    if (kind == SPN_MARK_BARS) {
        include(y, &y->flush, y->log ? datum.y / 2 : 0);
        include(y, &y->padded, datum.y);
    } else if (kind == SPN_MARK_CELLS) {
        include(y, &y->flush, datum.y - 0.5);
        include(y, &y->flush, datum.y + 0.5);
    } else if (kind == SPN_MARK_AREA) {
        include(y, &y->flush, datum.y);
    } else if (kind == SPN_MARK_Y_RULE) {
        include(y, &y->padded, datum.y);
    } else if (kind == SPN_MARK_SERIES && isfinite(datum.x) && isfinite(datum.y)) {
        include(y, &y->padded, datum.y);
        /* On a logarithmic axis a bar that ends just above zero would add many empty decades. */
        include(y, &y->padded, y->log && datum.low < datum.y / 10 ? NAN : datum.low);
        include(y, &y->padded, datum.high);
        y->has_zero |= datum.y == 0;
    }
}

static double limit_or_nan(const SpnAxis *axis, double limit)
{
    return isfinite(limit) && (!axis->log || limit > 0) ? limit : NAN;
}

static Span with_margin(const Extent *extent, Span span)
{
    if (extent->log) {
        double factor = pow(span.max, margin) / pow(span.min, margin);
        return (Span){span.min / factor, span.max * factor};
    }
    /* Data of one sign keep an axis of that sign. */
    SpnScale scale = {.min = span.min, .max = span.max, .end = 1};
    double min = spn_scale_to_value(&scale, -margin);
    return (Span){span.min >= 0 ? fmax(min, 0) : min, spn_scale_to_value(&scale, 1 + margin)};
}

static Span fitted(const Extent *extent, Span given)
{
    Span all = {fmin(extent->padded.min, extent->flush.min),
                fmax(extent->padded.max, extent->flush.max)};
    if (all.min > all.max)
        all = extent->log ? (Span){1, 10} : (Span){0, 1};
    Span span = {isnan(given.min) ? all.min : given.min, isnan(given.max) ? all.max : given.max};
    if (span.min >= span.max)
        return span;
    Span roomy = with_margin(extent, span);
    if (isnan(given.min) && extent->padded.min < extent->flush.min)
        span.min = roomy.min;
    if (isnan(given.max) && extent->padded.max > extent->flush.max)
        span.max = roomy.max;
    return span;
}

/* Widens a range of zero length at the ends that are not fixed. */
static Span opened(Span span, Span given, bool log)
{
    bool keep_min = !isnan(given.min) && isnan(given.max);
    bool keep_max = !isnan(given.max) && isnan(given.min);
    double at = keep_max ? span.max : span.min;
    double reach = at == 0 ? 1 : fabs(at) / 2;
    Span wide = log ? (Span){at / 3, at * 3} : (Span){at - reach, at + reach};
    return (Span){keep_min || (at == 0 && !keep_max) ? at : wide.min, keep_max ? at : wide.max};
}

static SpnAxisRange range_of(const SpnAxis *axis, const Extent *extent)
{
    Span given = {limit_or_nan(axis, axis->min), limit_or_nan(axis, axis->max)};
    if (given.min > given.max)
        given = (Span){given.max, given.min};
    Span span = fitted(extent, given);
    if (span.min >= span.max)
        span = opened(span, given, axis->log);
    double min = CLAMP(span.min, axis->log ? smallest : -largest, largest);
    double finest = fmax(fabs(min) * finest_relative_span, smallest);
    return (SpnAxisRange){min, fmax(fmin(span.max, largest), min + finest),
                          axis->log && extent->has_zero};
}

static Extent empty_extent(const SpnAxis *axis)
{
    const Span none = {INFINITY, -INFINITY};
    return (Extent){.log = axis->log, .padded = none, .flush = none};
}

static bool needs_data(const SpnAxis *axis)
{
    return axis->log || !isfinite(axis->min) || !isfinite(axis->max);
}

void spn_range_fit(const SpnFigure *figure, SpnAxisRange *x, SpnAxisRange *y)
{
    Extent across = empty_extent(&figure->x), up = empty_extent(&figure->y);
    bool scan = needs_data(&figure->x) || needs_data(&figure->y);
    for (guint m = 0; scan && m < figure->marks->len; m++) {
        const SpnMark *mark = figure->marks->pdata[m];
        bool has_markers = mark->kind == SPN_MARK_SERIES && mark->pen.marker != SPN_MARKER_NONE;
        for (guint i = 0; i < mark->data->len; i++) {
            SpnDatum datum = spn_mark_datum(mark, i);
            across.has_zero |= has_markers && datum.x == 0;
            up.has_zero |= has_markers && datum.y == 0;
            if (mark->background)
                continue;
            include_x(&across, mark->kind, datum);
            bool is_beside = datum.x < figure->x.min || datum.x > figure->x.max;
            if (!is_beside || mark->kind == SPN_MARK_Y_RULE)
                include_y(&up, mark->kind, datum);
        }
    }
    *x = range_of(&figure->x, &across);
    *y = range_of(&figure->y, &up);
}
