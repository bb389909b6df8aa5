#include "ui/views/marks/landscape_runs.h"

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
    pen.hollow = 10 * measured->unconverged > measured->samples;
    pen.marker_scale = measured->count > 40 ? 0.6 : 0.8;
    g_autofree char *count =
        g_strdup_printf("%d sample%s", measured->samples, measured->samples > 1 ? "s" : "");
    g_autofree char *name = spn_join(drawing->count > 1 ? shown->name : "measured", count);
    SpnMark *mark = spn_figure_add(drawing->figure, SPN_MARK_SERIES, pen, name);
    for (const SpnLandscapeBin *bin = measured->bins; bin < measured->bins + measured->count;
         bin++) {
        const double error = spn_drawing_shows(drawing, SPN_LAYER_ERRORS) ? bin->error : NAN;
        for (int sign = 1; sign >= (mirrored ? -1 : 1); sign -= 2)
            spn_mark_add_datum(mark, (SpnDatum){sign * bin->overlap, bin->height,
                                                bin->height - error, bin->height + error});
    }
    spn_drawing_add_legend(drawing, pen, name);
    if (measured->unconverged > 0)
        spn_drawing_add_note(drawing, "%d of them not converged", measured->unconverged);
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
