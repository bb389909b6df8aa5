#include "ui/views/marks/theories.h"

#include "ui/views/text/names.h"
#include "ui/views/text/words.h"

#include <math.h>
#include <string.h>

static bool same_theory(const SpnSolutionInfo *a, const SpnSolutionInfo *b)
{
    const SpnExperiment first = spn_experiment_of_query(&a->query),
                        second = spn_experiment_of_query(&b->query);
    return spn_experiment_same(&first, &second, SPN_PHYSICS | SPN_THEORIES) &&
           !islessgreater(a->fixed_alpha, b->fixed_alpha);
}

static void add_theory(SpnTheories *theories, const SpnSolution *solution, const SpnShown *owner,
                       bool is_main)
{
    const SpnSolutionInfo *info = spn_solution_info(solution);
    int i = 0;
    while (i < theories->count && !same_theory(theories->items[i].info, info))
        i++;
    if (i == SPN_MAX_THEORIES)
        return;
    if (i == theories->count)
        theories->items[theories->count++] =
            (SpnDrawnTheory){.solution = solution, .info = info, .owner = owner};
    if (is_main) {
        theories->items[i].owner = owner;
        theories->items[i].users++;
    }
}

/* The first ink that no curve and no earlier comparison has, while there is one. */
static SpnInk take_spare_ink(unsigned *taken)
{
    static const SpnInk inks[] = {SPN_INK_GREEN, SPN_INK_ORANGE, SPN_INK_PURPLE, SPN_INK_SKY};
    for (size_t i = 0; i < G_N_ELEMENTS(inks); i++) {
        if (!(*taken & 1U << inks[i])) {
            *taken |= 1U << inks[i];
            return inks[i];
        }
    }
    return SPN_INK_MUTED;
}

/* Dashes mean stability, so in print the lines need something else to differ in: markers, or, where
 * those would pass for runs, width. */
static void choose_pens(SpnTheories *theories, const SpnDrawing *drawing)
{
    static const double bare_widths[] = {0.9, 0.5, 1.8};
    static const double comparison_widths[] = {0.55, 1, 0.75};
    unsigned taken =
        drawing->count > 1 ? 1U << SPN_INK_GREEN : 0; /* the first kept curve is green */
    bool any_runs = false;
    for (int i = 0; i < drawing->count; i++)
        any_runs |= drawing->shown[i].curve->experiment.runs > 0;

    size_t comparisons = 0, bare = 0;
    for (int i = 0; i < theories->count; i++) {
        SpnDrawnTheory *theory = &theories->items[i];
        theory->among_runs = drawing->context->for_audience && drawing->count > 1 && any_runs;
        theory->pen = (SpnPen){
            .ink = spn_shown_ink(theory->owner, SPN_INK_TEXT), .width = 1.2, .term = "theory"};
        if (theory->users == drawing->count) {
            theory->pen.ink = SPN_INK_TEXT;
        } else if (theory->users == 0) {
            theory->pen.term = "comparison";
            theory->pen.ink = take_spare_ink(&taken);
            theory->pen.width = comparison_widths[comparisons++ % G_N_ELEMENTS(comparison_widths)];
        } else if (spn_drawing_is_quiet(drawing, theory->owner)) {
            theory->quiet = true;
            theory->pen.width = any_runs ? 0.75 : 0.9;
            theory->pen.fade = any_runs ? 0.25 : 0;
        } else if (!any_runs) {
            /* A name on the line tells it apart, as colour does for an audience. */
            if (drawing->figure->legend_place == SPN_LEGEND_DIRECT ||
                drawing->context->for_audience)
                continue;
            theory->pen.marker = spn_drawing_run_pen(drawing, theory->owner, SPN_FRESH).marker;
            theory->pen.width = 1;
            theory->pen.marker_scale = 0.8;
        } else if (theory->owner != drawing->focus && theory->owner->curve->experiment.runs == 0) {
            theory->pen.width = bare_widths[bare++ % G_N_ELEMENTS(bare_widths)];
        }
    }
}

/* An audience needs no name for a theory that is the only kind, and that nobody chose. */
static bool needs_no_title(const SpnTheories *theories, const SpnDrawing *drawing)
{
    bool plain = drawing->context->for_audience;
    for (const SpnDrawnTheory *theory = theories->items; theory < theories->items + theories->count;
         theory++)
        plain &= theory->valid && theory->users > 0 &&
                 theory->owner->curve->experiment.theory == &spn_best_theory &&
                 theory->info->query.theory == theories->items->info->query.theory;
    return plain;
}

static void choose_names(SpnTheories *theories, const SpnDrawing *drawing)
{
    SpnExperiment subjects[SPN_MAX_THEORIES];
    for (int i = 0; i < theories->count; i++) {
        subjects[i] = spn_experiment_of_query(&theories->items[i].info->query);
        if (!isnan(theories->items[i].info->fixed_alpha))
            subjects[i].alpha = spn_range_at(theories->items[i].info->fixed_alpha);
        subjects[i].theory = &spn_best_theory; /* the title names it */
    }
    g_auto(GStrv) contrasts = spn_names_contrast(subjects, theories->count);
    for (int i = 0; i < theories->count; i++) {
        SpnDrawnTheory *theory = &theories->items[i];
        const SpnSolvedCurve *curve = theory->owner->curve;
        bool labelled = drawing->count > 1 && theory->users == 1 && *curve->label &&
                        curve->experiment.runs == 0;
        /* A learner that samples no equilibrium is drawn beside the theory of one that does. */
        const bool foreign = theory->users > 0 && curve->experiment.runs > 0 &&
                             theory->info->query.learning == SPN_EQUILIBRIUM &&
                             !curve->experiment.learner->thermal;
        const char *kind =
            !foreign && needs_no_title(theories, drawing) ? "theory" : theory->info->title;
        g_autofree char *own = spn_theory_words(kind, theory->valid);
        g_autofree char *brief = spn_drawing_theory_words(drawing, kind, theory->valid);
        const char *prefix = foreign ? "for comparison, Gibbs learning:\n" : "";
        g_autofree char *title = g_strconcat(prefix, own, NULL);
        theory->title = g_strconcat(prefix, brief, NULL);
        theory->name = spn_join(title, labelled ? theory->owner->name : contrasts[i]);
    }
}

void spn_theories_gather(SpnTheories *theories, const SpnDrawing *drawing, SpnQuantity quantity)
{
    theories->count = 0;
    for (int i = 0; i < drawing->count; i++)
        if (drawing->shown[i].curve->solution)
            add_theory(theories, drawing->shown[i].curve->solution, &drawing->shown[i], true);

    theories->one_each = drawing->count > 1 && theories->count == drawing->count;
    theories->kind = theories->items;
    for (const SpnDrawnTheory *theory = theories->items + 1;
         theory < theories->items + theories->count; theory++) {
        const SpnSolutionInfo *a = theory->info, *b = theories->kind->info;
        theories->one_each &=
            a->query.theory == b->query.theory && a->valid == b->valid &&
            a->query.task.examples == b->query.task.examples &&
            (g_str_equal(a->title, b->title) ||
             a->query.task.machine.architecture == b->query.task.machine.architecture);
        if (strlen(a->title) > strlen(b->title))
            theories->kind = theory;
    }

    for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++)
        for (SpnSolution *const *other = shown->curve->comparisons; *other; other++)
            add_theory(theories, *other, shown, false);
    for (SpnDrawnTheory *theory = theories->items; theory < theories->items + theories->count;
         theory++)
        theory->valid =
            theory->info->valid && !(quantity == SPN_EPS_T && theory->info->rough_training_error);
    choose_pens(theories, drawing);
    choose_names(theories, drawing);
}

const SpnDrawnTheory *spn_theories_find(const SpnTheories *theories, const SpnShown *owner)
{
    for (int i = 0; i < theories->count; i++)
        if (theories->items[i].owner == owner && theories->items[i].users > 0)
            return &theories->items[i];
    return NULL;
}

void spn_theories_clear(SpnTheories *theories)
{
    for (int i = 0; i < theories->count; i++) {
        g_free(theories->items[i].title);
        g_free(theories->items[i].name);
    }
    theories->count = 0;
}
