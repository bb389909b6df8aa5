#include "ui/views/marks/theory_marks.h"

#include "core/analysis/states.h"
#include "ui/views/text/names.h"
#include "ui/views/text/words.h"

#include <math.h>

static const char BAYES_ERROR[] = "Bayes error", POOR_STATE_VOTE[] = "vote of message passing";

/* The unstable branch is left out of a comparison, a quiet curve, and several simulated curves. */
static bool is_drawn(const SpnDrawnTheory *theory, const SpnSegment *segment)
{
    if (theory->poor_only &&
        (segment->states->stability == SPN_UNSTABLE || spn_state_is_learned(segment->states)))
        return false;
    return segment->count > 1 && ((theory->users > 0 && !theory->quiet && !theory->among_runs) ||
                                  segment->states->stability != SPN_UNSTABLE);
}

/* A theory that is rough as a whole is grey. If it was asked for by name, and its colour tells it
 * from other curves, it keeps that colour, and the legend alone says that it is rough. */
static SpnPen line_pen(const SpnDrawnTheory *theory)
{
    const SpnExperiment *experiment = &theory->owner->curve->experiment;
    const bool named = experiment->theory != &spn_best_theory && experiment->runs == 0 &&
                       theory->users > 0 && theory->pen.ink != SPN_INK_TEXT;
    return theory->valid || named ? theory->pen : spn_greyed(theory->pen);
}

static SpnPen segment_pen(const SpnDrawnTheory *theory, const SpnState *state)
{
    SpnPen pen = state->branch == SPN_BRANCH_PERFECT ? theory->pen
                 : state->valid || !theory->valid    ? line_pen(theory)
                                                     : spn_greyed(theory->pen);
    pen.dash = spn_stability_dash(state->stability);
    if (state->branch == SPN_BRANCH_MEMORISING || state->branch == SPN_BRANCH_GLASS)
        pen.dash = SPN_DASH_DOT;
    if (pen.ink != SPN_INK_MUTED && theory->users > 0)
        pen.term = spn_state_term(state);
    return pen;
}

static SpnMark *add_line(SpnDrawing *drawing, SpnPen pen, const char *name)
{
    bool visible = spn_drawing_shows(drawing, SPN_LAYER_THEORY);
    pen.marker = SPN_MARKER_NONE;
    return spn_figure_add(drawing->figure, SPN_MARK_SERIES, visible ? pen : spn_reserving(pen),
                          visible ? name : NULL);
}

static void draw_segment(SpnDrawing *drawing, const SpnDrawnTheory *theory,
                         const SpnSegment *segment, SpnQuantity quantity)
{
    const SpnState *first = segment->states;
    g_autofree char *name = g_strconcat(
        theory->name, ": ", spn_branch_words(first->branch), ", ",
        first->valid || !theory->valid ? spn_stability_name(first->stability) : "not valid", NULL);
    SpnMark *line = add_line(drawing, segment_pen(theory, first), name);

    /* Up to the capacity the memorising line lies on this one, and both would be illegible. */
    bool covered = first->branch == SPN_BRANCH_UNLEARNED && first->stability == SPN_UNSTABLE;
    const double capacity = covered ? theory->info->transitions[SPN_ALPHA_CAPACITY] : NAN;
    const bool falling = spn_schedule_axis(&theory->owner->curve->experiment)->falling;
    for (const SpnState *state = first; state < first + segment->count; state++)
        if (state->x > 0 || !drawing->figure->x.log)
            spn_mark_add_point(line, falling ? state->x : fmax(state->x, capacity),
                               spn_state_get(state, quantity));
}

bool spn_alphas_coincide(double a, double b)
{
    return fabs(a - b) <= 1e-6 * fabs(a);
}

const SpnState *spn_theory_find_end(const SpnSolutionInfo *info, double alpha, bool beginning)
{
    const SpnState *best = NULL;
    for (int i = 0; i < info->segment_count; i++) {
        const SpnSegment *segment = &info->segments[i];
        const SpnState *end = &segment->states[beginning ? 0 : segment->count - 1];
        if (end->stability != SPN_UNSTABLE && spn_alphas_coincide(alpha, end->x) &&
            (!best || end->stability < best->stability))
            best = end;
    }
    return best;
}

static void draw_jump(SpnDrawing *drawing, const SpnDrawnTheory *theory, SpnQuantity quantity)
{
    const SpnTransition jump = spn_solution_jump(theory->info);
    double alpha = theory->info->transitions[jump];
    const SpnState *before = spn_theory_find_end(theory->info, alpha, false);
    const SpnState *after = spn_theory_find_end(theory->info, alpha, true);
    /* In the colour of a kept curve, it would pass for the jump of the runs. */
    const bool ambiguous = theory->quiet && theory->owner->curve->experiment.runs > 0;
    if (!before || !after || theory->poor_only || ambiguous)
        return;
    SpnPen pen = theory->info->transition_valid[jump] || !theory->valid ? line_pen(theory)
                                                                        : spn_greyed(theory->pen);
    pen.width *= 0.6;
    pen.term = spn_transition_term(jump);
    SpnMark *line = add_line(drawing, pen, NULL);
    spn_mark_add_point(line, alpha, spn_state_get(before, quantity));
    spn_mark_add_point(line, alpha, spn_state_get(after, quantity));
}

/* A few markers along the minima. `stagger`, from 0 to 1, keeps those of close lines apart. */
static void tag_line(SpnDrawing *drawing, const SpnDrawnTheory *theory, SpnQuantity quantity,
                     double stagger)
{
    enum { TAGS = 7 };
    const SpnAxis *axis = &drawing->figure->x;
    SpnPen pen = theory->pen;
    pen.width = 0;
    SpnMark *tags = spn_figure_add(drawing->figure, SPN_MARK_SERIES, pen, NULL);
    for (int tag = 0; tag < TAGS; tag++) {
        double alpha = spn_axis_shift(axis, axis->min, (tag + stagger) / TAGS);
        SpnState states[SPN_MAX_STATES];
        int count = alpha > 0 && alpha < SPN_MAX_ALPHA
                        ? spn_solution_read_states(theory->solution, alpha, states)
                        : 0;
        for (const SpnState *state = states; state < states + count; state++)
            if ((state->valid || !theory->valid) && state->stability != SPN_UNSTABLE &&
                state->branch != SPN_BRANCH_PERFECT)
                spn_mark_add_point(tags, alpha, spn_state_get(state, quantity));
    }
}

static SpnPen bayes_pen(SpnInk ink, SpnDash dash)
{
    return (SpnPen){.ink = ink,
                    .width = 0.7,
                    .dash = dash,
                    .term = dash == SPN_SOLID ? BAYES_ERROR : POOR_STATE_VOTE};
}

/* eps_bayes along the part of a segment between two values of alpha. */
static void draw_vote(SpnDrawing *drawing, const SpnSegment *segment, double from, double to,
                      SpnPen pen, const char *name)
{
    SpnMark *line = NULL;
    for (const SpnState *a = segment->states, *b = a + 1; b < segment->states + segment->count;
         a++, b++) {
        const double left = fmax(a->x, from), right = fmin(b->x, to);
        const double slope = (b->eps_bayes - a->eps_bayes) / (b->x - a->x);
        if (left >= right)
            continue;
        if (!line) {
            line = add_line(drawing, pen, name);
            spn_mark_add_point(line, left, a->eps_bayes + slope * (left - a->x));
        }
        spn_mark_add_point(line, right, b->eps_bayes + slope * (right - b->x));
    }
}

/* The Bayes error follows the lowest free energy, and jumps at alpha_c. Message passing stays in
 * the poor state through the hard phase, and its vote with it. */
static void draw_bayes(SpnDrawing *drawing, const SpnDrawnTheory *theory)
{
    SpnPen pen = bayes_pen(spn_shown_ink(theory->owner, SPN_INK_PURPLE), SPN_SOLID);
    const double critical = fmin(theory->info->transitions[SPN_ALPHA_C], INFINITY);
    for (int i = 0; i < theory->info->segment_count; i++) {
        const SpnSegment *segment = &theory->info->segments[i];
        const SpnState *first = segment->states;
        if (spn_state_is_learned(first) && first->stability != SPN_UNSTABLE)
            draw_vote(drawing, segment, critical, INFINITY, pen, BAYES_ERROR);
        if (first->stability == SPN_STABLE)
            draw_vote(drawing, segment, 0, critical, pen, BAYES_ERROR);
        if (first->stability == SPN_STABLE && !spn_state_is_learned(first))
            draw_vote(drawing, segment, critical, INFINITY, bayes_pen(pen.ink, SPN_DASHED),
                      POOR_STATE_VOTE);
    }
    if (critical < SPN_MAX_ALPHA) {
        SpnMark *jump = add_line(drawing, pen, NULL);
        spn_mark_add_point(jump, critical,
                           spn_solution_bayes_error(theory->solution, nextafter(critical, 0)));
        spn_mark_add_point(jump, critical, spn_solution_bayes_error(theory->solution, critical));
    }
}

void spn_theories_name_bayes_error(const SpnTheories *theories, SpnDrawing *drawing, SpnPen runs)
{
    bool bayes = false, hard = false;
    for (int i = 0; i < theories->count && spn_drawing_shows(drawing, SPN_LAYER_THEORY); i++) {
        const SpnSolutionInfo *info = theories->items[i].info;
        bayes |= info->has_bayes;
        hard |= info->query.learning == SPN_POSTERIOR &&
                info->transitions[SPN_ALPHA_C] < drawing->figure->x.max;
    }
    const SpnInk ink = spn_shown_ink(drawing->focus, SPN_INK_PURPLE);
    SpnPen vote = hard ? bayes_pen(ink, SPN_DASHED) : runs;
    vote.ink = ink;
    vote.marker = runs.marker;
    vote.marker_scale = runs.marker_scale;
    if (bayes)
        spn_drawing_add_legend(drawing, bayes_pen(ink, SPN_SOLID), BAYES_ERROR);
    if (hard || runs.marker)
        spn_drawing_add_legend(drawing, vote, POOR_STATE_VOTE);
    else if (!bayes && spn_drawing_shows(drawing, SPN_LAYER_THEORY))
        spn_drawing_add_note(drawing, "Nishimori temperature",
                             "no Bayes error away from the Nishimori " SPN_TEXT_T);
}

static void draw_theory(SpnDrawing *drawing, const SpnDrawnTheory *theory, SpnQuantity quantity)
{
    for (int i = 0; i < theory->info->segment_count; i++)
        if (is_drawn(theory, &theory->info->segments[i]))
            draw_segment(drawing, theory, &theory->info->segments[i], quantity);
    draw_jump(drawing, theory, quantity);
    if (quantity == SPN_EPS_G && theory->info->has_bayes &&
        spn_drawing_shows(drawing, SPN_LAYER_BAYES))
        draw_bayes(drawing, theory);
}

/* Comparisons lie underneath, and the theory of the focus on top. */
void spn_theories_draw(const SpnTheories *theories, SpnDrawing *drawing, SpnQuantity quantity)
{
    for (int i = theories->count - 1; i >= 0; i--)
        if (theories->items[i].users == 0)
            draw_theory(drawing, &theories->items[i], quantity);
    for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++) {
        const SpnDrawnTheory *theory = spn_theories_find(theories, shown);
        if (theory)
            draw_theory(drawing, theory, quantity);
    }
    for (int i = 0; i < theories->count && spn_drawing_shows(drawing, SPN_LAYER_THEORY); i++)
        if (theories->items[i].pen.marker != SPN_MARKER_NONE)
            tag_line(drawing, &theories->items[i], quantity, (i + 0.5) / theories->count);
}

typedef enum { METASTABLE, UNSTABLE, MEMORISING, GLASS, INVALID, KEY_COUNT } Key;

/* A segment on less than a thirtieth of the axis is not worth a line of legend. */
static bool is_in_view(const SpnSegment *segment, const SpnAxis *axis)
{
    double from = fmax(segment->states[0].x, axis->min);
    double to = fmin(segment->states[segment->count - 1].x, axis->max);
    return axis->log ? 30 * log(to / from) > log(axis->max / axis->min)
                     : 30 * (to - from) > axis->max - axis->min;
}

/* The key of what is not valid takes the dashes of the most stable such segment. */
static void find_keys(const SpnDrawnTheory *theory, const SpnAxis *axis, bool needed[KEY_COUNT],
                      SpnStability *invalid)
{
    for (int i = 0; i < theory->info->segment_count; i++) {
        const SpnSegment *segment = &theory->info->segments[i];
        const SpnState *first = segment->states;
        if (!is_drawn(theory, segment) || !is_in_view(segment, axis))
            continue;
        if (!first->valid && theory->valid) {
            needed[INVALID] = true;
            *invalid = MIN(*invalid, first->stability);
        } else if (first->branch == SPN_BRANCH_MEMORISING) {
            needed[MEMORISING] = true;
        } else if (first->branch == SPN_BRANCH_GLASS) {
            needed[GLASS] = true;
        } else if (first->stability != SPN_STABLE) {
            needed[first->stability == SPN_METASTABLE ? METASTABLE : UNSTABLE] = true;
        }
    }
}

/* The colours say whose theory each is, so one entry serves all that have the same title. Beside
 * the keys of dashes, its solid line is the key of the stable state. */
static void name_in_strip(const SpnTheories *theories, SpnDrawing *drawing, bool has_dashes)
{
    for (int i = drawing->count; i-- > 0;) {
        const SpnDrawnTheory *theory = spn_theories_find(theories, &drawing->shown[i]);
        if (!theory)
            continue;
        /* The line of a curve without runs is already shown beside the curve's name. */
        const bool shown = drawing->count > 1 && drawing->curves[i].experiment.runs == 0;
        const bool is_key = has_dashes && !shown && !strchr(theory->title, ':');
        g_autofree char *text = g_strconcat(theory->title, is_key ? ": stable" : "", NULL);
        const SpnPen pen = shown ? (SpnPen){.term = "theory"} : line_pen(theory);
        spn_drawing_add_legend(drawing,
                               is_key && theory->valid ? spn_with_term(pen, "stable") : pen, text);
    }
    for (int i = 0; i < theories->count; i++)
        if (theories->items[i].users == 0)
            spn_drawing_add_legend(drawing, line_pen(&theories->items[i]), theories->items[i].name);
}

static void name_theory(const SpnTheories *theories, SpnDrawing *drawing,
                        const SpnDrawnTheory *theory)
{
    const SpnPen plain = {.ink = SPN_INK_TEXT, .width = 1.2, .term = "theory"};
    const bool direct = drawing->figure->legend_place == SPN_LEGEND_DIRECT,
               own_curve = theory->users == 1 && drawing->count > 1;
    g_autofree char *common = spn_theory_words(theories->kind->info->title, theory->valid);
    g_autofree char *own = spn_theory_words(theory->info->title, theory->valid);
    if (direct && own_curve && theory->owner->curve->experiment.runs == 0) {
        spn_drawing_add_legend(drawing, line_pen(theory), theory->owner->name);
        spn_drawing_add_note(drawing, "theory", "%s", theories->one_each ? common : own);
    } else if (direct && own_curve && !theories->one_each && theory->valid) {
        /* It lies along its runs, whose name says the rest. */
        spn_drawing_add_legend(drawing, line_pen(theory), own);
    } else if (theories->one_each && theory->users > 0) {
        spn_drawing_add_legend(drawing, theory->valid ? plain : spn_greyed(plain), common);
    } else {
        spn_drawing_add_legend(drawing, theory->pen.marker ? theory->pen : line_pen(theory),
                               theory->name);
    }
}

void spn_theories_add_legend(const SpnTheories *theories, SpnDrawing *drawing)
{
    static const char *const texts[] = {"metastable", "unstable", "memorising",
                                        "glass <small>(stuck in the cold)</small>", "not valid"};
    static const char *const terms[] = {"metastable", "unstable", "memorising", "glass state",
                                        "invalid"};
    static const SpnDash dashes[] = {SPN_DASHED, SPN_DOTTED, SPN_DASH_DOT, SPN_DASH_DOT};
    if (!spn_drawing_shows(drawing, SPN_LAYER_THEORY))
        return;

    bool needed[KEY_COUNT] = {false}, any_valid = false;
    const bool direct = drawing->figure->legend_place == SPN_LEGEND_DIRECT;
    SpnInk inks[KEY_COUNT] = {0}; /* of the first theory that needs the key */
    SpnStability invalid = SPN_UNSTABLE;
    for (int i = 0; i < theories->count; i++) {
        const SpnDrawnTheory *theory = &theories->items[i];
        if (!spn_drawing_has_strip(drawing))
            name_theory(theories, drawing, theory);
        for (int key = 0; key < KEY_COUNT; key++)
            inks[key] = needed[key] ? inks[key] : theory->pen.ink;
        find_keys(theory, &drawing->figure->x, needed, &invalid);
        any_valid |= theory->valid;
    }
    const unsigned omitted = drawing->context->session->display.omitted;
    if (spn_drawing_has_strip(drawing))
        name_in_strip(theories, drawing,
                      (needed[METASTABLE] && !(omitted & SPN_OMIT_METASTABLE)) ||
                          (needed[UNSTABLE] && !(omitted & SPN_OMIT_UNSTABLE)));
    for (int key = 0; key < KEY_COUNT; key++) {
        SpnPen pen = {.ink = direct ? inks[key] : SPN_INK_TEXT, .width = 1.2};
        pen = key == INVALID || !any_valid ? spn_greyed(pen) : pen;
        pen.term = terms[key];
        pen.dash = key == INVALID ? spn_stability_dash(invalid) : dashes[key];
        if (needed[key])
            spn_drawing_add_legend(drawing, pen, texts[key]);
    }
}
