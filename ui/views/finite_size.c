/* Finite-size scaling: the measured alpha_c against 1/N, with its limit beside the theory's value.
 */
#include "core/protocols/transition/critical.h"
#include "ui/views/drawing.h"
#include "ui/views/text/names.h"
#include "ui/views/text/words.h"

#include <math.h>

static void set_axes(SpnDrawing *drawing, const SpnDatum *points, int count, double predicted)
{
    SpnExtent heights = {predicted, predicted, INFINITY};
    double right = 0;
    for (const SpnDatum *point = points; point < points + count; point++) {
        right = fmax(right, point->x);
        spn_extent_include(&heights, point->y);
        spn_extent_include(&heights, point->low);
        spn_extent_include(&heights, point->high);
    }
    /* In coarse steps, so that the axis does not move while the runs come in. */
    const double middle = isnan(heights.low) ? 1 : heights.low,
                 step = spn_round_up(fmax(middle / 120, (heights.high - heights.low) / 4));
    SpnFigure *figure = drawing->figure;
    figure->x.log = figure->y.log = false;
    figure->x.label = g_strdup("1/" SPN_TEXT_N);
    spn_drawing_name_axis(drawing, &figure->y, "transition", SPN_TEXT_ALPHA_C, "transition");
    figure->x.term = "inputs";
    spn_axis_suggest(&figure->x, 0, 1.15 * right);
    spn_axis_suggest(&figure->y, step * (floor(middle / step) - 1),
                     step * (ceil(fmax(heights.high, middle) / step) + 2));
}

static void draw_point(SpnDrawing *drawing, const SpnCritical *critical, SpnDatum point)
{
    const bool walked = !isnan(critical->landscape_alpha), sound = spn_critical_is_sound(critical),
               low = critical->status == SPN_CRITICAL_LOW_BARRIER;
    const SpnPen pen = {.ink = SPN_INK_VERMILLION,
                        .marker = !sound && !low ? SPN_MARKER_CROSS
                                  : walked       ? SPN_MARKER_CIRCLE
                                                 : SPN_MARKER_SQUARE,
                        .hollow = low,
                        .term = "measured transition"};
    g_autofree char *name = g_strdup_printf(SPN_TEXT_N " = %.0f", 1 / point.x);
    if (!spn_drawing_shows(drawing, SPN_LAYER_ERRORS))
        point.low = point.high = NAN;
    spn_mark_add_datum(spn_drawing_add_series(drawing, pen, name), point);
    const char *shape = low ? "open: " : !sound ? "crosses: " : walked ? "circles: " : "squares: ";
    g_autofree char *text = g_strconcat(spn_drawing_has_fixed_legend(drawing) ? shape : "",
                                        !sound   ? spn_critical_flaw(critical)
                                        : walked ? "from the landscape"
                                                 : "by thermodynamic integration",
                                        sound ? "" : ", not fitted", NULL);
    spn_drawing_add_result(drawing, pen, text);
}

void spn_draw_finite_size(SpnDrawing *drawing)
{
    const SpnSolvedCurve *focus = drawing->focus->curve;
    if (!spn_measures_critical(&focus->experiment)) {
        spn_drawing_explain(drawing, "This view needs a measured transition, for several N.");
        return;
    }
    SpnCritical found[SPN_MAX_CURVES];
    SpnDatum points[SPN_MAX_CURVES];
    int count = 0;
    for (const SpnSolvedCurve *curve = drawing->curves; curve <= focus; curve++) {
        if (!spn_critical_family_has(&focus->experiment, &curve->experiment))
            continue;
        const SpnCritical critical = found[count] = spn_measure_critical(curve);
        points[count++] =
            (SpnDatum){1.0 / curve->experiment.machine.inputs, critical.alpha,
                       critical.alpha - critical.error, critical.alpha + critical.error};
    }
    const SpnSolutionInfo *info = focus->solution ? spn_solution_info(focus->solution) : NULL;
    const double predicted = info ? info->transitions[SPN_ALPHA_C] : NAN;
    set_axes(drawing, points, count, predicted);
    g_autofree char *machine = spn_names_describe(&focus->experiment, false, true);
    spn_drawing_set_title(drawing, machine);

    if (info && !isnan(predicted) && spn_drawing_shows(drawing, SPN_LAYER_THEORY)) {
        const SpnPen pen = {.ink = SPN_INK_TEXT, .width = 1, .dash = SPN_DASHED, .term = "theory"};
        const bool valid = info->transition_valid[SPN_ALPHA_C];
        g_autofree char *title = spn_drawing_theory_words(drawing, info->title, valid);
        g_autofree char *name = g_strconcat(title, ": ", spn_rounded(predicted, 4).text, NULL);
        spn_drawing_add_line(drawing, valid ? pen : spn_greyed(pen), name, predicted, 0);
    }
    const SpnCriticalLimit limit =
        spn_extrapolate_critical(drawing->curves, drawing->count, &focus->experiment);
    if (limit.has_alpha) {
        g_autofree char *name = g_strconcat(
            "fit, at " SPN_TEXT_N " = ∞: ",
            spn_rounded_with_error(limit.critical.alpha, limit.critical.error).text, NULL);
        spn_drawing_add_fit(
            drawing, (SpnPen){.ink = SPN_INK_VERMILLION, .width = 1, .term = "finite-size scaling"},
            name, limit.alpha.intercept, limit.alpha.slope);
    }
    for (int i = 0; i < count; i++)
        if (!isnan(points[i].y))
            draw_point(drawing, &found[i], points[i]);
}
