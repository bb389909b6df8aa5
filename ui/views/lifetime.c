/* ln of the median lifetime against N. By the Arrhenius law, ln tau = const + N beta Delta f, its
 * slope is the barrier per input. */
#include "core/analysis/lifetime.h"
#include "ui/views/drawing.h"
#include "ui/views/text/findings.h"
#include "ui/views/text/names.h"
#include "ui/views/text/words.h"

#include <math.h>

static const SpnPen MEDIAN_PEN = {
    .ink = SPN_INK_VERMILLION, .marker = SPN_MARKER_CIRCLE, .term = "median"};

static double cap_of(const SpnSolvedCurve *curve)
{
    return log(curve->experiment.sweeps);
}

static void set_axes(SpnDrawing *drawing, const SpnLifetimes *family)
{
    double widest = 0, highest = 5;
    for (int i = 0; i < family->count; i++) {
        widest = fmax(widest, family->sizes[i].curve->experiment.machine.inputs);
        highest = fmax(highest, cap_of(family->sizes[i].curve));
    }
    SpnFigure *figure = drawing->figure;
    figure->y.log = false;
    figure->y.term = "lifetime";
    figure->y.label = g_strdup(drawing->context->compact ? "ln <i>τ</i>" : "ln(lifetime / sweeps)");
    figure->y.symbol = g_strdup("ln <i>τ</i>");
    spn_drawing_name_axis(drawing, &figure->x, "inputs", SPN_TEXT_N, "inputs");
    spn_axis_suggest(&figure->x, figure->x.log ? 1 : 0, 1.12 * widest);
    spn_axis_suggest(&figure->y, 0, highest + 2);
}

/* An arrow up from the cap stands for a median that is beyond it. */
static void draw_size(SpnDrawing *drawing, const SpnSolvedCurve *curve, SpnLifetime lifetime)
{
    const double inputs = curve->experiment.machine.inputs, height = log(lifetime.median);
    const double error = spn_drawing_shows(drawing, SPN_LAYER_ERRORS) ? lifetime.log_error : NAN;
    SpnPen pen = MEDIAN_PEN;
    pen.hollow = isnan(lifetime.log_error);
    g_autofree char *name = g_strdup_printf("%d of %d escaped", lifetime.escaped, lifetime.runs);
    if (!isnan(height)) {
        spn_mark_add_datum(spn_figure_add(drawing->figure, SPN_MARK_SERIES, pen, name),
                           (SpnDatum){inputs, height, height - error, height + error});
        if (pen.hollow)
            spn_drawing_add_result(drawing, pen, "open: too few escapes to fit");
        return;
    }
    SpnMark *arrow =
        spn_figure_add(drawing->figure, SPN_MARK_SERIES,
                       (SpnPen){.ink = pen.ink, .width = 1, .term = "arrow on a lifetime"}, name);
    static const double shape[][2] = {{0, 0}, {0, 0.08}, {-0.01, 0.055}, {0, 0.08}, {0.01, 0.055}};
    for (size_t i = 0; i < G_N_ELEMENTS(shape); i++)
        spn_mark_add_point(arrow, spn_axis_shift(&drawing->figure->x, inputs, shape[i][0]),
                           spn_axis_shift(&drawing->figure->y, cap_of(curve), shape[i][1]));
    spn_drawing_add_note(drawing, "arrow on a lifetime",
                         "an arrow means that most runs never escaped");
}

static bool barrier_is_valid(const SpnSolution *solution, double x)
{
    SpnState states[SPN_MAX_STATES];
    for (int i = spn_solution_read_states(solution, x, states); i-- > 0;)
        if (states[i].branch == SPN_BRANCH_BARRIER)
            return states[i].valid;
    return spn_solution_info(solution)->valid;
}

/* The theory gives no intercept, so its line goes through the middle of the fit. */
static void draw_slopes(SpnDrawing *drawing, const SpnLifetimes *family, int step)
{
    const SpnLine *fit = &family->line;
    g_autofree char *measured =
        g_strconcat("fit: slope ", spn_rounded_with_error(fit->slope, fit->slope_error).text, NULL);
    spn_drawing_add_fit(drawing, (SpnPen){.ink = SPN_INK_VERMILLION, .width = 1, .term = "fit"},
                        measured, fit->intercept, fit->slope);
    if (isnan(family->barrier) || !spn_drawing_shows(drawing, SPN_LAYER_THEORY))
        return;

    double middle = 0, count = 0;
    for (int i = 0; i < family->count; i++)
        if (!isnan(family->sizes[i].lifetime.log_error))
            middle += (family->sizes[i].curve->experiment.machine.inputs - middle) / ++count;
    const SpnSolvedCurve *curve = drawing->focus->curve;
    const SpnSolutionInfo *info = spn_solution_info(curve->solution);
    const bool valid =
        barrier_is_valid(curve->solution, spn_schedule_step(&curve->experiment, step).x);
    g_autofree char *title = spn_drawing_theory_words(drawing, info->title, valid);
    g_autofree char *name =
        g_strconcat(title, ": barrier ", spn_rounded(family->barrier, 2).text, NULL);
    const SpnPen pen = {.ink = SPN_INK_TEXT, .width = 1, .dash = SPN_DASHED, .term = "theory"};
    spn_drawing_add_fit(drawing, valid ? pen : spn_greyed(pen), name,
                        fit->intercept + (fit->slope - family->barrier) * middle, family->barrier);
    spn_note_lower_barrier(drawing);
}

/* The figure is built in ln(lifetime). A logarithmic axis shows the same picture in sweeps. */
static void convert_to_sweeps(SpnFigure *figure)
{
    for (guint i = 0; i < figure->marks->len; i++) {
        const GArray *data = ((SpnMark *)figure->marks->pdata[i])->data;
        for (guint j = 0; j < data->len; j++) {
            SpnDatum *datum = &g_array_index(data, SpnDatum, j);
            *datum = (SpnDatum){datum->x, exp(datum->y), exp(datum->low), exp(datum->high)};
        }
    }
    SpnAxis *axis = &figure->y;
    axis->log = true;
    axis->min = exp(axis->min);
    axis->max = exp(axis->max);
    g_free(axis->label);
    g_free(axis->symbol);
    axis->label = g_strdup("lifetime in sweeps");
    axis->symbol = g_strdup("<i>τ</i>");
}

void spn_draw_lifetime(SpnDrawing *drawing)
{
    const SpnSolvedCurve *curve = drawing->focus->curve;
    if (!curve->experiment.protocol->method->measures_lifetime || curve->experiment.runs == 0) {
        spn_drawing_explain(drawing, "This view needs runs that wait for an escape, at several N.");
        return;
    }
    const int step = spn_drawing_chosen_step(drawing);
    const SpnLifetimes family = spn_compare_lifetimes(drawing->curves, drawing->count, curve, step);
    SpnAxis *axis = &drawing->figure->y;
    /* An audience reads sweeps more easily than their logarithm. */
    const bool in_sweeps =
        axis->log || (drawing->context->for_audience && isnan(axis->min) && isnan(axis->max));
    if (in_sweeps) {
        axis->min = axis->min > 0 ? log(axis->min) : NAN;
        axis->max = axis->max > 0 ? log(axis->max) : NAN;
    }
    set_axes(drawing, &family);
    g_autofree char *machine =
        spn_names_describe(&curve->experiment, false, curve->experiment.temperature.points == 1);
    g_autofree char *place = spn_step_words(&curve->experiment, step),
                    *title = spn_join(machine, place);
    spn_drawing_set_title(drawing, title);
    spn_drawing_add_legend(drawing, MEDIAN_PEN, "median over the runs");
    if (family.fitted)
        draw_slopes(drawing, &family, step);
    for (int i = 0; i < family.count; i++)
        if (family.sizes[i].lifetime.runs > 0)
            draw_size(drawing, family.sizes[i].curve, family.sizes[i].lifetime);
    if (in_sweeps)
        convert_to_sweeps(drawing->figure);
}
