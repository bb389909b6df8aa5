/* The share of runs that fit every example, along the swept axis, with Cover's exact curve. */
#include "core/model/cover.h"
#include "ui/views/marks/run_marks.h"
#include "ui/views/marks/swept_axis.h"
#include "ui/views/marks/theory_notes.h"
#include "ui/views/text/words.h"

#include <math.h>

enum { COVER_POINTS = 300 };

static const char COVER[] = "Cover’s formula", COVER_TERM[] = "Cover's formula";

static SpnPen cover_pen(const SpnShown *shown)
{
    return (SpnPen){.ink = spn_shown_ink(shown, SPN_INK_TEXT), .width = 1.2, .term = COVER_TERM};
}

static bool has_training_errors(const SpnExperiment *experiment)
{
    return experiment->runs > 0 && experiment->learner->learning != SPN_POSTERIOR;
}

static bool follows_cover(const SpnExperiment *experiment)
{
    return spn_machine_is_perceptron(&experiment->machine) &&
           experiment->machine.weights == SPN_SPHERICAL &&
           spn_labels_are_random(experiment->noise) &&
           spn_schedule_axis(experiment)->counts_examples;
}

/* The bar is Wilson's interval of one standard deviation, which stays between 0 and 1. */
static void add_share(SpnMark *mark, const SpnSolvedCurve *curve, int step, bool errors)
{
    double runs = 0, fitted = 0;
    for (int run = 0; run < spn_results_runs(curve->results); run++) {
        const SpnMeasurement *student = spn_results_get(curve->results, run, step);
        runs += student != NULL;
        fitted += student && !(student->eps_t > 0);
    }
    if (runs == 0)
        return;
    const double centre = (fitted + 0.5) / (runs + 1),
                 half = errors ? sqrt(fitted * (1 - fitted / runs) + 0.25) / (runs + 1) : NAN;
    spn_mark_add_datum(mark, (SpnDatum){spn_schedule_step(&curve->experiment, step).x,
                                        fitted / runs, centre - half, centre + half});
}

static void draw_runs(SpnDrawing *drawing, const SpnShown *shown, bool beside_cover)
{
    const SpnExperiment *experiment = &shown->curve->experiment;
    SpnLeg legs[2];
    const int count = spn_legs(experiment, shown->steps, legs);
    for (const SpnLeg *leg = legs; leg < legs + count; leg++) {
        if (!spn_drawing_shows_direction(drawing, leg->direction))
            continue;
        SpnPen pen = spn_drawing_run_pen(drawing, shown, leg->direction);
        pen.term = "share of runs";
        pen.width = beside_cover ? 0 : 0.6;
        g_autofree char *name =
            spn_join(shown->name, count > 1      ? spn_direction_words(experiment, leg->direction)
                                  : *shown->name ? ""
                                                 : "runs");
        SpnPen key = pen;
        if (beside_cover && drawing->count > 1 && cover_pen(shown).ink == pen.ink)
            key.width = cover_pen(shown).width;
        spn_drawing_add_legend(drawing, key, name);
        SpnMark *mark = spn_figure_add(drawing->figure, SPN_MARK_SERIES, pen, name);
        for (int step = leg->first; step < leg->end; step++)
            add_share(mark, shown->curve, step, spn_drawing_shows(drawing, SPN_LAYER_ERRORS));
    }
}

/* Among several curves each line has its curve's colour, and is shown in that curve's entry. */
static void draw_cover(SpnDrawing *drawing, const SpnShown *shown)
{
    const SpnPen pen = cover_pen(shown);
    if (drawing->count > 1 && !has_training_errors(&shown->curve->experiment))
        spn_drawing_add_legend(drawing, pen, shown->name);
    g_autofree char *name = spn_join(COVER, shown->name);
    SpnMark *line = spn_figure_add(drawing->figure, SPN_MARK_SERIES, pen, name);
    const int inputs = shown->curve->experiment.machine.inputs;
    /* From P = N to 4N + 40, outside which the curve is flat. */
    const int span = 3 * inputs + 40;
    spn_mark_add_point(line, 1e-6, 1);
    for (int examples = inputs; examples <= inputs + span; examples += 1 + span / COVER_POINTS)
        spn_mark_add_point(line, (double)examples / inputs,
                           spn_cover_probability(inputs, examples));
    spn_mark_add_point(line, fmax(drawing->figure->x.max, 4 + 40.0 / inputs), 0);
}

void spn_draw_fitted(SpnDrawing *drawing)
{
    bool measured = false, counted = false;
    for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++) {
        measured |= has_training_errors(&shown->curve->experiment);
        counted |= follows_cover(&shown->curve->experiment);
    }
    if (!measured && !counted) {
        spn_drawing_explain(drawing, "This view needs runs that have a training error.");
        return;
    }
    SpnAxis *axis = &drawing->figure->y;
    spn_swept_axis_set(drawing, 0);
    axis->label =
        g_strdup(drawing->context->compact ? "share" : "share of runs that fit every example");
    axis->term = "share of runs";
    axis->symbol = g_strdup("share");
    spn_axis_suggest(axis, axis->log ? 0.005 : -0.04, axis->log ? 1.4 : 1.07);
    spn_swept_axis_add_cursor(drawing);

    SpnTheories theories;
    spn_theories_gather(&theories, drawing, SPN_EPS_T);
    spn_theories_draw_transitions(&theories, drawing, SPN_PASSES); /* the rules, with no dots */
    spn_theories_clear(&theories);
    const bool theory = spn_drawing_shows(drawing, SPN_LAYER_THEORY);
    for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++) {
        const bool cover = theory && follows_cover(&shown->curve->experiment);
        if (cover)
            draw_cover(drawing, shown);
        if (has_training_errors(&shown->curve->experiment))
            draw_runs(drawing, shown, cover);
    }
    if (!theory || !counted)
        return;
    if (drawing->focus->coloured && drawing->count > 1)
        spn_drawing_add_legend(drawing, (SpnPen){.term = COVER_TERM}, "lines: Cover’s formula");
    else
        spn_drawing_add_legend(drawing, cover_pen(drawing->focus), COVER);
}
