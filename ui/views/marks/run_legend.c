#include "ui/views/marks/run_legend.h"

#include "core/analysis/verdict.h"
#include "ui/views/marks/run_marks.h"
#include "ui/views/text/names.h"
#include "ui/views/text/words.h"

/* The directions that are drawn, or will be once their points arrive. Returns their number. */
static int expected_directions(const SpnDrawing *drawing, const SpnShown *shown,
                               SpnDirection directions[2])
{
    const SpnExperiment *experiment = &shown->curve->experiment;
    bool idle = drawing->context->hands_on && spn_shown_finished_steps(shown) == 0;
    SpnLeg legs[2];
    int count = experiment->runs == 0 || idle || !experiment->protocol->method->averages
                    ? 0
                    : spn_legs(experiment, 0, legs);
    int expected = 0;
    for (int i = 0; i < count; i++)
        if (spn_drawing_shows_direction(drawing, legs[i].direction))
            directions[expected++] = legs[i].direction;
    return expected;
}

/* How the way back began, if not from where the way up ended; else NULL. */
static char *describe_way_back(const SpnShown *shown)
{
    const SpnExperiment *experiment = &shown->curve->experiment;
    const int turn = spn_schedule_range(experiment)->points;
    const SpnRunCounts counts = spn_results_count_runs(shown->curve->results, turn);
    if (spn_learner_has_no_way_down(experiment->learner))
        return g_strdup("each from a fresh start");
    if (counts.placed == 0 || turn >= shown->steps)
        return NULL;
    return counts.placed == counts.finished
               ? g_strdup("after placing at the teacher")
               : g_strdup_printf("after placing %d of %d at the teacher", counts.placed,
                                 counts.finished);
}

/* A note shares the entry of its curve, and so stays with it wherever that is put. */
static char *mean_words(const SpnShown *shown, SpnDirection direction)
{
    const SpnExperiment *experiment = &shown->curve->experiment;
    if (direction == SPN_FRESH)
        return g_strdup(experiment->learner->thermal ? "mean over runs"
                                                     : experiment->learner->choice.label);
    const bool back = direction != spn_schedule_step(experiment, 0).direction;
    g_autofree char *note = back ? describe_way_back(shown) : NULL;
    const char *words = spn_direction_words(experiment, direction);
    return note ? g_strconcat(words, "\n<small>", note, "</small>", NULL) : g_strdup(words);
}

void spn_runs_add_legend(SpnDrawing *drawing, const SpnShown *shown, const SpnPen *line)
{
    SpnDirection directions[2];
    int count = expected_directions(drawing, shown, directions);
    if (drawing->count == 1 && count == 1 && *shown->name &&
        drawing->figure->legend_place == SPN_LEGEND_DIRECT) {
        spn_drawing_add_legend(drawing, spn_runs_mean_pen(drawing, shown, directions[0]),
                               shown->name);
    } else if (drawing->count == 1) {
        if (*shown->name)
            spn_drawing_add_legend(drawing, (SpnPen){.term = "experiment"}, shown->name);
        for (int i = 0; i < count; i++) {
            g_autofree char *words = mean_words(shown, directions[i]);
            spn_drawing_add_legend(drawing, spn_runs_mean_pen(drawing, shown, directions[i]),
                                   words);
        }
    } else if (count > 0) {
        SpnPen pen = spn_drawing_run_pen(drawing, shown, directions[0]);
        pen.width = line ? line->width : 0;
        spn_drawing_add_legend(drawing, pen, shown->name);
    } else if (line) {
        spn_drawing_add_legend(drawing, *line, shown->name);
    }
}

/* Among several curves, each note must make sense without the entry above it. */
static void add_ways_back(SpnDrawing *drawing)
{
    const SpnExperiment *focus = &drawing->focus->curve->experiment;
    g_autofree char *text = g_strconcat("open: ", spn_direction_words(focus, SPN_DOWN), NULL);
    SpnDirection directions[2];
    bool both_ways = false;
    int runs = 0, placed = 0;
    for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++) {
        const int turn = spn_schedule_range(&shown->curve->experiment)->points;
        const SpnRunCounts counts = spn_results_count_runs(shown->curve->results, turn);
        both_ways |= expected_directions(drawing, shown, directions) == 2;
        runs += turn < shown->steps ? counts.finished : 0;
        placed += turn < shown->steps ? counts.placed : 0;
    }
    const SpnPen pen = {.ink = SPN_INK_MUTED,
                        .marker = SPN_MARKER_CIRCLE,
                        .hollow = true,
                        .term = spn_direction_term(focus, SPN_DOWN)};
    if (both_ways)
        spn_drawing_add_legend(drawing, pen, text);
    if (placed > 0 &&
        spn_drawing_shows_direction(drawing, spn_schedule_axis(focus)->falling ? SPN_UP : SPN_DOWN))
        spn_drawing_add_note(drawing, "placed at the teacher",
                             "%d of %d runs were placed at the\nteacher for the way back", placed,
                             runs);
}

/* From the settings, so that the legend does not change as the runs come in. */
static void add_thermalisation(SpnDrawing *drawing)
{
    int simulated = 0, always = 0, ever = 0;
    SpnDirection directions[2];
    for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++) {
        const SpnExperiment *experiment = &shown->curve->experiment;
        if (expected_directions(drawing, shown, directions) == 0)
            continue;
        const bool current = !shown->curve->outdated;
        simulated++;
        ever += current && spn_experiment_uses_langevin(experiment, experiment->temperature.from);
        always += current && spn_experiment_uses_langevin(experiment, experiment->temperature.to);
    }
    if (ever > 0)
        spn_drawing_add_note(drawing, "Langevin", "%s thermalised by Langevin",
                             always < simulated ? "cold spherical runs\nare" : "runs");
}

static void add_verdicts(SpnDrawing *drawing)
{
    for (SpnVerdict verdict = SPN_SETTLED + 1; verdict < SPN_VERDICT_COUNT; verdict++) {
        for (guint i = 0; i < drawing->figure->marks->len; i++) {
            const SpnMark *mark = drawing->figure->marks->pdata[i];
            if (mark->data->len > 0 && g_strcmp0(mark->text, spn_verdict_words(verdict)) == 0) {
                SpnPen pen = mark->pen;
                pen.ink = SPN_INK_MUTED;
                spn_drawing_add_legend(drawing, pen, mark->text);
            }
        }
    }
}

static void add_subsets(SpnDrawing *drawing)
{
    SpnDirection directions[2];
    for (const SpnSubset *subset = spn_subsets; subset < spn_subsets + SPN_SUBSET_COUNT; subset++) {
        SpnPen pen = subset->pen;
        pen.ink = drawing->count == 1 ? pen.ink : SPN_INK_MUTED;
        for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++)
            if (spn_runs_show_subset(drawing, shown, subset) &&
                expected_directions(drawing, shown, directions) > 0)
                spn_drawing_add_legend(drawing, pen, subset->words);
    }
}

static void add_previous(SpnDrawing *drawing)
{
    const SpnSolvedCurve *previous = drawing->previous;
    if (!previous)
        return;
    const SpnExperiment pair[] = {previous->experiment,
                                  spn_session_current(drawing->context->session)->experiment};
    const SpnMachine *then = &pair[0].machine, *now = &pair[1].machine;
    g_auto(GStrv) contrasts = spn_names_contrast(pair, 2);
    g_autofree char *name = then->architecture == now->architecture && then->weights == now->weights
                                ? g_strdup(contrasts[0])
                                : spn_names_describe(pair, false, false);
    g_autofree char *text =
        drawing->context->previous_is_preview
            ? g_strdup_printf("<small>preview: one run of %d sweeps</small>",
                              previous->experiment.sweeps)
            : g_strdup_printf("<small>before%s%s</small>", *name ? ": " : "", name);
    spn_drawing_add_legend(drawing, spn_runs_previous_pen(drawing, SPN_UP), text);
}

void spn_runs_add_keys(SpnDrawing *drawing)
{
    bool simulated = false;
    SpnDirection directions[2];
    for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++)
        simulated |= expected_directions(drawing, shown, directions) > 0;
    if (drawing->count > 1)
        add_ways_back(drawing);
    const SpnDoubt unsolved = spn_drawing_unsolved(drawing);
    if (simulated && unsolved.count > 0)
        spn_drawing_add_note(drawing, "unsolved", "%d of %d unsolved%s", unsolved.count,
                             unsolved.total,
                             spn_drawing_shows(drawing, SPN_LAYER_SOLVED) ? ", left out" : "");
    if (simulated)
        add_thermalisation(drawing);
    add_verdicts(drawing);
    if (simulated && spn_drawing_shows(drawing, SPN_LAYER_FIRST))
        spn_drawing_add_note(drawing, "first run", "one run alone");
    add_subsets(drawing);
    for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++) {
        const SpnCorrection *lacking = shown->curve->outdated;
        if (lacking)
            spn_drawing_add_note(drawing, "correction", "%s%sfrom before the correction of %s",
                                 drawing->count > 1 ? shown->name : "",
                                 drawing->count > 1 ? ": " : "", lacking->subject);
    }
    if (drawing->elsewhere > 0)
        spn_drawing_add_note(drawing, "kept curve", "not shown: %d along another axis",
                             drawing->elsewhere);
    add_previous(drawing);
}
