#include "ui/views/drawing.h"

#include "core/analysis/hysteresis.h"
#include "core/sim/snapshot.h"
#include "ui/plot/layout/frame.h"
#include "ui/views/text/names.h"
#include "ui/views/text/words.h"

#include <math.h>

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
    g_autofree char *sentence = spn_as_sentence(gap ? gap : "The theory is being solved.");
    spn_drawing_explain(drawing, sentence);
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

SpnMark *spn_drawing_add_series(SpnDrawing *drawing, SpnPen pen, const char *name)
{
    return spn_figure_add(drawing->figure, SPN_MARK_SERIES, pen, name);
}
