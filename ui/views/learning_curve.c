/* eps_g, eps_t and R against alpha: three views that differ only in their vertical axis. */
#include "ui/views/alpha_axis.h"
#include "ui/views/run_legend.h"
#include "ui/views/run_marks.h"
#include "ui/views/theory_notes.h"
#include "ui/views/trail.h"
#include "ui/views/words.h"

#include <math.h>

typedef struct {
    SpnQuantity quantity;
    const char *words, *symbol;
    SpnTrailHeight height;
    double top; /* the largest value that the experiments lead one to expect */
} Subject;

/* The states in which a student can rest, at the two ends of the axis. */
static void include_theory(SpnExtent *extent, const SpnSolution *solution, const SpnAxis *axis,
                           SpnQuantity quantity)
{
    const double ends[] = {fmax(axis->min, 0), fmin(axis->max, SPN_MAX_ALPHA)};
    for (size_t end = 0; solution && end < G_N_ELEMENTS(ends); end++) {
        SpnState states[SPN_MAX_STATES];
        int count = spn_solution_read_states(solution, ends[end], states);
        for (int i = 0; i < count; i++)
            if (states[i].stability != SPN_UNSTABLE &&
                (states[i].valid || !spn_solution_info(solution)->valid))
                spn_extent_include(extent, spn_state_get(&states[i], quantity));
    }
}

/* The extent of the theories and of all means, hidden layers and paced points included. */
static SpnExtent measure(const SpnDrawing *drawing, SpnQuantity quantity)
{
    SpnExtent extent = {0, 0, INFINITY};
    for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++) {
        const SpnCurve *curve = shown->curve;
        include_theory(&extent, curve->solution, &drawing->figure->x, quantity);
        for (guint i = 0; i < curve->comparisons->len; i++)
            include_theory(&extent, curve->comparisons->pdata[i], &drawing->figure->x, quantity);
        for (int step = 0; step < spn_results_front(curve->results); step++)
            spn_extent_include(
                &extent, spn_results_summarise(curve->results, step, quantity, SPN_ALL_RUNS).mean);
    }
    return extent;
}

/* The axis follows from the experiment. It grows, in coarse steps, only for a mean that would
 * otherwise be lost, as tiny machines and glassy runs can give. */
static void set_vertical_axis(SpnDrawing *drawing, const Subject *subject)
{
    SpnAxis *axis = &drawing->figure->y;
    spn_drawing_name_axis(drawing, axis, subject->words, subject->symbol);
    SpnExtent extent = measure(drawing, subject->quantity);
    double top = subject->top;
    if (extent.high > 1.06 * top)
        top = ceil(extent.high * 10) / 10;

    if (axis->log) {
        double lowest = fmin(extent.lowest_positive / 1.3, top / 10);
        spn_axis_suggest(axis, 1 / spn_round_up(1 / fmax(lowest, 1e-9)), 1.4 * top);
        return;
    }
    double bottom = extent.low < -0.03 * top ? floor(extent.low * 10) / 10 : 0;
    spn_axis_suggest(axis, bottom - 0.04 * top, 1.07 * top);
}

static void add_legend(SpnDrawing *drawing, const SpnTheories *theories)
{
    bool shared = theories->one_each && spn_drawing_shows(drawing, SPN_LAYER_THEORY);
    for (int i = 0; i < drawing->count; i++)
        spn_runs_add_legend(drawing, &drawing->shown[i], shared ? &theories->items[i].pen : NULL);
    spn_runs_add_keys(drawing);
    spn_theories_add_legend(theories, drawing);
}

static bool has_anything(const SpnDrawing *drawing)
{
    for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++)
        if (shown->curve->experiment.runs > 0 || !shown->curve->gap ||
            shown->curve->comparisons->len > 0)
            return true;
    return drawing->context->session->trail->len > 0;
}

static void draw(SpnDrawing *drawing, const Subject *subject)
{
    if (!has_anything(drawing)) {
        spn_drawing_explain_no_theory(drawing);
        return;
    }
    spn_alpha_axis_set(drawing, 0);
    set_vertical_axis(drawing, subject);

    SpnTheories theories;
    spn_theories_gather(&theories, drawing, subject->quantity);
    spn_alpha_axis_add_cursor(drawing);
    spn_runs_draw_behind(drawing, subject->quantity);
    spn_theories_draw(&theories, drawing, subject->quantity);
    spn_theories_draw_transitions(&theories, drawing, subject->quantity);
    if (subject->quantity == SPN_EPS_G)
        spn_theories_label_tails(&theories, drawing);
    spn_runs_draw_means(drawing, subject->quantity);
    add_legend(drawing, &theories);
    spn_trail_draw(drawing, subject->height);
    spn_theories_clear(&theories);
}

static double eps_g_of(const SpnTrailPoint *point)
{
    return point->measurement.eps_g;
}

static double eps_t_of(const SpnTrailPoint *point)
{
    return point->measurement.eps_t;
}

static double overlap_of(const SpnTrailPoint *point)
{
    return point->measurement.overlap;
}

/* With few examples each is wrong with its Boltzmann weight, 1/(1 + e^(1/T)); more lower that.
 * Beside eps_g it takes the same scale, so that the two can be compared. */
static double highest_training_error(const SpnDrawing *drawing)
{
    if (spn_display_shows(&drawing->context->session->display, SPN_VIEW_EPS_G))
        return 0.5;
    double temperature = 0;
    for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++)
        temperature =
            fmax(temperature, spn_experiment_theory_query(&shown->curve->experiment).temperature);
    const GArray *trail = drawing->context->session->trail;
    for (guint i = 0; i < trail->len; i++)
        temperature = fmax(temperature, g_array_index(trail, SpnTrailPoint, i).temperature);
    return temperature > 0 ? fmax(ceil(10 / (1 + exp(1 / temperature))) / 10, 0.1) : 0.1;
}

void spn_draw_eps_g(SpnDrawing *drawing)
{
    draw(drawing,
         &(Subject){SPN_EPS_G, "generalisation error", "<i>ε</i><sub>g</sub>", eps_g_of, 0.5});
}

void spn_draw_eps_t(SpnDrawing *drawing)
{
    draw(drawing, &(Subject){SPN_EPS_T, "training error", "<i>ε</i><sub>t</sub>", eps_t_of,
                             highest_training_error(drawing)});
}

void spn_draw_overlap(SpnDrawing *drawing)
{
    draw(drawing, &(Subject){SPN_OVERLAP, "overlap with the teacher", SPN_TEXT_R, overlap_of, 1});
}
