#include "ui/views/alpha_axis.h"

#include "ui/views/words.h"

#include <math.h>

static SpnExtent span_of_experiments(const SpnDrawing *drawing)
{
    SpnExtent span = {INFINITY, 0, INFINITY};
    for (int i = 0; i < drawing->count; i++) {
        const SpnAlphaRange *range = &drawing->shown[i].curve->experiment.alpha;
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

void spn_alpha_axis_set(SpnDrawing *drawing, double reach)
{
    SpnExtent span = span_of_experiments(drawing);
    const GArray *trail = drawing->context->session->trail;
    for (guint i = 0; i < trail->len; i++)
        spn_extent_include(&span, g_array_index(trail, SpnTrailPoint, i).alpha);
    if (reach > 0) {
        spn_extent_include(&span, 0);
        spn_extent_include(&span, reach);
    }

    SpnAxis *axis = &drawing->figure->x;
    spn_drawing_name_axis(drawing, axis, "examples per weight", SPN_TEXT_ALPHA);
    if (axis->log) {
        spn_axis_suggest(axis, span.lowest_positive / 1.15, span.high * 1.15);
        return;
    }
    double low = span.low <= span.high / 3 ? 0 : span.low;
    double margin = 0.025 * (span.high - low);
    spn_axis_suggest(axis, low > 0 ? low - margin : 0, span.high + margin);
}

/* An export has no cursor, but shows where the panel beside this one is drawn. */
void spn_alpha_axis_add_cursor(SpnDrawing *drawing)
{
    const SpnViewContext *context = drawing->context;
    const SpnPanels *panels = &context->session->display.panels;
    bool linked = isfinite(context->cursor.alpha);
    for (int i = 0; i < panels->count; i++)
        linked |= !spn_view_is_against_alpha(panels->views[i]);

    double alpha = spn_drawing_alpha(drawing);
    if (!linked || isnan(alpha))
        return;
    SpnPen pen = {.ink = SPN_INK_GREEN, .fade = 0.55, .width = 1.4};
    SpnMark *rule = spn_figure_add(drawing->figure, SPN_MARK_X_RULE, pen, NULL);
    rule->background = true;
    spn_mark_add_point(rule, alpha, NAN);
}
