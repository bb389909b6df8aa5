/* The variance of the signed R over runs against 1/N. A line through zero means that the overlap
 * is a finite-size fluctuation. */
#include "core/analysis/statistics.h"
#include "core/experiment/family.h"
#include "ui/views/drawing.h"
#include "ui/views/text/names.h"
#include "ui/views/text/words.h"

#include <math.h>

/* The curves that can be compared at one alpha, each with its step there. */
typedef struct {
    const SpnShown *shown[SPN_MAX_CURVES];
    int steps[SPN_MAX_CURVES];
    SpnExperiment experiments[SPN_MAX_CURVES];
    int count;
} Family;

static int inputs_of(const SpnShown *shown)
{
    return shown->curve->experiment.machine.inputs;
}

/* The curves of the focus's family that have a step at x. Empty unless they have two sizes. */
static Family find_family(const SpnDrawing *drawing, double x)
{
    Family family = {0};
    bool two_sizes = false;
    for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++) {
        const SpnExperiment *experiment = &shown->curve->experiment;
        int step =
            spn_schedule_nearest(experiment, G_MAXINT, drawing->context->cursor.direction, x);
        if (experiment->runs > 1 && spn_schedule_step(experiment, step).x == x &&
            spn_family_has(&drawing->focus->curve->experiment, "inputs", experiment)) {
            family.shown[family.count] = shown;
            family.experiments[family.count] = *experiment;
            family.steps[family.count++] = step;
            two_sizes |= inputs_of(shown) != inputs_of(family.shown[0]);
        }
    }
    family.count = two_sizes ? family.count : 0;
    return family;
}

/* Of the places that two sizes share, the nearest to the cursor or else the lowest; NAN if none. */
static double choose_x(const SpnDrawing *drawing)
{
    const double wanted = fmax(spn_drawing_x(drawing), 0);
    double best = NAN;
    for (const SpnShown *shown = drawing->shown; shown < drawing->focus; shown++) {
        const SpnExperiment *experiment = &shown->curve->experiment;
        for (int point = 0; point < spn_schedule_range(experiment)->points; point++) {
            const double x = spn_schedule_point(experiment, point);
            if ((isnan(best) || fabs(x - wanted) < fabs(best - wanted)) &&
                find_family(drawing, x).count > 0)
                best = x;
        }
    }
    return best;
}

/* The sample variance, and its standard error from the fourth moment. NAN for too few runs. */
static SpnDatum measure(const SpnShown *shown, int step)
{
    const SpnSummary of = spn_results_summarise(
        shown->curve->results, step < shown->steps ? step : -1, SPN_SIGNED_OVERLAP, SPN_ALL_RUNS);
    return (SpnDatum){1.0 / inputs_of(shown), of.variance, of.variance - of.variance_error,
                      of.variance + of.variance_error};
}

static void draw_fit(SpnDrawing *drawing, const SpnDatum *points, int count)
{
    double x[SPN_MAX_CURVES], y[SPN_MAX_CURVES], errors[SPN_MAX_CURVES];
    for (int i = 0; i < count; i++) {
        x[i] = points[i].x;
        y[i] = points[i].y;
        errors[i] = points[i].high - points[i].y;
    }
    SpnLine fit;
    if (!spn_fit_line(x, y, errors, count, &fit))
        return;
    SpnPen pen = {.ink = SPN_INK_TEXT, .width = 1, .term = "fit"};
    g_autofree char *text =
        g_strconcat("slope ", spn_rounded_with_error(fit.slope, fit.slope_error).text, NULL);
    spn_drawing_add_fit(drawing, pen, text, fit.intercept, fit.slope);
    spn_drawing_add_note(drawing, "fit", "the line meets the axis at %s",
                         spn_rounded_with_error(fit.intercept, fit.intercept_error).text);

    const SpnAxis *axis = &drawing->figure->x;
    /* A small panel has no legend, so the slope stands in the corner that the line leaves free. */
    if (drawing->context->compact) {
        const SpnAxis *up = &drawing->figure->y;
        spn_figure_add_at(drawing->figure, SPN_MARK_LABEL, pen, text,
                          spn_axis_shift(axis, axis->min, 0.1), spn_axis_shift(up, up->min, 0.9));
    }
}

/* Its name stands beside it, clear of the rising line. */
static void draw_point(SpnDrawing *drawing, SpnPen pen, SpnDatum point, const char *name)
{
    SpnFigure *figure = drawing->figure;
    pen.hollow = false;
    pen.term = "variance";
    if (!spn_drawing_shows(drawing, SPN_LAYER_ERRORS))
        point.low = point.high = NAN;
    spn_mark_add_datum(spn_figure_add(figure, SPN_MARK_SERIES, pen, name), point);

    g_autofree char *text = g_strconcat("<small>", name, "</small>", NULL);
    SpnMark *label = spn_figure_add(figure, SPN_MARK_LABEL,
                                    (SpnPen){.ink = pen.ink, .term = "experiment"}, text);
    for (int distance = 2; distance <= 6; distance++)
        for (int side = 1; side >= -1; side -= 2)
            spn_mark_add_point(label, spn_axis_shift(&figure->x, point.x, side * 0.03 * distance),
                               spn_axis_shift(&figure->y, point.y, side * -0.03));
}

static void set_axes(SpnDrawing *drawing, const Family *family, const SpnDatum *points)
{
    SpnFigure *figure = drawing->figure;
    double left = INFINITY, right = 0, lowest = INFINITY, highest = 0;
    for (int i = 0; i < family->count; i++) {
        left = fmin(left, 1.0 / inputs_of(family->shown[i]));
        right = fmax(right, 1.0 / inputs_of(family->shown[i]));
        lowest = points[i].y > 0 ? fmin(lowest, points[i].y) : lowest;
        highest = fmax(highest, points[i].high);
    }
    /* A student that knows nothing has a variance of 1/N; the axis doubles until the runs fit. */
    double top = 1.4 * right;
    while (top < highest)
        top *= 2;

    figure->x.label = g_strdup("1/" SPN_TEXT_N);
    figure->x.term = "inputs";
    figure->y.term = "variance";
    figure->y.label =
        g_strdup(drawing->context->compact ? "var " SPN_TEXT_R : "variance of " SPN_TEXT_R);
    spn_axis_suggest(&figure->x, figure->x.log ? left / 1.3 : 0, 1.1 * right);
    spn_axis_suggest(&figure->y, figure->y.log ? fmin(lowest, left) / 2 : 0, top);
}

void spn_draw_variance(SpnDrawing *drawing)
{
    const double x = choose_x(drawing);
    if (isnan(x)) {
        spn_drawing_explain(drawing, "This view compares sizes: keep the curve, then change N. "
                                     "Each size needs two runs or more.");
        return;
    }

    Family family = find_family(drawing, x);
    SpnDatum points[SPN_MAX_CURVES] = {0};
    for (int i = 0; i < family.count; i++)
        points[i] = measure(family.shown[i], family.steps[i]);
    set_axes(drawing, &family, points);
    g_autofree char *title = spn_step_words(family.experiments, family.steps[0]);
    spn_drawing_set_title(drawing, title);
    if (spn_drawing_shows(drawing, SPN_LAYER_THEORY))
        draw_fit(drawing, points, family.count);

    g_auto(GStrv) contrasts = spn_names_contrast(family.experiments, family.count);
    for (int i = 0; i < family.count; i++) {
        const SpnShown *shown = family.shown[i];
        const char *name = *shown->curve->label ? shown->name : contrasts[i];
        if (isfinite(points[i].y))
            draw_point(drawing, spn_drawing_run_pen(drawing, shown, SPN_FRESH), points[i], name);
    }
}
