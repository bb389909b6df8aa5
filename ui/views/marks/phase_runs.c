#include "ui/views/marks/phase_runs.h"

#include "core/analysis/hysteresis.h"
#include "core/protocols/transition/critical.h"
#include "ui/views/marks/run_marks.h"
#include "ui/views/marks/trail.h"
#include "ui/views/text/words.h"

#include <math.h>

bool spn_phase_has(const SpnDrawing *drawing, const SpnShown *shown)
{
    const SpnExperiment *experiment = &shown->curve->experiment;
    return experiment->learner->thermal &&
           spn_experiment_same(experiment, &drawing->focus->curve->experiment, SPN_SHAPE);
}

static void add_place(SpnMark *mark, const SpnShown *shown, double x)
{
    const SpnCondition at = spn_schedule_condition(&shown->curve->experiment, x);
    spn_mark_add_point(mark, at.alpha, at.temperature);
}

static void add_leg(SpnDrawing *drawing, const SpnShown *shown, SpnDirection direction, double from,
                    double to)
{
    if (!spn_drawing_shows_direction(drawing, direction))
        return;
    SpnPen pen = {.ink = spn_drawing_run_pen(drawing, shown, direction).ink,
                  .width = spn_drawing_is_quiet(drawing, shown) ? 1 : 1.8,
                  .term = "path so far"};
    g_autofree char *name =
        spn_join(pen.term, spn_direction_words(&shown->curve->experiment, direction));
    SpnMark *path = spn_drawing_add_series(drawing, pen, name);
    path->background =
        drawing->count == 1; /* a lone path moves, and the labels must not move with it */
    add_place(path, shown, from);
    add_place(path, shown, to);
}

/* The way that the runs have come to the cursor. The way back takes the place of the first. */
static void draw_path(SpnDrawing *drawing, const SpnShown *shown, double x)
{
    const SpnExperiment *experiment = &shown->curve->experiment;
    const int last = spn_schedule_range(experiment)->points - 1;
    const SpnStep start = spn_schedule_step(experiment, 0),
                  turn = spn_schedule_step(experiment, last);
    const int step =
        spn_schedule_nearest(experiment, spn_shown_finished_steps(shown),
                             drawing->context->cursor.direction, isnan(x) ? turn.x : x);
    if (step < 0)
        return;
    const SpnStep place = spn_schedule_step(experiment, step);
    add_leg(drawing, shown, start.direction, start.x, place.x);
    if (step > last)
        add_leg(drawing, shown, place.direction, turn.x, isnan(x) ? start.x : place.x);
}

/* The line along which the runs move, at the value of an axis that they do not sweep. */
static void draw_rule(SpnDrawing *drawing, const SpnShown *shown, const SpnSweptAxis *fixed)
{
    const double value = spn_axis_range(fixed, &shown->curve->experiment)->to;
    g_autofree char *text = g_strconcat(fixed->symbol, " = ", spn_rounded(value, 3).text, NULL);
    for (guint i = 0; i < drawing->figure->marks->len; i++)
        if (g_strcmp0(((const SpnMark *)drawing->figure->marks->pdata[i])->text, text) == 0)
            return;
    const SpnPen pen = {.ink = SPN_INK_MUTED, .width = 0.6, .term = "path in the phase diagram"};
    const bool upright = fixed->counts_examples;
    spn_figure_add_at(drawing->figure, upright ? SPN_MARK_X_RULE : SPN_MARK_Y_RULE, pen,
                      drawing->context->compact ? NULL : text, upright ? value : NAN,
                      upright ? NAN : value);
}

/* With its error, along the swept axis. */
static void draw_finding(SpnDrawing *drawing, const SpnShown *shown, SpnPen pen, const char *name,
                         double x, double error)
{
    if (spn_drawing_shows(drawing, SPN_LAYER_ERRORS) && error > 0) {
        SpnMark *bar = spn_drawing_add_series(
            drawing, (SpnPen){.ink = pen.ink, .width = 0.8, .term = "error bar"}, NULL);
        add_place(bar, shown, x - error);
        add_place(bar, shown, x + error);
    }
    add_place(spn_drawing_add_series(drawing, pen, name), shown, x);
}

static void draw_jumps(SpnDrawing *drawing, const SpnShown *shown)
{
    SpnLeg legs[2];
    const SpnExperiment *experiment = &shown->curve->experiment;
    const bool expected = spn_drawing_has_fixed_legend(drawing) && experiment->runs > 0 &&
                          experiment->protocol->method->averages;
    for (int leg = 0, count = spn_legs(experiment, shown->steps, legs); leg < count; leg++) {
        const SpnDirection direction = legs[leg].direction;
        if (!spn_drawing_shows_direction(drawing, direction))
            continue;
        const SpnSummary jump = spn_find_jump(shown->curve, leg, shown->steps);
        /* Until most runs have jumped, the mean is biased towards the early jumps. */
        const bool found = 2 * jump.count > spn_results_begun(shown->curve->results);
        SpnPen pen = {.ink = spn_drawing_run_pen(drawing, shown, direction).ink,
                      .marker = spn_direction_marker(direction),
                      .marker_scale = spn_drawing_is_quiet(drawing, shown) ? 1 : 1.3,
                      .term = "jump in the phase diagram"};
        g_autofree char *name =
            g_strconcat("jump, ", spn_direction_words(experiment, direction), NULL);
        if (found)
            draw_finding(drawing, shown, pen, name, jump.mean, jump.error);
        pen.ink = spn_drawing_run_pen(drawing, drawing->focus, direction).ink;
        if (found || expected)
            spn_drawing_add_legend(drawing, pen, name);
    }
}

static void draw_measured(SpnDrawing *drawing, const SpnShown *shown)
{
    const SpnCritical critical = spn_measure_critical(shown->curve);
    const bool sound = spn_critical_is_sound(&critical);
    const SpnPen pen = {.ink = SPN_INK_VERMILLION,
                        .marker = SPN_MARKER_DIAMOND,
                        .marker_scale = 1.2,
                        .hollow = !sound,
                        .term = "diamond in the phase diagram"};
    g_autofree char *doubtful = g_strconcat("measured, ", spn_critical_flaw(&critical), NULL);
    const char *name = sound ? "measured " SPN_TEXT_ALPHA_C : doubtful;
    if (isnan(critical.alpha) || shown->steps == 0)
        return;
    draw_finding(drawing, shown, pen, name, critical.alpha, critical.error);
    g_autofree char *text =
        g_strconcat(spn_drawing_has_fixed_legend(drawing) ? "diamonds: " : "", name, NULL);
    spn_drawing_add_result(drawing, pen, text);
}

void spn_phase_draw_runs(SpnDrawing *drawing)
{
    const double x = spn_drawing_x(drawing);
    const SpnExperiment *focus = &drawing->focus->curve->experiment;
    for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++) {
        const SpnExperiment *experiment = &shown->curve->experiment;
        if (!spn_phase_has(drawing, shown))
            continue;
        for (const SpnSweptAxis *axis = spn_swept_axes; axis->parameter; axis++)
            if (axis != spn_schedule_axis(experiment) &&
                !experiment->protocol->method->measures_landscape)
                draw_rule(drawing, shown, axis);
        if (!spn_view_student(drawing->context))
            draw_path(drawing, shown,
                      spn_schedule_axis(experiment) == spn_schedule_axis(focus) ? x : NAN);
        draw_jumps(drawing, shown);
        if (spn_measures_critical(experiment))
            draw_measured(drawing, shown);
    }
    if (!spn_phase_has(drawing, drawing->focus)) {
        spn_drawing_add_note(drawing, "learner", "this diagram does not apply to %s",
                             focus->learner->choice.label);
        return;
    }
    spn_trail_draw(drawing, offsetof(SpnTrailPoint, temperature));
    if (isfinite(x) && !spn_view_student(drawing->context) &&
        !focus->protocol->method->measures_landscape)
        add_place(spn_drawing_add_series(drawing,
                                         spn_with_term(spn_drawing_student_pen(), "present point"),
                                         "the present point"),
                  drawing->focus, x);
}
