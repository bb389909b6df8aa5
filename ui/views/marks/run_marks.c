#include "ui/views/marks/run_marks.h"

#include "core/analysis/hysteresis.h"
#include "core/analysis/verdict.h"
#include "ui/views/text/words.h"

#include <math.h>

/* More faint lines than this in one figure would be a smear, and slow to draw. */
enum { MAX_SINGLE_LINES = 40 };

int spn_legs(const SpnExperiment *experiment, int steps, SpnLeg legs[2])
{
    int count = experiment->protocol->route.returns ? 2 : 1;
    int length = spn_schedule_length(experiment) / count;
    for (int i = 0; i < count; i++)
        legs[i] = (SpnLeg){spn_schedule_step(experiment, i * length).direction, i * length,
                           MIN((i + 1) * length, steps)};
    return count;
}

static void add_means(SpnMark *mark, const SpnSolvedCurve *curve, SpnLeg leg, SpnQuantity quantity,
                      SpnRunFilter filter, bool errors)
{
    for (int step = leg.first; step < leg.end; step++) {
        const SpnSummary of = spn_results_summarise(curve->results, step, quantity, filter);
        const double x = spn_schedule_step(&curve->experiment, step).x,
                     error = errors ? of.error : NAN;
        if (of.count > 0 && isfinite(of.mean))
            spn_mark_add_datum(mark, (SpnDatum){x, of.mean, of.mean - error, of.mean + error});
    }
}

static SpnRunFilter filter_of(const SpnDrawing *drawing)
{
    if (spn_drawing_shows(drawing, SPN_LAYER_FIRST))
        return SPN_FIRST_RUN;
    return spn_drawing_shows(drawing, SPN_LAYER_SOLVED) ? SPN_SOLVED_RUNS : SPN_ALL_RUNS;
}

/* Several curves with all their runs and shading would be a tangle, so only the last that has runs
 * shows them. A paper also shows those of earlier curves, unless both are loops. */
static bool shows_only_means(const SpnDrawing *drawing, const SpnShown *shown)
{
    for (const SpnShown *later = shown + 1; later <= drawing->focus; later++) {
        const SpnExperiment *experiment = &later->curve->experiment;
        if (experiment->runs > 0 &&
            (drawing->context->for_audience || (experiment->protocol->route.returns &&
                                                shown->curve->experiment.protocol->route.returns)))
            return true;
    }
    return false;
}

static SpnVerdict verdict_at(const SpnDrawing *drawing, const SpnShown *shown, int step)
{
    const SpnVerdictCounts counts =
        spn_count_verdicts(shown->curve, step, filter_of(drawing) == SPN_FIRST_RUN);
    return spn_verdict_on_mean(&counts);
}

/* Whether the way back at this step differs visibly from the way out. */
static bool is_open(const SpnDrawing *drawing, const SpnSolvedCurve *curve, int step)
{
    const int twin = spn_schedule_length(&curve->experiment) - 1 - step;
    const double
        back = spn_results_summarise(curve->results, step, SPN_EPS_G, filter_of(drawing)).mean,
        out = spn_results_summarise(curve->results, twin, SPN_EPS_G, filter_of(drawing)).mean;
    return fabs(out - back) > 0.03 * fmax(out, back);
}

/* The area between the way back, as far as it has come, and the way out. The band of a hard phase
 * takes its place, since the two tints would mix. */
static void shade_loop(SpnDrawing *drawing, const SpnShown *shown, SpnQuantity quantity)
{
    const SpnExperiment *experiment = &shown->curve->experiment;
    const bool has_hard_phase = experiment->learner->learning == SPN_POSTERIOR &&
                                spn_drawing_shows(drawing, SPN_LAYER_TRANSITIONS);
    SpnLeg legs[2];
    if (has_hard_phase || spn_legs(experiment, spn_shown_finished_steps(shown), legs) < 2 ||
        !spn_drawing_shows(drawing, SPN_LAYER_UP) || !spn_drawing_shows(drawing, SPN_LAYER_DOWN))
        return;
    const SpnPen pen = {.ink = spn_shown_ink(shown, SPN_INK_ORANGE),
                        .fade = drawing->count > 1 ? 0.9 : 0.86,
                        .term = "hysteresis loop"};
    const int length = spn_schedule_length(experiment);
    g_autofree bool *inside = spn_find_loop(shown->curve, filter_of(drawing) == SPN_FIRST_RUN);
    for (int first = legs[1].first, end; first < legs[1].end; first = end + 1) {
        for (end = first; end < legs[1].end && inside[length - 1 - end];)
            end++;
        /* It reaches one step past each end of the open part, to where the two ways meet. */
        int from = end, to = first;
        for (int step = first; step < end; step++) {
            if (is_open(drawing, shown->curve, step)) {
                from = MIN(from, MAX(step - 1, first));
                to = MIN(step + 2, end);
            }
        }
        if (to - from < 2)
            continue;
        SpnMark *area = spn_figure_add(drawing->figure, SPN_MARK_AREA, pen, NULL);
        add_means(area, shown->curve, (SpnLeg){.first = length - to, .end = length - from},
                  quantity, filter_of(drawing), false);
        add_means(area, shown->curve, (SpnLeg){.first = from, .end = to}, quantity,
                  filter_of(drawing), false);
    }
}

SpnPen spn_runs_previous_pen(const SpnDrawing *drawing, SpnDirection direction)
{
    SpnPen pen = spn_drawing_run_pen(drawing, drawing->focus, direction);
    pen.ink = SPN_INK_MUTED;
    pen.fade = drawing->context->previous_is_preview ? 0.3 : 0.72;
    pen.width = 0.6;
    pen.term = "previous result";
    return pen;
}

SpnMark *spn_runs_add_previous(SpnDrawing *drawing, SpnDirection direction)
{
    if (!spn_drawing_shows_direction(drawing, direction))
        return NULL;
    SpnMark *mark = spn_drawing_add_series(
        drawing, spn_runs_previous_pen(drawing, direction),
        drawing->context->previous_is_preview ? "preview run" : "previous result");
    mark->background = true;
    return mark;
}

static void draw_previous(SpnDrawing *drawing, SpnQuantity quantity)
{
    const SpnSolvedCurve *previous = drawing->previous;
    SpnLeg legs[2];
    int count = previous ? spn_legs(&previous->experiment, G_MAXINT, legs) : 0;
    for (int i = 0; i < count; i++) {
        SpnMark *mark = spn_runs_add_previous(drawing, legs[i].direction);
        if (mark)
            add_means(mark, previous, legs[i], quantity, SPN_ALL_RUNS, false);
    }
}

/* Fresh starts are unrelated from one alpha to the next, so they are dots and not lines. */
static SpnPen single_run_pen(SpnPen pen, const SpnExperiment *experiment)
{
    if (experiment->protocol->route.direction == SPN_FRESH ||
        spn_schedule_range(experiment)->points == 1)
        return (SpnPen){.ink = pen.ink,
                        .fade = 0.72,
                        .marker = SPN_MARKER_CIRCLE,
                        .marker_scale = 0.4,
                        .term = "run"};
    return (SpnPen){.ink = pen.ink, .fade = 0.8, .width = 0.45, .term = "run"};
}

static void draw_single_run(SpnDrawing *drawing, const SpnShown *shown, int run,
                            const double *alphas, SpnQuantity quantity)
{
    const SpnSolvedCurve *curve = shown->curve;
    g_autofree char *number = g_strdup_printf("run %d", run);
    g_autofree char *name = spn_join(shown->name, number);
    SpnLeg legs[2];
    int count = spn_legs(&curve->experiment,
                         MIN(shown->steps, spn_results_count(curve->results, run)), legs);
    for (int i = 0; i < count; i++) {
        if (legs[i].end <= legs[i].first ||
            !spn_drawing_shows_direction(drawing, legs[i].direction))
            continue;
        SpnPen pen = single_run_pen(spn_drawing_run_pen(drawing, shown, legs[i].direction),
                                    &curve->experiment);
        SpnMark *mark = spn_drawing_add_series(drawing, pen, name);
        for (int step = legs[i].first; step < legs[i].end; step++)
            spn_mark_add_point(mark, alphas[step],
                               spn_results_get(curve->results, run, step)->values[quantity]);
    }
}

static int single_runs_per_curve(const SpnDrawing *drawing)
{
    int lines = 0;
    for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++) {
        SpnLeg legs[2];
        if (shown->curve->experiment.runs > 0)
            lines += spn_legs(&shown->curve->experiment, 0, legs);
    }
    return MAX_SINGLE_LINES / MAX(lines, 1);
}

void spn_runs_draw_singly(SpnDrawing *drawing, const SpnShown *shown, SpnQuantity quantity)
{
    const SpnResults *results = shown->curve->results;
    int left = spn_drawing_shows(drawing, SPN_LAYER_RUNS) ? single_runs_per_curve(drawing) : 0;
    g_autofree double *alphas = g_new0(double, shown->steps);
    for (int step = 0; step < shown->steps && left > 0; step++)
        alphas[step] = spn_schedule_step(&shown->curve->experiment, step).x;
    for (int run = 0; run < spn_results_runs(results) && left > 0; run++) {
        if (spn_results_count(results, run) > 0) {
            draw_single_run(drawing, shown, run, alphas, quantity);
            left--;
        }
    }
}

void spn_runs_draw_behind(SpnDrawing *drawing, SpnQuantity quantity)
{
    draw_previous(drawing, quantity);
    for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++) {
        if (shows_only_means(drawing, shown))
            continue;
        shade_loop(drawing, shown, quantity);
        spn_runs_draw_singly(drawing, shown, quantity);
    }
}

/* A line joins the means of a moving student, unless it could pass for a theory of that ink. */
SpnPen spn_runs_mean_pen(const SpnDrawing *drawing, const SpnShown *shown, SpnDirection direction)
{
    SpnPen pen = spn_drawing_run_pen(drawing, shown, direction);
    const bool jumps =
        shown->curve->experiment.learner->thermal && spn_curve_has_jump(shown->curve);
    if (direction != SPN_FRESH || (jumps && drawing->count > 1))
        pen.width = spn_drawing_shows(drawing, SPN_LAYER_FIRST) ? 1.4
                    : shown == drawing->focus                   ? 0.7
                                                                : 0.55;
    if (spn_drawing_shows(drawing, SPN_LAYER_FIRST))
        pen.term = "first run";
    if (spn_drawing_is_quiet(drawing, shown))
        pen.fade = 0.2;
    return pen;
}

SpnPen spn_runs_bayes_pen(const SpnShown *shown)
{
    return (SpnPen){.ink = spn_shown_ink(shown, SPN_INK_PURPLE),
                    .marker = SPN_MARKER_CROSS,
                    .marker_scale = 0.8,
                    .term = "vote of message passing"};
}

/* Stars, as in the paper's figure, leave the theory under them in sight. */
const SpnSubset spn_subsets[SPN_SUBSET_COUNT] = {
    {SPN_LAYER_UNFROZEN,
     SPN_UNFROZEN_RUNS,
     "unfrozen runs",
     {.ink = SPN_INK_GREEN, .marker = SPN_MARKER_STAR, .hollow = true, .term = "unfrozen"}},
    {SPN_LAYER_UNLOCKED,
     SPN_UNLOCKED_RUNS,
     "runs with no locked unit",
     {.ink = SPN_INK_BLUE, .marker = SPN_MARKER_STAR, .term = "unlocked"}},
};

bool spn_runs_show_subset(const SpnDrawing *drawing, const SpnShown *shown, const SpnSubset *subset)
{
    return spn_drawing_shows(drawing, subset->layer) &&
           shown->curve->experiment.machine.weights == SPN_BINARY;
}

SpnPen spn_runs_verdict_pen(SpnPen means, SpnVerdict verdict)
{
    static const SpnMarker markers[] = {[SPN_TRAPPED] = SPN_MARKER_SQUARE,
                                        [SPN_GLASS] = SPN_MARKER_DIAMOND,
                                        [SPN_UNSETTLED] = SPN_MARKER_CIRCLE};
    return (SpnPen){.ink = means.ink,
                    .marker = markers[verdict],
                    .fade = fmin(means.fade, 0.2),
                    .marker_scale = 1.15 * means.marker_scale,
                    .hollow = true,
                    .term = spn_verdict_term(verdict)};
}

static void mark_verdicts(SpnDrawing *drawing, const SpnShown *shown, SpnLeg leg,
                          SpnQuantity quantity, SpnPen pen)
{
    SpnMark *marks[SPN_VERDICT_COUNT] = {0};
    for (SpnVerdict verdict = SPN_SETTLED + 1; verdict < SPN_VERDICT_COUNT; verdict++)
        marks[verdict] = spn_drawing_add_series(drawing, spn_runs_verdict_pen(pen, verdict),
                                                spn_verdict_words(verdict));
    for (int step = leg.first; step < leg.end; step++) {
        SpnMark *mark = marks[verdict_at(drawing, shown, step)];
        if (mark)
            add_means(mark, shown->curve, (SpnLeg){leg.direction, step, step + 1}, quantity,
                      filter_of(drawing), false);
    }
}

void spn_runs_draw_leg(SpnDrawing *drawing, const SpnShown *shown, SpnLeg leg, SpnQuantity quantity,
                       SpnPen pen, const char *name)
{
    /* The bars of a kept loop would hatch the loops beside it. */
    const bool bare =
        spn_drawing_is_quiet(drawing, shown) && shown->curve->experiment.protocol->route.returns;
    add_means(spn_figure_add(drawing->figure, SPN_MARK_SERIES, pen, name), shown->curve, leg,
              quantity, filter_of(drawing), spn_drawing_shows(drawing, SPN_LAYER_ERRORS) && !bare);
}

static void draw_leg(SpnDrawing *drawing, const SpnShown *shown, SpnLeg leg, SpnQuantity quantity)
{
    bool errors = spn_drawing_shows(drawing, SPN_LAYER_ERRORS);
    g_autofree char *name =
        spn_join(shown->name, spn_direction_words(&shown->curve->experiment, leg.direction));
    SpnPen pen = spn_runs_mean_pen(drawing, shown, leg.direction);
    if (spn_view_student(drawing->context))
        pen.fade = 0.6;
    spn_runs_draw_leg(drawing, shown, leg, quantity, pen, name);
    mark_verdicts(drawing, shown, leg, quantity, pen);
    if (quantity == SPN_EPS_G && spn_drawing_shows(drawing, SPN_LAYER_BAYES))
        add_means(
            spn_drawing_add_series(drawing, spn_runs_bayes_pen(shown), "vote of message passing"),
            shown->curve, leg, SPN_EPS_BAYES, SPN_ALL_RUNS, errors);
    for (const SpnSubset *subset = spn_subsets; subset < spn_subsets + SPN_SUBSET_COUNT; subset++) {
        if (!spn_runs_show_subset(drawing, shown, subset))
            continue;
        g_autofree char *words = spn_join(shown->name, subset->words);
        SpnPen star = subset->pen;
        star.ink = shown == drawing->focus ? star.ink : pen.ink;
        add_means(spn_drawing_add_series(drawing, star, words), shown->curve, leg, quantity,
                  subset->filter, errors);
    }
}

/* Keeps a legend inside the frame off the means that are computed but hidden, or not yet revealed.
 */
static void reserve_leg(SpnDrawing *drawing, const SpnShown *shown, SpnLeg leg,
                        SpnQuantity quantity)
{
    SpnPen pen = spn_reserving(spn_runs_mean_pen(drawing, shown, leg.direction));
    add_means(spn_drawing_add_series(drawing, pen, NULL), shown->curve, leg, quantity,
              filter_of(drawing), true);
}

void spn_runs_draw_means(SpnDrawing *drawing, SpnQuantity quantity)
{
    for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++) {
        const SpnExperiment *experiment = &shown->curve->experiment;
        SpnLeg legs[2], computed[2];
        int count = spn_legs(experiment, spn_shown_finished_steps(shown), legs);
        spn_legs(experiment, spn_results_front(shown->curve->results), computed);
        for (int i = 0; i < count; i++) {
            bool visible = spn_drawing_shows_direction(drawing, legs[i].direction);
            if (!drawing->context->compact && !spn_drawing_has_strip(drawing) &&
                (!visible || computed[i].end > legs[i].end))
                reserve_leg(drawing, shown, computed[i], quantity);
            if (visible && legs[i].end > legs[i].first)
                draw_leg(drawing, shown, legs[i], quantity);
        }
    }
}
