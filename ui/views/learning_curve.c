/* eps_g, eps_t and R against alpha: views that differ only in their quantity. */
#include "ui/views/marks/run_legend.h"
#include "ui/views/marks/run_marks.h"
#include "ui/views/marks/swept_axis.h"
#include "ui/views/marks/theory_notes.h"
#include "ui/views/marks/trail.h"

#include <math.h>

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

/* The extent of the theories and of all runs, hidden layers and paced points included. */
static SpnExtent measure(const SpnDrawing *drawing, SpnQuantity quantity)
{
    SpnExtent extent = {0, 0, INFINITY};
    for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++) {
        const SpnSolvedCurve *curve = shown->curve;
        include_theory(&extent, curve->solution, &drawing->figure->x, quantity);
        for (SpnSolution *const *other = curve->comparisons; *other; other++)
            include_theory(&extent, *other, &drawing->figure->x, quantity);
        for (int step = 0; step < spn_results_front(curve->results); step++) {
            const SpnSummary runs =
                spn_results_summarise(curve->results, step, quantity, SPN_ALL_RUNS);
            spn_extent_include(&extent, runs.mean);
            extent.low = fmin(extent.low, runs.least);
            extent.high = fmax(extent.high, runs.most);
        }
    }
    return extent;
}

/* The training error is largest as alpha goes to 0, where eps_t = 1/(1 + e^(1/T)).
 * Beside eps_g it takes the same scale, so that the two can be compared. */
static double expected_top(const SpnDrawing *drawing, SpnQuantity quantity)
{
    const SpnPanels *panels = &drawing->context->session->display.panels;
    for (int i = 0; i < panels->count && quantity == SPN_EPS_T; i++)
        quantity = panels->views[i] == SPN_VIEW_EPS_G ? SPN_EPS_G : quantity;
    if (quantity != SPN_EPS_T)
        return quantity == SPN_EPS_G ? 0.5 : spn_quantities[quantity].max;

    double temperature = 0;
    for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++)
        temperature =
            fmax(temperature, spn_experiment_theory_query(&shown->curve->experiment).temperature);
    const GArray *trail = spn_session_trail(drawing->context->session);
    for (guint i = 0; i < trail->len; i++)
        temperature = fmax(temperature, g_array_index(trail, SpnTrailPoint, i).temperature);
    return temperature > 0 ? fmax(ceil(10 / (1 + exp(1 / temperature))) / 10, 0.1) : 0.1;
}

/* The axis follows from the experiment. It grows, in coarse steps, only for a run that would
 * otherwise be lost, as tiny machines and glassy runs can give. */
static void set_vertical_axis(SpnDrawing *drawing, SpnQuantity quantity)
{
    SpnAxis *axis = &drawing->figure->y;
    spn_drawing_name_axis(drawing, axis, spn_quantities[quantity].words,
                          spn_quantities[quantity].symbol, spn_quantity_term(quantity));
    SpnExtent extent = measure(drawing, quantity);
    double top = expected_top(drawing, quantity);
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
    const bool shared = (theories->one_each || spn_drawing_has_strip(drawing)) &&
                        spn_drawing_shows(drawing, SPN_LAYER_THEORY);
    const bool direct = drawing->figure->legend_place == SPN_LEGEND_DIRECT;
    for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++) {
        const SpnDrawnTheory *theory = shared ? spn_theories_find(theories, shown) : NULL;
        if (!(direct && theory && shown->curve->experiment.runs == 0))
            spn_runs_add_legend(drawing, shown, theory ? &theory->pen : NULL);
    }
    spn_runs_add_keys(drawing);
    spn_theories_add_legend(theories, drawing);
}

static void name_bayes_error(SpnDrawing *drawing, const SpnTheories *theories)
{
    SpnPen pen = spn_runs_bayes_pen(drawing->focus);
    pen.marker = SPN_MARKER_NONE;
    for (const SpnSolvedCurve *curve = drawing->curves; curve <= drawing->focus->curve; curve++)
        if (curve->experiment.runs > 0 && curve->experiment.learner->learning == SPN_POSTERIOR)
            pen.marker = SPN_MARKER_CROSS;
    spn_theories_name_bayes_error(theories, drawing, pen);
}

static void mark_coin_toss(SpnDrawing *drawing)
{
    const SpnPen pen = {.ink = SPN_INK_MUTED, .fade = 0.4, .width = 0.5, .term = "coin toss"};
    spn_figure_add_at(drawing->figure, SPN_MARK_Y_RULE, pen, "coin toss", NAN, 0.5);
}

static bool has_anything(const SpnDrawing *drawing)
{
    for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++)
        if (shown->curve->experiment.runs > 0 || !shown->curve->gap || *shown->curve->comparisons)
            return true;
    return spn_session_trail(drawing->context->session)->len > 0;
}

void spn_draw_learning_curve(SpnDrawing *drawing)
{
    const SpnQuantity quantity = spn_views[drawing->view].quantity;
    if (!has_anything(drawing)) {
        spn_drawing_explain_no_theory(drawing);
        return;
    }
    if (quantity == SPN_EPS_T && drawing->count == 1 &&
        drawing->focus->curve->experiment.learner->learning == SPN_POSTERIOR) {
        spn_drawing_explain(drawing, "This learner infers a mean and a spread for each weight, and "
                                     "keeps no single student that would have a training error.");
        return;
    }
    spn_swept_axis_set(drawing, 0);
    set_vertical_axis(drawing, quantity);

    SpnTheories theories;
    spn_theories_gather(&theories, drawing, quantity);
    spn_swept_axis_add_cursor(drawing);
    if (quantity == SPN_EPS_G && drawing->context->for_audience && !drawing->context->compact)
        mark_coin_toss(drawing);
    spn_theories_draw_hard_phase(drawing);
    spn_runs_draw_behind(drawing, quantity);
    spn_theories_draw(&theories, drawing, quantity);
    spn_theories_draw_transitions(&theories, drawing, quantity);
    if (quantity == SPN_EPS_G)
        spn_theories_label_tails(&theories, drawing);
    spn_runs_draw_means(drawing, quantity);
    add_legend(drawing, &theories);
    if (quantity == SPN_EPS_G && spn_drawing_shows(drawing, SPN_LAYER_BAYES))
        name_bayes_error(drawing, &theories);
    spn_trail_draw(drawing, offsetof(SpnTrailPoint, measurement) + quantity * sizeof(double));
    spn_theories_clear(&theories);
}
