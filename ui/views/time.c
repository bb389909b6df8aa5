/* The errors of each student against the sweeps of one step: its time series. */
#include "core/analysis/states.h"
#include "core/analysis/statistics.h"
#include "ui/views/drawing.h"
#include "ui/views/text/findings.h"
#include "ui/views/text/words.h"

#include <math.h>

static const SpnQuantity errors[] = {SPN_EPS_G, SPN_EPS_T}; /* in the order of a time series */

/* The first of the errors that is drawn. Random labels have no eps_g to follow. */
static int first_error(const SpnDrawing *drawing)
{
    return spn_labels_are_random(drawing->focus->curve->experiment.noise) ? 1 : 0;
}

static SpnPen line_pen(SpnQuantity quantity, int students)
{
    const double fade = students > 4 ? 0.35 : 0;
    return quantity == SPN_EPS_G ? (SpnPen){.ink = SPN_INK_VERMILLION,
                                            .width = students > 4 ? 0.7 : 1,
                                            .fade = fade,
                                            .term = spn_quantity_term(quantity)}
                                 : (SpnPen){.ink = SPN_INK_SKY,
                                            .width = 0.5,
                                            .fade = 1.5 * fade,
                                            .term = spn_quantity_term(quantity)};
}

static void set_axes(SpnDrawing *drawing, double sweeps, double x)
{
    SpnFigure *figure = drawing->figure;
    figure->x.log = true;
    figure->x.label = g_strdup(drawing->focus->curve->experiment.learner->effort);
    figure->x.term = drawing->focus->curve->experiment.learner->solves ? "passes" : "sweep";
    figure->y.label = g_strdup("error");
    figure->y.term = "time series";
    spn_axis_suggest(&figure->x, 1, 1.15 * fmax(sweeps, 10));
    spn_axis_suggest(&figure->y, figure->y.log ? 0.005 : -0.02, 0.56);
    const bool infers = drawing->focus->curve->experiment.learner->learning == SPN_POSTERIOR;
    for (size_t i = first_error(drawing); i < G_N_ELEMENTS(errors) - infers; i++) {
        g_autofree char *name = g_strconcat(spn_quantities[errors[i]].words, " ",
                                            spn_quantities[errors[i]].symbol, NULL);
        spn_drawing_add_legend(drawing, line_pen(errors[i], 1), name);
    }

    const SpnSolution *solution = drawing->focus->curve->solution;
    SpnState minima[SPN_MAX_STATES];
    const int count = solution && spn_drawing_shows(drawing, SPN_LAYER_THEORY)
                          ? spn_read_minima(solution, x, minima)
                          : 0;
    for (const SpnState *state = minima; state < minima + count; state++) {
        const SpnSolutionInfo *info = spn_solution_info(solution);
        const double level = spn_state_get(state, errors[first_error(drawing)]);
        if (isnan(level))
            continue;
        SpnPen pen = {.ink = SPN_INK_TEXT,
                      .width = 0.9,
                      .dash = spn_stability_dash(state->stability),
                      .term = spn_state_term(state)};
        pen = state->valid ? pen : spn_greyed(pen);
        g_autofree char *title = spn_drawing_theory_words(drawing, info->title, state->valid);
        g_autofree char *name = spn_join(title, state->branch == SPN_BRANCH_GLASS ||
                                                        state->branch == SPN_BRANCH_MEMORISING
                                                    ? spn_branch_words(state->branch)
                                                    : spn_stability_name(state->stability));
        spn_drawing_add_line(drawing, pen, name, level, 0);
    }
}

/* A run that has escaped ends there. */
static void draw_run(SpnDrawing *drawing, const float *time_series, const SpnMeasurement *end,
                     int run, int error)
{
    const SpnExperiment *experiment = &drawing->focus->curve->experiment;
    const SpnQuantity quantity = errors[error];
    g_autofree char *name = g_strdup_printf("%s of run %d", spn_quantities[quantity].symbol, run);
    SpnMark *line = spn_figure_add(drawing->figure, SPN_MARK_SERIES,
                                   line_pen(quantity, experiment->runs), name);
    const double until = drawing->focus->sweeps;
    for (int point = 0, points = spn_time_series_points(experiment->sweeps); point < points;
         point++) {
        const double time = spn_time_series_sweeps(experiment->sweeps, point);
        if (time <= until && !isnan(time_series[2 * point + error]))
            spn_mark_add_point(line, time, time_series[2 * point + error]);
    }
    if (!(end->escaped > 0 && end->lifetime <= until))
        return;
    spn_mark_add_point(line, end->lifetime, end->values[quantity]);
    const SpnPen pen = {.ink = SPN_INK_VERMILLION, .marker = SPN_MARKER_CIRCLE, .term = "lifetime"};
    if (quantity == SPN_EPS_G)
        spn_mark_add_point(spn_figure_add(drawing->figure, SPN_MARK_SERIES, pen, name),
                           end->lifetime, end->eps_g);
}

/* Keeps the legend clear of where the lines will be, so that it does not move while they grow. */
static void reserve_start(SpnDrawing *drawing)
{
    SpnMark *way = spn_figure_add(drawing->figure, SPN_MARK_SERIES,
                                  spn_reserving(line_pen(SPN_EPS_G, 1)), NULL);
    for (int i = 0; i <= 10; i++)
        spn_mark_add_point(way, i % 2 ? drawing->figure->x.max : 1, 0.025 * i);
}

static void draw_step(SpnDrawing *drawing, const SpnStudents *students)
{
    const int step = students->step;
    const SpnSolvedCurve *curve = drawing->focus->curve;
    /* Langevin steps are not physical time, so the time series begins after them. */
    const double steps =
        spn_results_summarise(curve->results, step, SPN_LANGEVIN_STEPS, SPN_ALL_RUNS).mean;
    set_axes(drawing,
             curve->experiment.sweeps - (steps > 0 ? SPN_SWEEPS_PER_LANGEVIN_STEP * steps : 0),
             students->place.x);
    if (steps > 0)
        spn_drawing_add_note(drawing, "Langevin", "after %.0f Langevin steps, not shown", steps);
    reserve_start(drawing);
    int drawn = 0;
    for (int error = 1; error >= first_error(drawing); error--) {
        for (int run = 0; run < SPN_RUNS_WITH_TIME_SERIES; run++) {
            const float *time_series =
                spn_results_detail(curve->results, SPN_TIME_SERIES, run, step);
            if (time_series)
                draw_run(drawing, time_series, spn_results_get(curve->results, run, step), run,
                         error);
            drawn += time_series && error == first_error(drawing);
        }
    }
    const int finished = spn_results_count_runs(curve->results, step).finished;
    if (drawn == 0)
        spn_drawing_explain(drawing, "These runs do not hold a time series.");
    if (drawn < finished)
        spn_drawing_add_note(drawing, "run", "the first %d of %d runs", drawn, finished);
    g_autofree char *place = spn_step_words(&curve->experiment, step);
    g_autofree char *count = curve->experiment.protocol->method->measures_lifetime
                                 ? spn_escape_words(curve, step, drawing->focus->sweeps)
                                 : g_strdup("");
    g_autofree char *title = spn_join(place, count);
    spn_drawing_set_place(drawing, title);
}

/* The hands-on student, since it was last moved or placed. */
static void draw_student(SpnDrawing *drawing, const SpnStudents *students)
{
    const SpnTrailPoint *first =
        &g_array_index(spn_trail_points(students->results), SpnTrailPoint, 0);
    const SpnTrailPoint *arrival = first + students->arrival, *student = first + students->step;
    const double before = arrival > first ? arrival[-1].sweeps : fmax(arrival->sweeps - 2, 0);
    set_axes(drawing, pow(10, ceil(log10(fmax(student->sweeps - before, 1e4)))), student->alpha);
    for (int error = 1; error >= first_error(drawing); error--) {
        SpnMark *line = spn_figure_add(drawing->figure, SPN_MARK_SERIES, line_pen(errors[error], 1),
                                       spn_quantities[errors[error]].words);
        for (const SpnTrailPoint *point = arrival; point <= student; point++)
            spn_mark_add_point(line, point->sweeps - before,
                               point->measurement.values[errors[error]]);
    }
    spn_mark_add_point(
        spn_figure_add(drawing->figure, SPN_MARK_SERIES, spn_drawing_student_pen(), "the student"),
        student->sweeps - before, student->measurement.values[errors[first_error(drawing)]]);
    g_autofree char *title = g_strconcat("the student since it came to " SPN_TEXT_ALPHA " = ",
                                         spn_rounded(student->alpha, 3).text, NULL);
    spn_drawing_set_title(drawing, title);
}

void spn_draw_time(SpnDrawing *drawing)
{
    const int step = spn_drawing_chosen_step(drawing);
    SpnStudents students;
    if (!drawing->focus->curve->experiment.learner->effort)
        spn_drawing_explain(drawing,
                            "This learner needs only one step, so there is no time to show.");
    else if (spn_drawing_find_students(drawing,
                                       step < spn_shown_finished_steps(drawing->focus) ? step : -1,
                                       false, &students))
        (students.hands_on ? draw_student : draw_step)(drawing, &students);
}
