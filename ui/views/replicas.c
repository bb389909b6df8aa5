/* q and q_self along the swept axis, on the theory's q. They fork where the glass begins. */
#include "ui/views/marks/run_legend.h"
#include "ui/views/marks/run_marks.h"
#include "ui/views/marks/swept_axis.h"
#include "ui/views/marks/theory_marks.h"
#include "ui/views/marks/theory_notes.h"
#include "ui/views/text/words.h"

#include <math.h>

static const char BETWEEN[] = "<i>q</i>: two students",
                  SELF[] = "<i>q</i><sub>self</sub>: one student,\nearlier and now";

static bool has_replicas(const SpnShown *shown)
{
    return shown->curve->experiment.runs > 0 && shown->curve->experiment.replicas > 1;
}

static bool has_self_overlap(const SpnShown *shown)
{
    return has_replicas(shown) && spn_learner_reaches_minima(shown->curve->experiment.learner);
}

static bool has_theory(const SpnShown *shown)
{
    const SpnSolution *solution = shown->curve->solution;
    const SpnSolutionInfo *info = solution ? spn_solution_info(solution) : NULL;
    for (int i = 0; info && i < info->segment_count; i++)
        if (!isnan(spn_state_get(info->segments[i].states, SPN_Q)))
            return true;
    return false;
}

/* Whether binary students are cooled, and none finds the rule. Their q_self rises to 1, and would
 * seem to follow the theory's jump to the teacher. */
static bool cools_poor_state(const SpnShown *shown)
{
    const SpnExperiment *experiment = &shown->curve->experiment;
    bool poor = has_replicas(shown) && experiment->machine.weights == SPN_BINARY &&
                !spn_schedule_axis(experiment)->counts_examples &&
                !experiment->protocol->route.places_teacher;
    for (int step = 0; poor && step < spn_results_front(shown->curve->results); step++)
        poor = spn_results_count_runs(shown->curve->results, step).frozen == 0;
    return poor;
}

/* Beside other panels the runs keep the names that they have there, and the axis says the rest. */
static bool shares_legend(const SpnDrawing *drawing)
{
    return drawing->context->session->display.panels.count > 1;
}

static void set_vertical_axis(SpnDrawing *drawing)
{
    SpnAxis *axis = &drawing->figure->y;
    spn_drawing_name_axis(drawing, axis,
                          shares_legend(drawing) ? spn_quantities[SPN_Q].words : "overlap",
                          spn_quantities[SPN_Q].symbol, "q");
    double least = 0;
    for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++) {
        const SpnResults *results = shown->curve->results;
        for (int step = 0; step < spn_results_front(results); step++)
            least = fmin(least,
                         fmin(spn_results_summarise(results, step, SPN_Q, SPN_ALL_RUNS).least,
                              spn_results_summarise(results, step, SPN_Q_SELF, SPN_ALL_RUNS).mean));
    }
    if (axis->log)
        spn_axis_suggest(axis, 0.01, 1.4);
    else
        spn_axis_suggest(axis, (least < -0.03 ? floor(10 * least) / 10 : 0) - 0.04, 1.07);
}

/* Crosses, which reach out from under the markers of q where the two agree. */
static SpnPen self_pen(const SpnDrawing *drawing, const SpnShown *shown)
{
    const SpnDirection direction = spn_schedule_step(&shown->curve->experiment, 0).direction;
    return (SpnPen){.ink = spn_shown_ink(shown, SPN_INK_PURPLE),
                    .width = spn_runs_mean_pen(drawing, shown, direction).width,
                    .marker = SPN_MARKER_CROSS,
                    .marker_scale = 1.3,
                    .term = "q_self"};
}

static void draw_self_overlap(SpnDrawing *drawing, const SpnShown *shown)
{
    SpnLeg legs[2];
    const int count = spn_legs(&shown->curve->experiment, spn_shown_finished_steps(shown), legs);
    g_autofree char *name = spn_join(shown->name, spn_quantities[SPN_Q_SELF].words);
    for (int i = 0; i < count; i++)
        if (spn_drawing_shows_direction(drawing, legs[i].direction))
            spn_runs_draw_leg(drawing, shown, legs[i], SPN_Q_SELF, self_pen(drawing, shown), name);
}

static void name_lone_curve(SpnDrawing *drawing)
{
    const SpnShown *shown = drawing->focus;
    const SpnExperiment *experiment = &shown->curve->experiment;
    SpnLeg legs[2];
    const int count = spn_legs(experiment, 0, legs);
    if (*shown->name)
        spn_drawing_add_legend(drawing, (SpnPen){.term = "experiment"}, shown->name);
    for (int i = 0; i < count; i++) {
        g_autofree char *words =
            g_strconcat(BETWEEN, count > 1 ? ",\n" : NULL,
                        spn_direction_words(experiment, legs[i].direction), NULL);
        if (spn_drawing_shows_direction(drawing, legs[i].direction))
            spn_drawing_add_legend(drawing, spn_runs_mean_pen(drawing, shown, legs[i].direction),
                                   words);
    }
}

static void add_legend(SpnDrawing *drawing)
{
    bool self = false, lacking = false;
    for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++) {
        self |= has_self_overlap(shown);
        lacking |= shown->curve->experiment.runs > 0 && !has_replicas(shown);
    }
    if (self)
        spn_drawing_add_legend(drawing, self_pen(drawing, drawing->focus), SELF);
    for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++) {
        if (has_replicas(shown) && drawing->count == 1 && !shares_legend(drawing))
            name_lone_curve(drawing);
        else if (has_replicas(shown))
            spn_runs_add_legend(drawing, shown, NULL);
    }
    if (lacking)
        spn_drawing_add_note(drawing, "replicas", "runs without replicas have no <i>q</i>");
    if (self || !lacking)
        spn_runs_add_keys(drawing);
}

/* On random labels the theory of a parity machine is a flat line at q = 0. */
static void explain_vanishing_overlap(SpnDrawing *drawing)
{
    const SpnExperiment *experiment = &drawing->focus->curve->experiment;
    if (!spn_labels_are_random(experiment->noise) ||
        !spn_machine_has_symmetry(&experiment->machine))
        return;
    const SpnAxis *x = &drawing->figure->x, *y = &drawing->figure->y;
    SpnMark *label =
        spn_figure_add(drawing->figure, SPN_MARK_LABEL, (SpnPen){.ink = SPN_INK_MUTED, .term = "q"},
                       "<i>q</i> = 0: students\nthat memorise\nare unrelated");
    for (int column = 7; column >= 3; column--)
        spn_mark_add_point(label, spn_axis_shift(x, x->min, 0.1 * column),
                           spn_axis_shift(y, y->min, 0.5));
}

void spn_draw_replicas(SpnDrawing *drawing)
{
    bool measured = false, solved = false;
    for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++) {
        measured |= has_replicas(shown);
        solved |= has_theory(shown);
    }
    if (!measured && !solved) {
        spn_drawing_explain(drawing, "The overlap of two students needs runs with two or more "
                                     "replicas, or the replica theory.");
        return;
    }
    if (drawing->previous && drawing->previous->experiment.replicas == 1)
        drawing->previous = NULL;
    spn_swept_axis_set(drawing, 0);
    set_vertical_axis(drawing);

    SpnTheories theories;
    spn_theories_gather(&theories, drawing, SPN_Q);
    for (SpnDrawnTheory *theory = theories.items; theory < theories.items + theories.count;
         theory++)
        theory->poor_only = theory->users <= 1 && cools_poor_state(theory->owner);
    spn_swept_axis_add_cursor(drawing);
    spn_runs_draw_behind(drawing, SPN_Q);
    spn_theories_draw(&theories, drawing, SPN_Q);
    spn_theories_draw_transitions(&theories, drawing, SPN_Q);
    for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++)
        if (has_self_overlap(shown))
            draw_self_overlap(drawing, shown);
    spn_runs_draw_means(drawing, SPN_Q);
    if (!measured)
        explain_vanishing_overlap(drawing);
    add_legend(drawing);
    if (solved)
        spn_theories_add_legend(&theories, drawing);
    spn_theories_clear(&theories);
}
