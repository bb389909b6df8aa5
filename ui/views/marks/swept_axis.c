#include "ui/views/marks/swept_axis.h"

#include <math.h>

static SpnExtent span_of_experiments(const SpnDrawing *drawing, const SpnSweptAxis *swept)
{
    SpnExtent span = {INFINITY, 0, INFINITY};
    for (int i = 0; i < drawing->count; i++) {
        const SpnRange *range = spn_axis_range(swept, &drawing->shown[i].curve->experiment);
        spn_extent_include(&span, range->from);
        spn_extent_include(&span, range->to);
        if (range->from == 0 && range->points > 1)
            spn_extent_include(&span, range->to / (range->points - 1));
    }
    if (span.low == span.high) { /* a single alpha stands in the middle of its curve */
        double alpha = span.high > 0 ? span.high : 1;
        spn_extent_include(&span, alpha / 4);
        spn_extent_include(&span, alpha * 2);
    }
    return span;
}

void spn_swept_axis_set(SpnDrawing *drawing, double reach)
{
    const SpnSweptAxis *swept = spn_views[drawing->view].traits & SPN_OF_PHASES
                                    ? SPN_ALPHA_AXIS
                                    : spn_schedule_axis(&drawing->focus->curve->experiment);
    SpnExtent span = span_of_experiments(drawing, swept);
    const GArray *trail = spn_session_trail(drawing->context->session);
    for (guint i = 0; i < trail->len; i++)
        spn_extent_include(&span, g_array_index(trail, SpnTrailPoint, i).alpha);
    if (reach > 0) {
        spn_extent_include(&span, 0);
        spn_extent_include(&span, reach);
    }

    SpnAxis *axis = &drawing->figure->x;

    spn_drawing_name_axis(drawing, axis, swept->words, swept->symbol, spn_axis_term(swept));
    if (axis->log) {
        spn_axis_suggest(axis, span.lowest_positive / 1.15, span.high * 1.15);
        return;
    }
    double low = span.low <= span.high / 3 ? 0 : span.low;
    double margin = 0.025 * (span.high - low);
    spn_axis_suggest(axis, low > 0 ? low - margin : 0, span.high + margin);
}

/* An export has no cursor, but shows where the panel beside this one is drawn. */
void spn_swept_axis_add_cursor(SpnDrawing *drawing)
{
    const SpnViewContext *context = drawing->context;
    const bool linked = isfinite(context->cursor.x) ||
                        spn_display_traits(&context->session->display) & SPN_AT_CURSOR;

    double alpha = spn_drawing_x(drawing);
    if (linked && !isnan(alpha))
        spn_swept_axis_mark(drawing, alpha);
}

/* A pale band, which cannot pass for the line of a transition. */
void spn_swept_axis_mark(SpnDrawing *drawing, double x)
{
    SpnPen pen = {.ink = SPN_INK_GREEN, .fade = 0.85, .width = 6, .term = "cursor"};
    SpnMark *rule = spn_figure_add(drawing->figure, SPN_MARK_X_RULE, pen, NULL);
    rule->background = rule->sliding = true;
    spn_mark_add_point(rule, x, NAN);
}
