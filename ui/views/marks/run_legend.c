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

/* Whether the runs that were placed at the teacher are counted in a note of their own. */
static bool notes_placed_runs(const SpnDrawing *drawing)
{
    return drawing->count > 1 || spn_drawing_has_strip(drawing);
}

/* How the way back began, if not from where the way up ended; else NULL. */
static char *describe_way_back(const SpnDrawing *drawing, const SpnShown *shown)
{
    const SpnExperiment *experiment = &shown->curve->experiment;
    const int turn = spn_schedule_range(experiment)->points;
    const SpnRunCounts counts = spn_results_count_runs(shown->curve->results, turn);
    if (spn_learner_has_no_way_down(experiment->learner))
        return g_strdup("each from a fresh start");
    if (counts.placed == 0 || turn >= shown->steps || notes_placed_runs(drawing))
        return NULL;
    return counts.placed == counts.finished
               ? g_strdup("after placing at the teacher")
               : g_strdup_printf("after placing %d of %d at the teacher", counts.placed,
                                 counts.finished);
}

/* A note shares the entry of its curve, and so stays with it wherever that is put. */
static char *mean_words(const SpnDrawing *drawing, const SpnShown *shown, SpnDirection direction)
{
    const SpnExperiment *experiment = &shown->curve->experiment;
    if (direction == SPN_FRESH)
        return g_strdup(experiment->learner->thermal ? "mean over runs"
                                                     : experiment->learner->choice.label);
    const bool back = direction != spn_schedule_step(experiment, 0).direction;
    g_autofree char *note = back ? describe_way_back(drawing, shown) : NULL;
    const char *words = spn_direction_words(experiment, direction);
    return note ? g_strconcat(words, "\n<small>", note, "</small>", NULL) : g_strdup(words);
}

/* The entries of a curve in the usual colours: one for each direction, under its name. */
static void add_directions(SpnDrawing *drawing, const SpnShown *shown,
                           const SpnDirection *directions, int count)
{
    const bool strip = spn_drawing_has_strip(drawing), headed = strip || drawing->count == 1;
    g_autofree char *heading =
        strip ? g_strconcat("<b>", shown->name, "</b>:", NULL) : g_strdup(shown->name);
    if (headed && *shown->name)
        spn_drawing_add_legend(drawing, (SpnPen){.term = "experiment"}, heading);
    for (int i = 0; i < count; i++) {
        g_autofree char *words = mean_words(drawing, shown, directions[i]);
        g_autofree char *text = spn_join(headed ? "" : shown->name, words);
        spn_drawing_add_legend(drawing, spn_runs_mean_pen(drawing, shown, directions[i]), text);
    }
}

void spn_runs_add_legend(SpnDrawing *drawing, const SpnShown *shown, const SpnPen *line)
{
    SpnDirection directions[2];
    const int count = expected_directions(drawing, shown, directions);
    const bool named_on_curve =
        count == 1 && *shown->name && drawing->figure->legend_place == SPN_LEGEND_DIRECT;
    if (drawing->count == 1 ? !named_on_curve : count == 2 && !shown->coloured) {
        add_directions(drawing, shown, directions, count);
    } else if (count > 0) {
        SpnPen pen = spn_runs_mean_pen(drawing, shown, directions[0]);
        if (line && line->ink == pen.ink)
            pen.width = line->width;
        spn_drawing_add_legend(
            drawing, shown == drawing->focus ? pen : spn_with_term(pen, "kept curve"), shown->name);
    } else if (line) {
        spn_drawing_add_legend(drawing, *line, shown->name);
    }
}

/* What the triangles mean, if the entries of the focus do not say. */
static void add_direction_keys(SpnDrawing *drawing)
{
    const SpnShown *focus = drawing->focus;
    SpnDirection directions[2];
    if (drawing->count == 1 || spn_drawing_has_one_direction(drawing) ||
        (!focus->coloured && expected_directions(drawing, focus, directions) == 2))
        return;
    bool needed[2] = {false};
    for (const SpnShown *shown = drawing->shown; shown <= focus; shown++)
        for (int i = expected_directions(drawing, shown, directions); i-- > 0;)
            if (directions[i] != SPN_FRESH)
                needed[directions[i]] = true;
    for (SpnDirection direction = SPN_UP; direction <= SPN_DOWN; direction++) {
        const SpnExperiment *experiment = &focus->curve->experiment;
        const SpnPen pen = {.ink = SPN_INK_MUTED,
                            .marker = spn_direction_marker(direction),
                            .term = spn_direction_term(experiment, direction)};
        if (needed[direction])
            spn_drawing_add_legend(drawing, pen, spn_direction_words(experiment, direction));
    }
}

/* One note counts the runs of all the curves in which any were placed. */
static void add_placed_runs(SpnDrawing *drawing)
{
    int curves = 0, runs = 0, placed = 0;
    const char *name = "";
    for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++) {
        const int turn = spn_schedule_range(&shown->curve->experiment)->points;
        const SpnRunCounts counts = spn_results_count_runs(shown->curve->results, turn);
        if (turn >= shown->steps || counts.placed == 0)
            continue;
        curves++;
        runs += counts.finished;
        placed += counts.placed;
        name = shown->name;
    }
    const bool falling = spn_schedule_axis(&drawing->focus->curve->experiment)->falling;
    if (curves == 0 || !spn_drawing_shows_direction(drawing, falling ? SPN_UP : SPN_DOWN))
        return;
    g_autofree char *several = g_strdup_printf("in %d curves", curves);
    if (drawing->count > 1)
        spn_drawing_add_note(drawing, "placed at the teacher",
                             "%s: %d of %d runs\nplaced at the teacher",
                             curves > 1 ? several : name, placed, runs);
    else
        spn_drawing_add_note(drawing, "placed at the teacher",
                             "%d of %d runs %s placed at the\nteacher for the way back", placed,
                             runs, placed == 1 ? "was" : "were");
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
        spn_drawing_add_note(drawing, "Langevin", "%s are thermalised\nby Langevin dynamics",
                             always < simulated ? "cold spherical runs" : "all runs");
}

static bool has_marked(const SpnFigure *figure, SpnVerdict verdict)
{
    for (guint i = 0; i < figure->marks->len; i++) {
        const SpnMark *mark = figure->marks->pdata[i];
        if (mark->data->len > 0 && g_strcmp0(mark->text, spn_verdict_words(verdict)) == 0)
            return true;
    }
    return false;
}

/* While points may still arrive, one key stands for all the open markers, from the start. Without
 * the theory there is no such key, and a note names those that are there. */
static void add_verdicts(SpnDrawing *drawing)
{
    const bool fixed = spn_drawing_has_fixed_legend(drawing);
    bool judged = false, any = false;
    SpnDirection directions[2];
    for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++)
        judged |= spn_curve_is_judged(shown->curve) &&
                  expected_directions(drawing, shown, directions) > 0;
    for (SpnVerdict verdict = SPN_SETTLED + 1; verdict < SPN_VERDICT_COUNT; verdict++) {
        const SpnPen pen =
            spn_runs_verdict_pen((SpnPen){.ink = SPN_INK_MUTED, .marker_scale = 1}, verdict);
        const bool marked = has_marked(drawing->figure, verdict);
        if (marked && !fixed)
            spn_drawing_add_legend(drawing, pen, spn_verdict_words(verdict));
        any |= marked;
    }
    if (fixed && judged && spn_drawing_shows(drawing, SPN_LAYER_THEORY))
        spn_drawing_add_legend(drawing, (SpnPen){.term = "open marker"},
                               "<small>○□◇</small> not settled");
    else if (fixed && any)
        spn_drawing_add_note(drawing, "open marker", "open markers: not settled");
}

static void add_subsets(SpnDrawing *drawing)
{
    SpnDirection directions[2];
    for (const SpnSubset *subset = spn_subsets; subset < spn_subsets + SPN_SUBSET_COUNT; subset++) {
        for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++)
            if (spn_runs_show_subset(drawing, shown, subset) &&
                expected_directions(drawing, shown, directions) > 0)
                spn_drawing_add_legend(drawing, subset->pen, subset->words);
    }
}

static void add_previous(SpnDrawing *drawing)
{
    const SpnSolvedCurve *previous = drawing->previous;
    if (!previous || spn_results_front(previous->results) == 0)
        return;
    SpnLeg legs[2];
    const int last = spn_legs(&previous->experiment, G_MAXINT, legs) - 1;
    if (!spn_drawing_shows_direction(drawing, legs[0].direction) &&
        !spn_drawing_shows_direction(drawing, legs[last].direction))
        return;
    const SpnExperiment pair[] = {previous->experiment,
                                  spn_session_current(drawing->context->session)->experiment};
    const SpnMachine *then = &pair[0].machine, *now = &pair[1].machine;
    g_auto(GStrv) contrasts = spn_names_contrast(pair, 2);
    g_autofree char *name = then->architecture == now->architecture && then->weights == now->weights
                                ? g_strdup(contrasts[0])
                                : spn_names_describe(pair, false, false);
    if (drawing->context->previous_is_preview)
        spn_drawing_add_note(drawing, "preview run", "grey points are a quick preview");
    else
        spn_drawing_add_note(drawing, "previous result", "grey points are from before%s%s",
                             *name ? ": " : "", name);
}

void spn_runs_add_keys(SpnDrawing *drawing)
{
    bool simulated = false;
    SpnDirection directions[2];
    for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++)
        simulated |= expected_directions(drawing, shown, directions) > 0;
    add_direction_keys(drawing);
    add_verdicts(drawing);
    if (notes_placed_runs(drawing))
        add_placed_runs(drawing);
    const SpnDoubt unsolved = spn_drawing_unsolved(drawing);
    if (simulated && unsolved.count > 0)
        spn_drawing_add_note(drawing, "unsolved", "%d of %d trainings did not\nfit every example%s",
                             unsolved.count, unsolved.total,
                             spn_drawing_shows(drawing, SPN_LAYER_SOLVED) ? ", and are left out"
                                                                          : "");
    if (simulated)
        add_thermalisation(drawing);
    if (simulated && spn_drawing_shows(drawing, SPN_LAYER_FIRST))
        spn_drawing_add_note(drawing, "first run", "only the first run is drawn");
    add_subsets(drawing);
    for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++) {
        const SpnCorrection *lacking = shown->curve->outdated;
        if (lacking)
            spn_drawing_add_note(drawing, "correction", "%s%sfrom before the correction of %s",
                                 drawing->count > 1 ? shown->name : "",
                                 drawing->count > 1 ? ": " : "", lacking->subject);
    }
    if (drawing->elsewhere > 0)
        spn_drawing_add_note(drawing, "kept curve",
                             "curves that vary something\nelse are not shown");
    add_previous(drawing);
}
