#include "ui/views/marks/theory_notes.h"

#include "ui/views/text/words.h"

#include <math.h>

/* "α_c = α_ZE = 1.24"; NULL if an earlier transition already has the rule at this alpha. */
static char *rule_text(const SpnSweptAxis *axis, const double transitions[], int transition,
                       const SpnViewContext *context)
{
    const bool compact = context->compact;
    double alpha = transitions[transition];
    for (int other = 0; other < transition; other++)
        if (spn_alphas_coincide(alpha, transitions[other]))
            return NULL;

    GString *text = g_string_new(spn_transition_symbol(axis, transition).text);
    for (int other = transition + 1; other < SPN_TRANSITION_COUNT && !compact; other++)
        if (spn_alphas_coincide(alpha, transitions[other]))
            g_string_append_printf(text, " = %s", spn_transition_symbol(axis, other).text);
    if (!compact)
        g_string_append_printf(text, " = %s", spn_number_padded(alpha).text);
    if (!compact && context->for_audience) {
        g_string_prepend(text, "</small> ");
        g_string_prepend(text, spn_transition_words(transition));
        g_string_prepend(text, "<small>");
    }
    return g_string_free(text, FALSE);
}

static void draw_transition(SpnDrawing *drawing, const SpnDrawnTheory *theory, int transition,
                            SpnQuantity quantity)
{
    double alpha = theory->info->transitions[transition];
    SpnInk ink = theory->info->transition_valid[transition] ? theory->pen.ink : SPN_INK_MUTED;
    bool visible = spn_drawing_shows(drawing, SPN_LAYER_TRANSITIONS);
    const SpnSweptAxis *axis = spn_schedule_axis(&theory->owner->curve->experiment);
    g_autofree char *text =
        rule_text(axis, theory->info->transitions, transition, drawing->context);
    if (text) {
        SpnPen pen = {
            .ink = ink, .fade = 0.55, .width = 0.5, .term = spn_transition_term(transition)};
        if (!visible)
            pen = spn_reserving(pen);
        spn_mark_add_point(spn_figure_add(drawing->figure, SPN_MARK_X_RULE, pen, text), alpha, NAN);
    }

    const SpnState *state =
        spn_theory_find_end(theory->info, alpha, (transition == SPN_ALPHA_ONSET) != axis->falling);
    /* A dot marks where a branch ends. At the transition, both go on. */
    if (!state || transition == SPN_ALPHA_C || !visible ||
        !spn_drawing_shows(drawing, SPN_LAYER_THEORY))
        return;
    SpnPen pen = {.ink = ink,
                  .marker = SPN_MARKER_CIRCLE,
                  .marker_scale = 0.6,
                  .term = spn_transition_term(transition)};
    SpnMark *dot =
        spn_figure_add(drawing->figure, SPN_MARK_SERIES, pen, spn_transition_words(transition));
    spn_mark_add_point(dot, alpha, spn_state_get(state, quantity));
}

static bool has_transitions(const SpnSolutionInfo *info)
{
    for (int transition = 0; transition < SPN_TRANSITION_COUNT; transition++)
        if (isfinite(info->transitions[transition]))
            return true;
    return false;
}

/* Among several simulated curves, zero entropy and any invalid transition but alpha_c get no mark.
 */
static bool is_marked(const SpnDrawnTheory *theory, int transition)
{
    const bool minor =
        transition == SPN_ALPHA_ZERO_ENTROPY ||
        (transition != SPN_ALPHA_C && theory->valid && !theory->info->transition_valid[transition]);
    return isfinite(theory->info->transitions[transition]) && !(theory->among_runs && minor) &&
           !(theory->poor_only && transition == SPN_ALPHA_C);
}

void spn_theories_draw_transitions(const SpnTheories *theories, SpnDrawing *drawing,
                                   SpnQuantity quantity)
{
    const SpnDrawnTheory *chosen = NULL;
    for (const SpnDrawnTheory *theory = theories->items; theory < theories->items + theories->count;
         theory++)
        if (theory->users > 0 && has_transitions(theory->info) &&
            (!chosen || theory->owner > chosen->owner))
            chosen = theory;
    if (!chosen)
        return;
    for (int transition = 0; transition < SPN_TRANSITION_COUNT; transition++)
        if (is_marked(chosen, transition))
            draw_transition(drawing, chosen, transition, quantity);
}

void spn_theories_draw_hard_phase(SpnDrawing *drawing)
{
    const SpnSolution *solution = drawing->focus->curve->solution;
    const SpnSolutionInfo *info = solution ? spn_solution_info(solution) : NULL;
    SpnFigure *figure = drawing->figure;
    if (!info || info->query.learning != SPN_POSTERIOR ||
        !(info->transitions[SPN_ALPHA_C] < figure->x.max) ||
        !spn_drawing_shows(drawing, SPN_LAYER_TRANSITIONS))
        return;
    const double left = info->transitions[SPN_ALPHA_C],
                 right = fmin(info->transitions[SPN_ALPHA_S], figure->x.max);
    SpnMark *band =
        spn_figure_add(figure, SPN_MARK_AREA,
                       (SpnPen){.ink = SPN_INK_PURPLE, .fade = 0.82, .term = "hard phase"}, NULL);
    band->background = true;
    if (spn_drawing_has_strip(drawing)) /* the band may be too narrow for its label */
        spn_drawing_add_swatch(drawing, band->pen, "hard phase");
    for (int corner = 0; corner < 4; corner++)
        spn_mark_add_point(band, corner < 2 ? left : right,
                           corner % 3 ? figure->y.max : figure->y.min);

    SpnMark *label = spn_figure_add(
        figure, SPN_MARK_LABEL, (SpnPen){.ink = SPN_INK_TEXT, .term = "hard phase"}, "hard\nphase");
    for (int row = 0; row < 16; row++)
        spn_mark_add_point(label, (left + right) / 2,
                           spn_axis_shift(&figure->y, figure->y.max, -0.1 - 0.05 * row));
}

/* Towards the end of the line: the largest coefficient above it, the others below. */
static void label_tail(SpnDrawing *drawing, const SpnDrawnTheory *theory, double coefficient,
                       int side)
{
    SpnFigure *figure = drawing->figure;
    g_autofree char *text = g_strconcat(spn_rounded(coefficient, 3).text, "/" SPN_TEXT_ALPHA, NULL);
    SpnMark *label = spn_figure_add(figure, SPN_MARK_LABEL,
                                    (SpnPen){.ink = theory->pen.ink, .term = "tail"}, text);
    for (int back = 2; back <= 5; back++) {
        double alpha = spn_axis_shift(&figure->x, figure->x.max, -0.05 * back);
        for (int rise = 3; rise <= 8; rise++)
            spn_mark_add_point(label, alpha,
                               spn_axis_shift(&figure->y,
                                              spn_solution_stable_error(theory->solution, alpha),
                                              side * 0.02 * rise));
    }
}

void spn_theories_label_tails(const SpnTheories *theories, SpnDrawing *drawing)
{
    const SpnFigure *figure = drawing->figure;
    if (!spn_schedule_axis(&drawing->focus->curve->experiment)->counts_examples || !figure->x.log ||
        !figure->y.log || !spn_drawing_shows(drawing, SPN_LAYER_THEORY))
        return;
    double coefficients[SPN_MAX_THEORIES], largest = 0;
    for (int i = 0; i < theories->count; i++) {
        coefficients[i] = spn_tail_coefficient(theories->items[i].solution, figure->x.max);
        largest = fmax(largest, coefficients[i]);
    }
    for (int i = 0; i < theories->count; i++) {
        bool is_new = isfinite(coefficients[i]);
        for (int earlier = 0; earlier < i; earlier++)
            is_new &= !(fabs(coefficients[earlier] / coefficients[i] - 1) < 0.01);
        if (is_new)
            label_tail(drawing, &theories->items[i], coefficients[i],
                       coefficients[i] > 0.99 * largest ? 1 : -1);
    }
}
