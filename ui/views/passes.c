/* The passes that the learner needs, against alpha. */
#include "core/analysis/divergence.h"
#include "ui/views/marks/run_marks.h"
#include "ui/views/marks/swept_axis.h"
#include "ui/views/text/words.h"

#include <math.h>

enum { FIT_POINTS = 80 };

static bool counts_passes(const SpnSolvedCurve *curve)
{
    return curve->experiment.learner->solves && curve->experiment.runs > 0;
}

/* SpnPasses by rising alpha. */
static GArray *collect(const SpnSolvedCurve *curve, SpnLeg leg)
{
    GArray *points = g_array_new(FALSE, FALSE, sizeof(SpnPasses));
    for (int i = 0; i < leg.end - leg.first; i++) {
        int step = leg.direction == SPN_DOWN ? leg.end - 1 - i : leg.first + i;
        SpnPasses passes = spn_passes_at(&curve->experiment, curve->results, step);
        if (passes.samples > 0)
            g_array_append_val(points, passes);
    }
    return points;
}

static void add_medians(SpnMark *mark, const GArray *points, bool spread)
{
    for (guint i = 0; i < points->len; i++) {
        const SpnPasses *point = &g_array_index(points, SpnPasses, i);
        if (!spn_passes_censored(point))
            spn_mark_add_datum(mark, (SpnDatum){point->alpha, point->median,
                                                spread ? point->lower_quartile : NAN,
                                                spread ? point->upper_quartile : NAN});
    }
}

static SpnPen unsolved_pen(SpnInk ink)
{
    return (SpnPen){.ink = ink, .marker = SPN_MARKER_CROSS, .term = "unsolved"};
}

/* A cross on the limit wherever samples were left unsolved, with their number above it. */
static void draw_unsolved(SpnDrawing *drawing, const GArray *points, SpnInk ink, double limit)
{
    SpnFigure *figure = drawing->figure;
    for (guint i = 0; i < points->len; i++) {
        const SpnPasses *point = &g_array_index(points, SpnPasses, i);
        if (point->unsolved == 0)
            continue;
        g_autofree char *name =
            g_strdup_printf("%d of %d unsolved", point->unsolved, point->samples);
        spn_figure_add_at(figure, SPN_MARK_SERIES, unsolved_pen(ink), name, point->alpha, limit);

        g_autofree char *number = g_strdup_printf("<small>%d</small>", point->unsolved);
        SpnMark *label = spn_figure_add(figure, SPN_MARK_LABEL,
                                        (SpnPen){.ink = ink, .term = "unsolved"}, number);
        for (int row = 0; row < 4; row++)
            spn_mark_add_point(label, point->alpha,
                               spn_axis_shift(&figure->y, limit, 0.05 + 0.025 * row));
    }
}

static void draw_fit(SpnDrawing *drawing, const SpnShown *shown, const GArray *points)
{
    SpnDivergence fit;
    if (!spn_drawing_shows(drawing, SPN_LAYER_THEORY) ||
        !spn_divergence_fit((const SpnPasses *)(void *)points->data, (int)points->len, &fit))
        return;

    SpnPen pen = {.ink = spn_shown_ink(shown, SPN_INK_TEXT), .width = 1.2, .term = "fit"};
    g_autofree char *text =
        g_strdup_printf(SPN_TEXT_ALPHA "<sub>0</sub> = %s, <i>γ</i> = %s",
                        spn_rounded_with_error(fit.alpha_0, fit.alpha_0_error).text,
                        spn_rounded_with_error(fit.gamma, fit.gamma_error).text);
    spn_drawing_add_result(drawing, (SpnPen){.ink = SPN_INK_TEXT, .width = 1.2, .term = "fit"},
                           "fit of <i>A</i>/(" SPN_TEXT_ALPHA "<sub>0</sub> − " SPN_TEXT_ALPHA
                           ")<sup><i>γ</i></sup>");
    spn_drawing_add_result(drawing, drawing->count > 1 ? pen : (SpnPen){.term = "fit"}, text);

    SpnMark *line = spn_drawing_add_series(drawing, pen, text);
    pen.dash = SPN_DOTTED;
    SpnMark *beyond = spn_drawing_add_series(drawing, pen, "the fit, continued");
    double limit = shown->curve->experiment.sweeps;
    double end = fmax(fit.to, fit.alpha_0 - pow(fit.amplitude / limit, 1 / fit.gamma));
    for (int i = 0; i <= FIT_POINTS; i++) {
        double alpha = fit.from + (fit.to - fit.from) * i / FIT_POINTS;
        spn_mark_add_point(line, alpha, spn_divergence_value(&fit, alpha));
        alpha = fit.to + (end - fit.to) * i / FIT_POINTS;
        spn_mark_add_point(beyond, alpha, spn_divergence_value(&fit, alpha));
    }
}

static void draw_curve(SpnDrawing *drawing, const SpnShown *shown)
{
    const SpnExperiment *experiment = &shown->curve->experiment;
    bool spread = spn_drawing_shows(drawing, SPN_LAYER_ERRORS);
    spn_runs_draw_singly(drawing, shown, SPN_PASSES);

    SpnLeg legs[2];
    int count = spn_legs(experiment, shown->steps, legs);
    for (int i = 0; i < count; i++) {
        if (!spn_drawing_shows_direction(drawing, legs[i].direction))
            continue;
        g_autoptr(GArray) points = collect(shown->curve, legs[i]);
        SpnPen pen =
            spn_with_term(spn_drawing_run_pen(drawing, shown, legs[i].direction), "median");
        g_autofree char *subject = spn_join(
            shown->name, count > 1 ? spn_direction_words(experiment, legs[i].direction) : "");
        g_autofree char *name = spn_join(subject, spread ? "median and quartiles" : "median");
        spn_drawing_add_legend(drawing, pen, drawing->count > 1 ? subject : name);
        if (i == 0)
            draw_fit(drawing, shown, points);
        add_medians(spn_drawing_add_series(drawing, pen, name), points, spread);
        draw_unsolved(drawing, points, pen.ink, experiment->sweeps);
    }

    for (const SpnShown *earlier = drawing->shown; earlier < shown; earlier++)
        if (counts_passes(earlier->curve) &&
            earlier->curve->experiment.sweeps == experiment->sweeps)
            return; /* its limit is drawn */
    SpnPen pen = {
        .ink = SPN_INK_MUTED, .width = 0.5, .dash = SPN_DASHED, .term = "limit on the passes"};
    SpnMark *rule = spn_figure_add(drawing->figure, SPN_MARK_Y_RULE, pen, "limit");
    spn_mark_add_point(rule, NAN, experiment->sweeps);
}

static void draw_previous(SpnDrawing *drawing)
{
    const SpnSolvedCurve *previous = drawing->previous;
    if (!previous || !counts_passes(previous))
        return;
    SpnLeg legs[2];
    spn_legs(&previous->experiment, G_MAXINT, legs);
    g_autoptr(GArray) points = collect(previous, legs[0]);
    SpnMark *mark = spn_runs_add_previous(drawing, legs[0].direction);
    if (mark)
        add_medians(mark, points, false);
}

void spn_draw_passes(SpnDrawing *drawing)
{
    double limit = 0;
    for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++)
        if (counts_passes(shown->curve))
            limit = fmax(limit, shown->curve->experiment.sweeps);
    if (limit == 0) {
        spn_drawing_explain(
            drawing,
            "This view is for Least Action, which counts its passes through the examples.");
        return;
    }

    SpnAxis *axis = &drawing->figure->y;
    spn_swept_axis_set(drawing, 0);
    axis->label = g_strdup(drawing->context->compact ? "passes" : "passes to fit all examples");
    axis->term = "passes";
    axis->symbol = g_strdup("passes");
    axis->log |= !drawing->first_panel;
    spn_axis_suggest(axis, axis->log ? 0.8 : 0, axis->log ? 1.5 * pow(limit, 1.1) : 1.15 * limit);

    spn_swept_axis_add_cursor(drawing);
    draw_previous(drawing);
    for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++)
        if (counts_passes(shown->curve))
            draw_curve(drawing, shown);

    const SpnDoubt unsolved = spn_drawing_unsolved(drawing);
    g_autofree char *text =
        spn_drawing_has_fixed_legend(drawing)
            ? g_strdup("runs that gave up")
            : g_strdup_printf("unsolved: %d of %d", unsolved.count, unsolved.total);
    spn_drawing_add_legend(
        drawing, unsolved_pen(drawing->count > 1 ? SPN_INK_MUTED : SPN_INK_VERMILLION), text);
}
