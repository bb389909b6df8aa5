#include "ui/views/marks/landscape_marks.h"

#include "core/analysis/measured_landscape.h"
#include "core/experiment/family.h"
#include "ui/views/text/findings.h"
#include "ui/views/text/words.h"

#include <math.h>

bool spn_measured_landscape_is_due(const SpnDrawing *drawing)
{
    const SpnExperiment *experiment = &drawing->focus->curve->experiment;
    return experiment->protocol->method->measures_landscape && experiment->runs > 0;
}

static SpnMeasuredLandscape *landscape_of(const SpnDrawing *drawing, const SpnShown *shown)
{
    const int step = spn_family_step(&drawing->focus->curve->experiment,
                                     spn_drawing_chosen_step(drawing), &shown->curve->experiment);
    return step >= 0 && step < shown->steps ? spn_measure_landscape(shown->curve, step) : NULL;
}

void spn_measured_landscape_include(const SpnDrawing *drawing, SpnExtent *extent)
{
    g_autofree SpnMeasuredLandscape *measured = landscape_of(drawing, drawing->focus);
    for (int d = 0; measured && d <= measured->floor; d++)
        spn_extent_include(extent, measured->bins[d].height);
}

static void draw_measured(SpnDrawing *drawing, const SpnShown *shown,
                          const SpnMeasuredLandscape *measured, bool mirrored)
{
    SpnPen pen = spn_drawing_run_pen(drawing, shown, SPN_FRESH);
    pen.term = "measured free energy";
    pen.hollow = 10 * measured->unconverged > measured->samples;
    pen.marker_scale = measured->count > 40 ? 0.6 : 0.8;
    g_autofree char *count =
        g_strdup_printf("%d run%s", measured->samples, measured->samples > 1 ? "s" : "");
    const char *subject = drawing->count > 1 ? shown->name : "measured";
    g_autofree char *name = spn_join(subject, count);
    SpnMark *mark = spn_drawing_add_series(drawing, pen, name);
    for (const SpnLandscapeBin *bin = measured->bins; bin < measured->bins + measured->count;
         bin++) {
        const double error = spn_drawing_shows(drawing, SPN_LAYER_ERRORS) ? bin->error : NAN;
        for (int sign = 1; sign >= (mirrored ? -1 : 1); sign -= 2)
            spn_mark_add_datum(mark, (SpnDatum){sign * bin->overlap, bin->height,
                                                bin->height - error, bin->height + error});
    }
    spn_drawing_add_result(drawing, pen, name);
    if (measured->unconverged > 0)
        spn_drawing_add_note(drawing, "Wang–Landau walk", "%d of the runs have not converged",
                             measured->unconverged);
}

void spn_measured_landscape_draw(SpnDrawing *drawing, bool mirrored)
{
    for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++) {
        g_autofree SpnMeasuredLandscape *measured = landscape_of(drawing, shown);
        if (measured && spn_drawing_shows(drawing, SPN_LAYER_UP))
            draw_measured(drawing, shown, measured, mirrored);
    }
    spn_note_lower_barrier(drawing);
}

void spn_landscape_mark_barrier(SpnDrawing *drawing, double alpha, double zero)
{
    SpnFigure *figure = drawing->figure;
    SpnState states[SPN_MAX_STATES];
    const int count = spn_solution_read_states(drawing->focus->curve->solution, alpha, states);
    if (count < 3 || states[1].branch != SPN_BRANCH_BARRIER)
        return;
    const double floor = states[0].free_energy - zero, crest = states[1].free_energy - zero,
                 x = states[0].overlap;
    if (!(spn_axis_shift(&figure->y, floor, 0.07) < crest && crest < figure->y.max))
        return;
    const SpnPen pen = {.ink = SPN_INK_PURPLE, .width = 0.9, .term = "barrier"};
    SpnMark *level = spn_figure_add(figure, SPN_MARK_SERIES,
                                    (SpnPen){.ink = pen.ink, .width = 0.4, .term = pen.term}, NULL);
    spn_mark_add_point(level, x, crest);
    spn_mark_add_point(level, states[1].overlap, crest);
    SpnMark *arrow = spn_figure_add(figure, SPN_MARK_SERIES, pen, "barrier");
    spn_mark_add_point(arrow, x, floor);
    for (int side = -1; side <= 1; side += 2) {
        spn_mark_add_point(arrow, x, crest);
        spn_mark_add_point(arrow, spn_axis_shift(&figure->x, x, 0.008 * side),
                           spn_axis_shift(&figure->y, crest, -0.025));
    }
    g_autofree char *text = g_strconcat("barrier ", spn_rounded(crest - floor, 2).text, NULL);
    SpnMark *label = spn_figure_add(figure, SPN_MARK_LABEL, pen, text);
    for (int rise = 1; rise <= 4; rise++)
        spn_mark_add_point(label, x, spn_axis_shift(&figure->y, crest, 0.02 + 0.02 * rise));
}

/* beta f = alpha eps_t / T - s, where s is the entropy per weight. */
void spn_landscape_draw_parts(SpnDrawing *drawing, const SpnLandscapePoint *points, int count,
                              double alpha, double zero, bool mirrored)
{
    static const char *const names[] = {"energy over " SPN_TEXT_T, "minus the entropy"};
    const SpnCondition at = spn_schedule_condition(&drawing->focus->curve->experiment, alpha);
    SpnAxis *axis = &drawing->figure->y;
    if (isnan(points->eps_t) || at.temperature == 0) {
        spn_drawing_add_note(drawing, "entropy",
                             at.temperature == 0
                                 ? "at " SPN_TEXT_T " = 0 only the entropy counts"
                                 : "this theory does not separate\nenergy and entropy");
        return;
    }
    const SpnLimits given =
        drawing->first_panel ? drawing->context->session->display.y_limits : (SpnLimits){NAN, NAN};
    for (int part = 0; part < 2; part++) {
        const SpnPen pen = {.ink = part ? SPN_INK_BLUE : SPN_INK_ORANGE,
                            .width = 1,
                            .term = part ? "entropy" : "energy"};
        SpnMark *line = spn_drawing_add_series(drawing, pen, names[part]);
        spn_drawing_add_legend(drawing, pen, names[part]);
        for (int i = mirrored ? -count : 0; i < count; i++) {
            const SpnLandscapePoint *point = &points[i < 0 ? -1 - i : i];
            const double energy = at.alpha * point->eps_t / at.temperature,
                         height =
                             part ? point->offset + alpha * point->slope - zero - energy : energy;
            spn_mark_add_point(line, i < 0 ? -point->overlap : point->overlap, height);
            if (point->overlap > 0.8)
                continue;
            axis->min = isnan(given.low) ? fmin(axis->min, floor(4.4 * height) / 4) : axis->min;
            axis->max = isnan(given.high) ? fmax(axis->max, ceil(4.4 * height) / 4) : axis->max;
        }
    }
}
