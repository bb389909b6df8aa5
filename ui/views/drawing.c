#include "ui/views/drawing.h"

#include "core/analysis/hysteresis.h"
#include "core/sim/snapshot.h"
#include "ui/plot/layout/frame.h"
#include "ui/views/text/names.h"
#include "ui/views/text/words.h"

#include <math.h>
#include <string.h>

bool spn_drawing_shows(const SpnDrawing *drawing, SpnLayer layer)
{
    return (drawing->context->session->display.layers & layer) != 0;
}

bool spn_drawing_shows_direction(const SpnDrawing *drawing, SpnDirection direction)
{
    return spn_drawing_shows(drawing, direction == SPN_DOWN ? SPN_LAYER_DOWN : SPN_LAYER_UP);
}

void spn_drawing_explain(SpnDrawing *drawing, const char *sentence)
{
    g_free(drawing->figure->notice);
    drawing->figure->notice = g_markup_escape_text(sentence, -1);
}

void spn_drawing_explain_no_theory(SpnDrawing *drawing)
{
    const char *gap = drawing->focus->curve->gap;
    spn_drawing_explain(drawing, gap ? gap : "The theory is being solved.");
}

void spn_drawing_add_legend(SpnDrawing *drawing, SpnPen pen, const char *text)
{
    if (!drawing->context->compact)
        spn_figure_add_legend(drawing->figure, pen, false, text);
}

void spn_drawing_add_swatch(SpnDrawing *drawing, SpnPen pen, const char *text)
{
    if (!drawing->context->compact)
        spn_figure_add_legend(drawing->figure, pen, true, text);
}

void spn_drawing_set_title(SpnDrawing *drawing, const char *text)
{
    if (!drawing->context->compact && !drawing->figure->title)
        drawing->figure->title = g_strdup(text);
}

void spn_drawing_set_place(SpnDrawing *drawing, const char *place)
{
    const SpnSolvedCurve *curve = drawing->focus->curve;
    g_autofree char *subject = drawing->count > 1 && !*curve->label
                                   ? spn_names_describe(&curve->experiment, true, true)
                                   : g_strdup(drawing->focus->name);
    g_autofree char *title = spn_join(subject, place);
    if (*title)
        spn_drawing_set_title(drawing, title);
}

bool spn_drawing_has_strip(const SpnDrawing *drawing)
{
    return drawing->figure->legend_place == SPN_LEGEND_BELOW;
}

bool spn_drawing_has_fixed_legend(const SpnDrawing *drawing)
{
    return drawing->context->live && spn_drawing_has_strip(drawing);
}

char *spn_drawing_theory_words(const SpnDrawing *drawing, const char *title, bool valid)
{
    g_autofree char *brief = g_strchomp(g_strndup(title, strcspn(title, "(")));
    return spn_theory_words(spn_drawing_has_strip(drawing) ? brief : title, valid);
}

void spn_drawing_name_theory(SpnDrawing *drawing, SpnPen pen, const char *title, bool valid)
{
    g_autofree char *words = spn_drawing_theory_words(drawing, title, valid);
    spn_drawing_add_legend(drawing, valid ? spn_with_term(pen, "theory") : spn_greyed(pen), words);
}

void spn_drawing_name_axis(const SpnDrawing *drawing, SpnAxis *axis, const char *words,
                           const char *symbol, const char *term)
{
    axis->term = term;
    axis->symbol = g_strdup(symbol);
    axis->label =
        drawing->context->compact ? g_strdup(symbol) : g_strconcat(words, " ", symbol, NULL);
}

void spn_axis_suggest(SpnAxis *axis, double min, double max)
{
    bool has_min = isfinite(axis->min) && !(axis->log && axis->min <= 0);
    bool has_max = isfinite(axis->max) && !(axis->log && axis->max <= 0);
    if (!has_min)
        axis->min = min;
    if (!has_max)
        axis->max = max;
    if (axis->min < axis->max)
        return;

    /* The user's one limit lies beyond our other one: keep the span. */
    if (has_min)
        axis->max = axis->log ? axis->min * (max / min) : axis->min + (max - min);
    else
        axis->min = axis->log ? axis->max * (min / max) : axis->max - (max - min);
}

double spn_axis_shift(const SpnAxis *axis, double value, double share)
{
    SpnScale scale = {.min = axis->min, .max = axis->max, .end = 1, .log = axis->log};
    return spn_scale_to_value(&scale, spn_scale_to_position(&scale, value) + share);
}

void spn_extent_include(SpnExtent *extent, double value)
{
    extent->low = fmin(extent->low, value);
    extent->high = fmax(extent->high, value);
    if (value > 0)
        extent->lowest_positive = fmin(extent->lowest_positive, value);
}

double spn_round_up(double value)
{
    double decade = pow(10, floor(log10(value)));
    double leading = value / decade;
    return decade * (leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10);
}

double spn_drawing_x(const SpnDrawing *drawing)
{
    const SpnViewContext *context = drawing->context;
    const SpnTrailPoint *student = spn_view_student(context);
    if (student)
        return student->alpha;
    return isfinite(context->cursor.x) ? context->cursor.x : context->session->display.at_x;
}

int spn_shown_finished_steps(const SpnShown *shown)
{
    const SpnResults *results = shown->curve->results;
    int finished = 0;
    for (int run = 0; run < spn_results_runs(results) && finished < shown->steps; run++)
        finished = MAX(finished, spn_results_count(results, run));
    return MIN(finished, shown->steps);
}

int spn_drawing_step(const SpnDrawing *drawing, double x)
{
    return spn_schedule_reached(&drawing->focus->curve->experiment,
                                spn_shown_finished_steps(drawing->focus),
                                drawing->context->cursor.direction, x);
}

int spn_drawing_step_or_top(const SpnDrawing *drawing)
{
    const SpnExperiment *experiment = &drawing->focus->curve->experiment;
    const double x = spn_drawing_x(drawing);
    if (!isnan(x))
        return spn_drawing_step(drawing, x);
    return spn_schedule_nearest(experiment, spn_shown_finished_steps(drawing->focus),
                                drawing->context->cursor.direction,
                                spn_schedule_range(experiment)->to);
}

int spn_drawing_chosen_step(const SpnDrawing *drawing)
{
    const SpnSolvedCurve *curve = drawing->focus->curve;
    const double x = spn_drawing_x(drawing);
    const SpnStep place = isnan(x) ? spn_most_informative_step(curve)
                                   : (SpnStep){drawing->context->cursor.direction, .x = x};
    return spn_schedule_nearest(&curve->experiment, G_MAXINT, place.direction, place.x);
}

bool spn_drawing_find_students(SpnDrawing *drawing, int step, bool needs_details,
                               SpnStudents *students)
{
    const SpnTrailPoint *student = spn_view_student(drawing->context);
    const SpnCurve *current = spn_session_current(drawing->context->session);
    const int last = spn_results_count(current->trail, 0) - 1;
    if (student && (!needs_details || spn_results_detail(current->trail, SPN_OVERLAPS, 0, last))) {
        const SpnMachine *machine = &current->experiment.machine;
        const SpnStep place = {.x = student->alpha, .at = {student->alpha, student->temperature}};
        *students = (SpnStudents){machine, current->trail,
                                  last,    spn_trail_arrival(current->trail),
                                  place,   spn_snapshot_shown(machine, 1),
                                  true};
        return true;
    }
    const SpnExperiment *experiment = &drawing->focus->curve->experiment;
    if (experiment->runs == 0)
        spn_drawing_explain(drawing, "This view shows runs, and this curve has theory only.");
    else if (step < 0)
        spn_drawing_explain(drawing, "No run has come this far yet.");
    else if (!spn_drawing_shows_direction(drawing, spn_schedule_step(experiment, step).direction))
        spn_drawing_explain(drawing, "The layer of these runs is hidden.");
    if (drawing->figure->notice)
        return false;
    *students = (SpnStudents){&experiment->machine,
                              drawing->focus->curve->results,
                              step,
                              step,
                              spn_schedule_step(experiment, step),
                              spn_detail_shown(experiment),
                              false};
    return true;
}

SpnDoubt spn_drawing_unsolved(const SpnDrawing *drawing)
{
    SpnDoubt sum = {0};
    for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++) {
        const int steps = shown->curve->experiment.learner->solves ? shown->steps : 0;
        const SpnDoubt own = spn_doubt_in_steps(shown->curve, SPN_DOUBT_UNSOLVED, 0, steps);
        sum.count += own.count;
        sum.total += own.total;
    }
    return sum;
}

/* Down the right edge, and then up the left one and the middle. */
static void add_edge_label(SpnFigure *figure, SpnPen pen, const char *text)
{
    enum { ROWS = 30 };
    static const double columns[] = {0.999, 0.001, 0.5};
    for (guint i = 0; i < figure->marks->len; i++)
        if (g_strcmp0(((const SpnMark *)figure->marks->pdata[i])->text, text) == 0)
            return;
    SpnMark *label = spn_figure_add(figure, SPN_MARK_LABEL, pen, text);
    for (size_t column = 0; column < G_N_ELEMENTS(columns); column++)
        for (int row = 1; row < ROWS; row++)
            spn_mark_add_point(label, spn_axis_shift(&figure->x, figure->x.min, columns[column]),
                               spn_axis_shift(&figure->y, figure->y.min,
                                              (column == 0 ? ROWS - row : row) / (double)ROWS));
}

void spn_drawing_add_note(SpnDrawing *drawing, const char *term, const char *format, ...)
{
    if (drawing->context->session->display.omitted & SPN_OMIT_NOTES)
        return;
    va_list values;
    va_start(values, format);
    g_autofree char *words = g_strdup_vprintf(format, values);
    va_end(values);
    g_autofree char *small = g_strconcat("<small>", words, "</small>", NULL);
    if (spn_drawing_has_strip(drawing) && !drawing->context->compact)
        add_edge_label(drawing->figure, (SpnPen){.ink = SPN_INK_MUTED, .term = term}, small);
    else
        spn_drawing_add_legend(drawing, (SpnPen){.term = term}, small);
}

void spn_drawing_add_result(SpnDrawing *drawing, SpnPen pen, const char *text)
{
    if (spn_drawing_has_fixed_legend(drawing) && !drawing->context->compact)
        add_edge_label(drawing->figure, (SpnPen){.ink = pen.ink, .term = pen.term}, text);
    else
        spn_drawing_add_legend(drawing, pen, text);
}

SpnMark *spn_drawing_add_series(SpnDrawing *drawing, SpnPen pen, const char *name)
{
    return spn_figure_add(drawing->figure, SPN_MARK_SERIES, pen, name);
}

static void draw_line(SpnDrawing *drawing, SpnPen pen, const char *name, double intercept,
                      double slope)
{
    enum { PIECES = 40 }; /* it bends on a logarithmic axis */
    const SpnAxis *axis = &drawing->figure->x;
    SpnMark *line = spn_drawing_add_series(drawing, pen, name);
    for (int i = 0; i <= PIECES; i++) {
        const double x = axis->min + (axis->max - axis->min) * i / PIECES;
        spn_mark_add_point(line, x, intercept + slope * x);
    }
}

void spn_drawing_add_line(SpnDrawing *drawing, SpnPen pen, const char *name, double intercept,
                          double slope)
{
    draw_line(drawing, pen, name, intercept, slope);
    spn_drawing_add_legend(drawing, pen, name);
}

void spn_drawing_add_fit(SpnDrawing *drawing, SpnPen pen, const char *name, double intercept,
                         double slope)
{
    draw_line(drawing, pen, name, intercept, slope);
    spn_drawing_add_result(drawing, pen, name);
}

SpnInk spn_shown_ink(const SpnShown *shown, SpnInk usual)
{
    return shown->coloured ? shown->ink : usual;
}

bool spn_drawing_is_quiet(const SpnDrawing *drawing, const SpnShown *shown)
{
    return drawing->context->for_audience && shown != drawing->focus;
}

bool spn_drawing_has_one_direction(const SpnDrawing *drawing)
{
    unsigned directions = 0;
    for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++) {
        const SpnExperiment *experiment = &shown->curve->experiment;
        if (experiment->runs > 0)
            directions |= experiment->protocol->route.returns
                              ? ~0U
                              : 1U << spn_schedule_step(experiment, 0).direction;
    }
    return (directions & (directions - 1)) == 0;
}

SpnMarker spn_direction_marker(SpnDirection direction)
{
    return direction == SPN_UP     ? SPN_MARKER_RIGHT
           : direction == SPN_DOWN ? SPN_MARKER_LEFT
                                   : SPN_MARKER_CIRCLE;
}

/* A paper may be printed in grey. Its earlier curves then differ in shape, if there are no
 * directions to tell apart, and otherwise in size as well as in lightness. */
SpnPen spn_drawing_run_pen(const SpnDrawing *drawing, const SpnShown *shown, SpnDirection direction)
{
    static const SpnMarker shapes[] = {SPN_MARKER_SQUARE, SPN_MARKER_DIAMOND, SPN_MARKER_STAR,
                                       SPN_MARKER_UP,     SPN_MARKER_DOWN,    SPN_MARKER_CROSS};
    static const double sizes[] = {0.78, 0.78, 0.58, 1.22, 1.22};
    SpnPen pen = {
        .ink = spn_shown_ink(shown, direction == SPN_DOWN ? SPN_INK_BLUE : SPN_INK_VERMILLION),
        .marker = spn_direction_marker(direction),
        .marker_scale = 1,
        .term = spn_direction_term(&shown->curve->experiment, direction)};
    if (shown == drawing->focus)
        return pen;
    if (drawing->context->for_audience)
        pen.marker_scale = shown->curve->experiment.protocol->route.returns ? 0.78 : 0.9;
    else if (direction == SPN_FRESH || spn_drawing_has_one_direction(drawing))
        pen.marker = shapes[shown->index % G_N_ELEMENTS(shapes)];
    else
        pen.marker_scale = sizes[shown->index % G_N_ELEMENTS(sizes)];
    return pen;
}

SpnPen spn_drawing_student_pen(void)
{
    return (SpnPen){
        .ink = SPN_INK_GREEN, .marker = SPN_MARKER_CIRCLE, .marker_scale = 1.7, .term = "hands-on"};
}

SpnPen spn_with_term(SpnPen pen, const char *term)
{
    pen.term = term;
    return pen;
}

SpnPen spn_greyed(SpnPen pen)
{
    pen.term = "invalid";
    pen.ink = SPN_INK_MUTED;
    pen.fade = 0.35;
    return pen;
}

SpnPen spn_reserving(SpnPen pen)
{
    pen.fade = 1;
    return pen;
}

SpnDash spn_stability_dash(SpnStability stability)
{
    return stability == SPN_STABLE       ? SPN_SOLID
           : stability == SPN_METASTABLE ? SPN_DASHED
                                         : SPN_DOTTED;
}

SpnDash spn_transition_dash(SpnTransition transition)
{
    static const SpnDash dashes[SPN_TRANSITION_COUNT] = {[SPN_ALPHA_ONSET] = SPN_DASH_DOT,
                                                         [SPN_ALPHA_S] = SPN_DASHED,
                                                         [SPN_ALPHA_ZERO_ENTROPY] =
                                                             SPN_DASH_DOT_DOT,
                                                         [SPN_ALPHA_GLASS_END] = SPN_DASH_DOT};
    return dashes[transition];
}
