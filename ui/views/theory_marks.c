#include "ui/views/theory_marks.h"

#include "ui/views/names.h"
#include "ui/views/words.h"

#include <math.h>

/* A comparison shows only where a student can rest. */
static bool is_drawn(const SpnDrawnTheory *theory, const SpnStretch *stretch)
{
    return stretch->count > 1 && (theory->users > 0 || stretch->states->stability != SPN_UNSTABLE);
}

static SpnPen line_pen(const SpnDrawnTheory *theory)
{
    return theory->valid ? theory->pen : spn_greyed(theory->pen);
}

static SpnPen stretch_pen(const SpnDrawnTheory *theory, const SpnState *state)
{
    SpnPen pen = state->branch == SPN_BRANCH_PERFECT ? theory->pen
                 : state->valid                      ? line_pen(theory)
                                                     : spn_greyed(theory->pen);
    pen.dash = spn_stability_dash(state->stability);
    if (state->branch == SPN_BRANCH_MEMORISING)
        pen.dash = SPN_DASH_DOT;
    return pen;
}

static SpnMark *add_line(SpnDrawing *drawing, SpnPen pen, const char *name)
{
    bool visible = spn_drawing_shows(drawing, SPN_LAYER_THEORY);
    pen.marker = SPN_MARKER_NONE;
    return spn_figure_add(drawing->figure, SPN_MARK_SERIES, visible ? pen : spn_reserving(pen),
                          visible ? name : NULL);
}

static void draw_stretch(SpnDrawing *drawing, const SpnDrawnTheory *theory,
                         const SpnStretch *stretch, SpnQuantity quantity)
{
    const SpnState *first = stretch->states;
    g_autofree char *name = g_strconcat(
        theory->name, ": ", spn_branch_words(first->branch), ", ",
        first->valid || !theory->valid ? spn_stability_name(first->stability) : "not valid", NULL);
    SpnMark *line = add_line(drawing, stretch_pen(theory, first), name);

    /* Up to the capacity the memorising line lies on this one, and both would be illegible. */
    bool covered = first->branch == SPN_BRANCH_UNLEARNED && first->stability == SPN_UNSTABLE;
    const double capacity = covered ? theory->info->transitions[SPN_ALPHA_CAPACITY] : NAN;
    const bool falling = spn_schedule_axis(&theory->owner->curve->experiment)->falling;
    for (const SpnState *state = first; state < first + stretch->count; state++)
        if (state->alpha > 0 || !drawing->figure->x.log)
            spn_mark_add_point(line, falling ? state->alpha : fmax(state->alpha, capacity),
                               spn_state_get(state, quantity));
}

bool spn_alphas_coincide(double a, double b)
{
    return fabs(a - b) <= 1e-6 * fabs(a);
}

const SpnState *spn_theory_find_end(const SpnSolutionInfo *info, double alpha, bool beginning)
{
    const SpnState *best = NULL;
    for (int i = 0; i < info->stretch_count; i++) {
        const SpnStretch *stretch = &info->stretches[i];
        const SpnState *end = &stretch->states[beginning ? 0 : stretch->count - 1];
        if (end->stability != SPN_UNSTABLE && spn_alphas_coincide(alpha, end->alpha) &&
            (!best || end->stability < best->stability))
            best = end;
    }
    return best;
}

static void draw_jump(SpnDrawing *drawing, const SpnDrawnTheory *theory, SpnQuantity quantity)
{
    double alpha = theory->info->transitions[spn_solution_jump(theory->info)];
    const SpnState *before = spn_theory_find_end(theory->info, alpha, false);
    const SpnState *after = spn_theory_find_end(theory->info, alpha, true);
    if (!before || !after)
        return;
    SpnPen pen = line_pen(theory);
    pen.width *= 0.6;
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

/* A thin line beside each stretch in which a student can rest. */
static void draw_bayes(SpnDrawing *drawing, const SpnDrawnTheory *theory)
{
    const SpnPen pen = {.ink = drawing->count > 1 ? theory->pen.ink : SPN_INK_PURPLE, .width = 0.7};
    for (int i = 0; i < theory->info->stretch_count; i++) {
        const SpnStretch *stretch = &theory->info->stretches[i];
        if (stretch->states->stability != SPN_STABLE ||
            stretch->states->branch == SPN_BRANCH_PERFECT)
            continue;
        SpnMark *line = add_line(drawing, pen, "Bayes error");
        for (const SpnState *state = stretch->states; state < stretch->states + stretch->count;
             state++)
            spn_mark_add_point(line, state->alpha, state->eps_bayes);
    }
}

void spn_theories_draw(const SpnTheories *theories, SpnDrawing *drawing, SpnQuantity quantity)
{
    for (int i = theories->count - 1; i >= 0; i--) { /* comparisons lie underneath */
        const SpnDrawnTheory *theory = &theories->items[i];
        for (int j = 0; j < theory->info->stretch_count; j++)
            if (is_drawn(theory, &theory->info->stretches[j]))
                draw_stretch(drawing, theory, &theory->info->stretches[j], quantity);
        draw_jump(drawing, theory, quantity);
        if (quantity == SPN_EPS_G && theory->info->has_bayes &&
            spn_drawing_shows(drawing, SPN_LAYER_BAYES))
            draw_bayes(drawing, theory);
    }
    for (int i = 0; i < theories->count && spn_drawing_shows(drawing, SPN_LAYER_THEORY); i++)
        if (theories->items[i].pen.marker != SPN_MARKER_NONE)
            tag_line(drawing, &theories->items[i], quantity, (i + 0.5) / theories->count);
}

typedef enum { METASTABLE, UNSTABLE, MEMORISING, INVALID, KEY_COUNT } Key;

/* A stretch on less than a thirtieth of the axis is not worth a line of legend. */
static bool is_in_view(const SpnStretch *stretch, const SpnAxis *axis)
{
    double from = fmax(stretch->states[0].alpha, axis->min);
    double to = fmin(stretch->states[stretch->count - 1].alpha, axis->max);
    return axis->log ? 30 * log(to / from) > log(axis->max / axis->min)
                     : 30 * (to - from) > axis->max - axis->min;
}

static void find_keys(const SpnDrawnTheory *theory, const SpnAxis *axis, bool needed[KEY_COUNT])
{
    for (int i = 0; i < theory->info->stretch_count; i++) {
        const SpnStretch *stretch = &theory->info->stretches[i];
        const SpnState *first = stretch->states;
        if (!is_drawn(theory, stretch) || !is_in_view(stretch, axis))
            continue;
        if (!first->valid && theory->valid)
            needed[INVALID] = true;
        else if (first->branch == SPN_BRANCH_MEMORISING)
            needed[MEMORISING] = true;
        else if (first->stability != SPN_STABLE)
            needed[first->stability == SPN_METASTABLE ? METASTABLE : UNSTABLE] = true;
    }
}

void spn_theories_add_legend(const SpnTheories *theories, SpnDrawing *drawing)
{
    static const char *const texts[] = {"metastable", "unstable", "memorising", "not valid"};
    static const SpnDash dashes[] = {SPN_DASHED, SPN_DOTTED, SPN_DASH_DOT, SPN_DASHED};
    if (!spn_drawing_shows(drawing, SPN_LAYER_THEORY))
        return;

    const SpnPen plain = {.ink = SPN_INK_TEXT, .width = 1.2};
    bool needed[KEY_COUNT] = {false}, any_valid = false;
    for (int i = 0; i < theories->count; i++) {
        const SpnDrawnTheory *theory = &theories->items[i];
        g_autofree char *title = spn_theory_words(theories->kind->info->title, theory->valid);
        const bool bare =
            theory->users == 1 && drawing->count > 1 && theory->owner->curve->experiment.runs == 0;
        if (bare && drawing->figure->legend_place == SPN_LEGEND_DIRECT) {
            g_autofree char *own = spn_theory_words(theory->info->title, theory->valid);
            spn_drawing_add_legend(drawing, line_pen(theory), theory->owner->name);
            spn_drawing_add_note(drawing, theories->one_each ? title : own);
        } else if (theories->one_each && theory->users > 0)
            spn_drawing_add_legend(drawing, theory->valid ? plain : spn_greyed(plain), title);
        else
            spn_drawing_add_legend(drawing, theory->pen.marker ? theory->pen : line_pen(theory),
                                   theory->name);
        find_keys(theory, &drawing->figure->x, needed);
        any_valid |= theory->valid;
    }
    for (int key = 0; key < KEY_COUNT; key++) {
        SpnPen pen = key == INVALID || !any_valid ? spn_greyed(plain) : plain;
        pen.dash = dashes[key];
        if (needed[key])
            spn_drawing_add_legend(drawing, pen, texts[key]);
    }
}
