/* The free energy against R at one x, with the students in it. */
#include "core/analysis/states.h"
#include "core/analysis/verdict.h"
#include "ui/views/drawing.h"
#include "ui/views/marks/landscape_marks.h"
#include "ui/views/marks/run_marks.h"
#include "ui/views/text/words.h"

#include <math.h>

enum { MAX_DOTS = 60 };

typedef struct {
    double x;
    const SpnLandscapePoint *points;
    int count;
    bool mirrored; /* parity with even K: R and -R are the same machine */
    double zero;   /* the beta f that is drawn at height 0 */
    SpnState minima[SPN_MAX_STATES];
    int runs[SPN_MAX_STATES]; /* that have settled in each well */
    int minimum_count;
    int verdicts[SPN_VERDICT_COUNT]; /* only the settled runs are in a well */
} Landscape;

/* beta f(R) = offset(R) + x slope(R), counted from `zero`. */
static double point_height(const Landscape *landscape, const SpnLandscapePoint *point)
{
    return point->offset + landscape->x * point->slope - landscape->zero;
}

static double height_at(const Landscape *landscape, double overlap)
{
    const SpnLandscapePoint *right = landscape->points + 1;
    while (right < landscape->points + landscape->count - 1 && right->overlap <= overlap)
        right++;
    const SpnLandscapePoint *left = right - 1;
    double width = right->overlap - left->overlap;
    double share = width > 0 ? CLAMP((overlap - left->overlap) / width, 0, 1) : 1;
    return (1 - share) * point_height(landscape, left) + share * point_height(landscape, right);
}

static void find_minima(Landscape *landscape, const SpnSolution *solution)
{
    SpnState *minima = landscape->minima;
    for (int i = 0, count = spn_read_minima(solution, landscape->x, minima); i < count; i++)
        if (minima[i].branch != SPN_BRANCH_MEMORISING && minima[i].branch != SPN_BRANCH_GLASS &&
            isfinite(minima[i].overlap))
            minima[landscape->minimum_count++] = minima[i];
}

/* The beta f that heights count from: the teacher's for binary weights. Spherical ones cannot reach
 * the teacher, so there it is that of the poorest state. */
static double zero_at(const SpnSolution *solution, double x)
{
    SpnState states[SPN_MAX_STATES];
    const int count = spn_solution_read_states(solution, x, states);
    if (count == 0)
        return 0;
    return states[states[count - 1].branch == SPN_BRANCH_PERFECT ? count - 1 : 0].free_energy;
}

/* Widens the extent to the states at x and, once the teacher is the only one, the slope down to it.
 */
static void include_heights(SpnExtent *extent, const SpnSolution *solution, double x)
{
    SpnState states[SPN_MAX_STATES];
    const int count = spn_solution_read_states(solution, x, states);
    const double zero = zero_at(solution, x);
    for (int i = 0; i < count; i++)
        if (states[i].branch != SPN_BRANCH_GLASS) /* which is not on the landscape */
            spn_extent_include(extent, states[i].free_energy - zero);
    if (count > 0 && (states->branch == SPN_BRANCH_PERFECT || states->branch == SPN_BRANCH_GLASS)) {
        g_autoptr(GArray) points = spn_solution_landscape(solution, x);
        const Landscape slope = {.x = x,
                                 .zero = zero,
                                 .points = (const SpnLandscapePoint *)points->data,
                                 .count = (int)points->len};
        if (slope.count >= 2)
            spn_extent_include(extent, height_at(&slope, 0.5));
    }
}

/* A small panel is too low for one scale. It shows the wells and the barrier between them or, if
 * there is none, the slope into the well. Its limits move in coarse steps. */
static void fit_height_axis(SpnDrawing *drawing, const Landscape *landscape)
{
    SpnExtent extent = {INFINITY, -INFINITY, INFINITY};
    const double first = landscape->minima[0].overlap,
                 last = landscape->minima[landscape->minimum_count - 1].overlap;
    const bool one_well = landscape->minimum_count == 1;
    const double from = one_well ? 0 : fmin(first, last),
                 to = one_well ? fmax(first, 0.5) : fmax(first, last);
    for (int i = 0; i < landscape->minimum_count; i++)
        spn_extent_include(&extent, height_at(landscape, landscape->minima[i].overlap));
    for (int i = 0; i < landscape->count; i++)
        if (landscape->points[i].overlap >= from && landscape->points[i].overlap <= to)
            spn_extent_include(&extent, point_height(landscape, &landscape->points[i]));
    const double span = fmax(extent.high - extent.low, 1e-3), step = spn_round_up(span / 8);
    /* There is room for the names under the wells. */
    spn_axis_suggest(&drawing->figure->y, step * floor((extent.low - 0.22 * span) / step),
                     step * ceil((extent.high + 0.15 * span) / step));
}

/* One linear scale for the whole sweep, so that the wells are seen to move. Only far past the
 * transitions, where it would flatten all that came before, does it grow with alpha. */
static void set_height_axis(SpnDrawing *drawing, const Landscape *landscape)
{
    const double x = landscape->x;
    const SpnSolvedCurve *curve = drawing->focus->curve;
    const SpnRange *range = spn_schedule_range(&curve->experiment);
    SpnAxis *axis = &drawing->figure->y;
    axis->log = false;
    spn_drawing_name_axis(drawing, axis, "free energy", "<i>β</i>Δ<i>f</i>", "βΔf");
    if (drawing->context->compact && landscape->minimum_count > 0 &&
        !spn_measured_landscape_is_due(drawing)) {
        fit_height_axis(drawing, landscape);
        return;
    }
    SpnExtent extent = {0, 0, INFINITY};
    if (curve->solution) {
        const double critical = spn_solution_info(curve->solution)->transitions[SPN_ALPHA_C];
        const double last = fmax(x, fmin(3 * critical, range->to)), first = fmin(x, range->from);
        for (int probe = 0; probe <= 8; probe++)
            include_heights(&extent, curve->solution, first + (last - first) * probe / 8);
    } else {
        spn_measured_landscape_include(drawing, &extent);
    }
    /* At a single place there is nothing to move, and the barrier can fill the frame. */
    const double high = range->points == 1 && x == range->to
                            ? extent.high + fmax(extent.high - extent.low, 0.03)
                            : fmax(extent.high, extent.low < 0 ? 0.1 : 1),
                 span = high - extent.low;
    /* There is room for the names under the wells. */
    spn_axis_suggest(axis, extent.low - 0.16 * span, high + 0.06 * span);
}

static void set_overlap_axis(SpnDrawing *drawing, const Landscape *landscape)
{
    SpnAxis *axis = &drawing->figure->x;
    axis->log = false;
    spn_drawing_name_axis(drawing, axis, "overlap with the teacher", SPN_TEXT_R, "overlap");
    spn_axis_suggest(axis, landscape->mirrored ? -1 : 0, 1);
}

static void shade_ground(SpnFigure *figure, const SpnMark *free_energy)
{
    const SpnAxis *y = &figure->y;
    SpnMark *ground = spn_figure_add(
        figure, SPN_MARK_AREA,
        (SpnPen){.ink = SPN_INK_MUTED, .fade = 0.89, .term = "ground of the landscape"}, NULL);
    ground->background = true;
    spn_mark_add_point(ground, spn_mark_datum(free_energy, 0).x, y->min);
    for (guint i = 0; i < free_energy->data->len; i++) {
        SpnDatum point = spn_mark_datum(free_energy, i);
        spn_mark_add_point(ground, point.x, CLAMP(point.y, y->min, y->max));
    }
    spn_mark_add_point(ground, spn_mark_datum(free_energy, free_energy->data->len - 1).x, y->min);
}

/* The upper half of the hump between two minima answers to the name of barrier. Its line is hidden
 * in the curve's. */
static void name_hump(SpnFigure *figure, const SpnMark *free_energy, double from, double to,
                      double floor)
{
    double crest = floor;
    for (guint i = 0; i < free_energy->data->len; i++) {
        const SpnDatum point = spn_mark_datum(free_energy, i);
        if ((point.x - from) * (point.x - to) < 0)
            crest = MAX(crest, point.y);
    }
    SpnPen pen = spn_with_term(free_energy->pen, "barrier");
    pen.width /= 4;
    SpnMark *hump = spn_figure_add(figure, SPN_MARK_SERIES, pen, NULL);
    for (guint i = 0; i < free_energy->data->len; i++) {
        const SpnDatum point = spn_mark_datum(free_energy, i);
        if ((point.x - from) * (point.x - to) < 0 && point.y > (floor + crest) / 2)
            spn_mark_add_datum(hump, point);
    }
}

/* The teacher's minimum is a single point on the edge of the frame, so a dot marks it. */
static void mark_minima(SpnFigure *figure, const Landscape *landscape, const SpnMark *free_energy,
                        int sign)
{
    const SpnPen dot = {
        .ink = SPN_INK_TEXT, .marker = SPN_MARKER_CIRCLE, .marker_scale = 0.7, .term = "perfect"};
    for (const SpnState *well = landscape->minima;
         well < landscape->minima + landscape->minimum_count; well++) {
        const double height = height_at(landscape, well->overlap);
        if (well > landscape->minima)
            name_hump(figure, free_energy, sign * well[-1].overlap, sign * well->overlap,
                      fmax(height, height_at(landscape, well[-1].overlap)));
        if (well->branch == SPN_BRANCH_PERFECT)
            spn_figure_add_at(figure, SPN_MARK_SERIES, dot, NULL, sign, height);
    }
}

static void draw_free_energy(SpnDrawing *drawing, const Landscape *landscape)
{
    const SpnSolutionInfo *info = spn_solution_info(drawing->focus->curve->solution);
    SpnPen pen = {.ink = SPN_INK_TEXT, .width = 1.2, .term = "free energy"};
    g_autofree char *title = g_strconcat(
        spn_drawing_shows(drawing, SPN_LAYER_PARTS) ? "free energy, by " : "", info->title, NULL);
    spn_drawing_name_theory(drawing, pen, title, info->valid);
    SpnMark *free_energy =
        spn_drawing_add_series(drawing, info->valid ? pen : spn_greyed(pen), "free energy");
    /* A small panel is redrawn at each move of the cursor, and needs a point only every few pixels.
     */
    const double step = drawing->context->compact ? 0.01 : 0,
                 rise = step * (drawing->figure->y.max - drawing->figure->y.min);
    double last_x = -INFINITY, last_y = 0;
    for (int i = landscape->mirrored ? -landscape->count : 0; i < landscape->count; i++) {
        const SpnLandscapePoint *point = &landscape->points[i < 0 ? -1 - i : i];
        const double x = i < 0 ? -point->overlap : point->overlap,
                     y = point_height(landscape, point);
        if (fabs(x - last_x) < step && fabs(y - last_y) < rise && i + 1 < landscape->count)
            continue;
        spn_mark_add_point(free_energy, x, y);
        last_x = x;
        last_y = y;
    }
    shade_ground(drawing->figure, free_energy);
    for (int sign = landscape->mirrored ? -1 : 1; sign <= 1; sign += 2)
        mark_minima(drawing->figure, landscape, free_energy, sign);
}

/* A student above the top of the axis is drawn there, and not lost. */
static void add_dot(SpnMark *dots, const SpnAxis *axis, const Landscape *landscape,
                    const SpnMeasurement *measurement)
{
    double overlap = fmax(measurement->overlap, 0);
    bool flipped = landscape->mirrored && measurement->signed_overlap < 0;
    if (dots->data->len < MAX_DOTS)
        spn_mark_add_point(
            dots, flipped ? -overlap : overlap,
            fmin(height_at(landscape, overlap), spn_axis_shift(axis, axis->max, -0.03)));
}

/* In the legend or, where there is none, along the top. */
static void add_remark(SpnDrawing *drawing, SpnPen pen, const char *text)
{
    SpnFigure *figure = drawing->figure;
    if (!drawing->context->compact && spn_drawing_has_strip(drawing))
        spn_drawing_add_note(drawing, pen.term, "%s", text);
    else
        spn_drawing_add_legend(drawing, pen, text);
    if (!drawing->context->compact)
        return;
    SpnMark *label = spn_figure_add(figure, SPN_MARK_LABEL,
                                    (SpnPen){.ink = SPN_INK_MUTED, .term = pen.term}, text);
    for (int row = 0; row < 8; row++)
        for (int column = 0; column < 5; column++)
            spn_mark_add_point(label, spn_axis_shift(&figure->x, figure->x.min, 0.3 + 0.1 * column),
                               spn_axis_shift(&figure->y, figure->y.max, -0.12 - 0.11 * row));
}

/* While an escape is played, the runs that have yet to escape are shown in the poorest minimum. */
static SpnMeasurement student_as_played(const SpnDrawing *drawing, const Landscape *landscape,
                                        int run, int step)
{
    SpnMeasurement student = *spn_results_get(drawing->focus->curve->results, run, step);
    for (int i = 0; i < landscape->minimum_count && student.lifetime > drawing->focus->sweeps;
         i++) {
        if (landscape->minima[i].eps_g > student.eps_g) {
            student.eps_g = landscape->minima[i].eps_g;
            student.overlap = landscape->minima[i].overlap;
        }
    }
    return student;
}

/* The runs are those of the nearest step, if it is no further off than the steps are apart. */
static void draw_runs(SpnDrawing *drawing, Landscape *landscape)
{
    const SpnSolvedCurve *curve = drawing->focus->curve;
    const SpnRange *range = spn_schedule_range(&curve->experiment);
    int step = spn_drawing_step(drawing, landscape->x);
    if (step < 0)
        return;
    SpnStep place = spn_schedule_step(&curve->experiment, step);
    double spacing = (range->to - range->from) / MAX(range->points - 1, 1);
    if (fabs(place.x - landscape->x) > fmax(1.01 * spacing, 0.25 * place.x) ||
        !spn_drawing_shows_direction(drawing, place.direction))
        return;

    SpnPen pen = {.ink = spn_drawing_run_pen(drawing, drawing->focus, place.direction).ink,
                  .fade = 0.3,
                  .marker = SPN_MARKER_CIRCLE,
                  .marker_scale = 1.3,
                  .term = "dot in the landscape"};
    g_autofree char *words = spn_step_words(&curve->experiment, step);
    g_autofree char *name = g_strconcat("a run at ", words, NULL);
    SpnMark *dots[SPN_VERDICT_COUNT] = {[SPN_SETTLED] = spn_drawing_add_series(drawing, pen, name)};
    for (SpnVerdict verdict = SPN_SETTLED + 1; verdict < SPN_VERDICT_COUNT; verdict++)
        dots[verdict] = spn_drawing_add_series(drawing, spn_runs_verdict_pen(pen, verdict),
                                               spn_verdict_words(verdict));
    g_autofree SpnJudgement *judgements = g_new(SpnJudgement, spn_results_runs(curve->results));
    spn_judge_runs(curve, step, judgements);
    const int runs =
        spn_drawing_shows(drawing, SPN_LAYER_FIRST) ? 1 : spn_results_runs(curve->results);
    for (int run = 0; run < runs; run++) {
        if (judgements[run].verdict == SPN_VERDICT_COUNT)
            continue;
        const SpnMeasurement student = student_as_played(drawing, landscape, run, step);
        const bool settled = judgements[run].verdict == SPN_SETTLED;
        landscape->verdicts[judgements[run].verdict]++;
        add_dot(dots[judgements[run].verdict], &drawing->figure->y, landscape, &student);
        const int well = spn_nearest_minimum(landscape->minima, landscape->minimum_count,
                                             &curve->experiment.machine, student.eps_g);
        if (settled && well >= 0)
            landscape->runs[well]++;
    }
}

static char *well_name(const SpnDrawing *drawing, const SpnState *well, int count)
{
    const char *name = spn_branch_words(well->branch);
    g_autofree char *runs =
        count == 0 ? g_strdup("") : g_strdup_printf("%d run%s", count, count > 1 ? "s" : "");
    if (drawing->context->compact)
        return spn_join(name, runs);
    /* State evolution calls the minimum that AMP reaches stable, though another may be deeper. */
    const bool inferred =
        spn_solution_info(drawing->focus->curve->solution)->query.learning == SPN_POSTERIOR;
    g_autofree char *details =
        spn_join(inferred ? ""
                 : well->valid || !spn_solution_info(drawing->focus->curve->solution)->valid
                     ? spn_stability_name(well->stability)
                     : "not valid",
                 runs);
    return g_strdup_printf("%s\n<small>%s</small>", name, details);
}

/* Under the well if there is room, else over it, and as near as can be. It moves towards the
 * middle, but never so far that it could name the crest between a well and its mirror image. */
static void name_well(SpnDrawing *drawing, const Landscape *landscape, int index)
{
    enum { SHIFTS = 12 };
    const SpnState *well = &landscape->minima[index];
    const double height = height_at(landscape, well->overlap);
    static const double rises[] = {-0.11, -0.15, 0.14, -0.22, 0.22, -0.3};
    const SpnAxis *x = &drawing->figure->x, *y = &drawing->figure->y;
    g_autofree char *name = well_name(drawing, well, landscape->runs[index]);
    SpnMark *label =
        spn_figure_add(drawing->figure, SPN_MARK_LABEL,
                       (SpnPen){.ink = SPN_INK_TEXT, .term = spn_branch_term(well->branch)}, name);
    const double start = CLAMP(well->overlap, x->min, x->max);
    const double inwards = copysign(x->max - x->min, (x->min + x->max) / 2 - well->overlap);
    const double reach = inwards < 0 ? 0.4 * fabs(start) : INFINITY;
    for (int distance = 0; distance < SHIFTS + (int)G_N_ELEMENTS(rises); distance++) {
        for (int i = 0; i <= distance && i < (int)G_N_ELEMENTS(rises); i++) {
            const double shift = 0.025 * (distance - i) * inwards;
            if (distance - i <= SHIFTS && fabs(shift) <= reach)
                spn_mark_add_point(label, start + shift,
                                   spn_axis_shift(y, fmin(height, y->max), rises[i]));
        }
    }
}

static void draw(SpnDrawing *drawing, Landscape *landscape)
{
    set_overlap_axis(drawing, landscape);
    set_height_axis(drawing, landscape);
    if (spn_drawing_shows(drawing, SPN_LAYER_PARTS))
        spn_landscape_draw_parts(drawing, landscape->points, landscape->count, landscape->x,
                                 landscape->zero, landscape->mirrored);
    draw_free_energy(drawing, landscape);
    if (drawing->context->for_audience && !drawing->context->compact &&
        !spn_measured_landscape_is_due(drawing))
        spn_landscape_mark_barrier(drawing, landscape->x, landscape->zero);

    const SpnTrailPoint *student = spn_view_student(drawing->context);
    const SpnExperiment *experiment = &drawing->focus->curve->experiment;
    g_autofree char *aloof =
        g_strconcat(experiment->learner->choice.label, " does not\nsettle in these wells", NULL);
    if (!spn_learner_reaches_minima(experiment->learner) && (student || experiment->runs > 0))
        add_remark(drawing, (SpnPen){.term = "learner"}, aloof);
    else if (student)
        add_dot(spn_drawing_add_series(drawing, spn_drawing_student_pen(), "the student"),
                &drawing->figure->y, landscape, &student->measurement);
    else if (spn_measured_landscape_is_due(drawing))
        spn_measured_landscape_draw(drawing, landscape->mirrored);
    else
        draw_runs(drawing, landscape);
    for (SpnVerdict verdict = SPN_SETTLED + 1; verdict < SPN_VERDICT_COUNT; verdict++) {
        g_autofree char *count =
            g_strdup_printf("%d %s", landscape->verdicts[verdict], spn_verdict_words(verdict));
        if (landscape->verdicts[verdict] > 0)
            add_remark(drawing, spn_runs_verdict_pen((SpnPen){.ink = SPN_INK_MUTED}, verdict),
                       count);
    }
    /* Among three curves, a name under one of them would seem to belong to another. */
    for (int i = 0; i < landscape->minimum_count && !spn_drawing_shows(drawing, SPN_LAYER_PARTS);
         i++)
        name_well(drawing, landscape, i);

    spn_drawing_set_place(drawing, spn_place_words(experiment, landscape->x).text);
}

/* Below the Nishimori temperature the curve is a lower bound, which can sink under every state. */
static bool sinks_below_states(const Landscape *landscape, const SpnSolvedCurve *curve)
{
    const double temperature = spn_schedule_condition(&curve->experiment, landscape->x).temperature;
    SpnState states[SPN_MAX_STATES];
    double lowest = INFINITY;
    for (int i = spn_solution_read_states(curve->solution, landscape->x, states); i-- > 0;)
        lowest = fmin(lowest, states[i].free_energy - landscape->zero);
    bool sinks = false;
    for (int i = 0; i < landscape->count; i++)
        sinks |= point_height(landscape, &landscape->points[i]) < lowest - 0.01;
    return sinks && temperature < spn_nishimori_temperature(curve->experiment.noise);
}

static void draw_without_theory(SpnDrawing *drawing, const Landscape *landscape)
{
    const SpnSolvedCurve *curve = drawing->focus->curve;
    if (spn_measured_landscape_is_due(drawing)) {
        set_overlap_axis(drawing, landscape);
        set_height_axis(drawing, landscape);
        spn_measured_landscape_draw(drawing, landscape->mirrored);
        spn_drawing_set_place(drawing, spn_place_words(&curve->experiment, landscape->x).text);
    } else if (!curve->solution) {
        spn_drawing_explain_no_theory(drawing);
    } else {
        spn_drawing_explain(drawing, spn_drawing_shows(drawing, SPN_LAYER_THEORY)
                                         ? "This theory gives a learning curve, but no free energy."
                                         : "The free energy is theory, and that layer is hidden.");
    }
}

void spn_draw_landscape(SpnDrawing *drawing)
{
    const SpnSolvedCurve *curve = drawing->focus->curve;
    const SpnMachine *machine = &curve->experiment.machine;
    const double pointed = spn_drawing_x(drawing);
    Landscape landscape = {
        .x = isnan(pointed) || spn_measured_landscape_is_due(drawing)
                 ? spn_schedule_step(&curve->experiment, spn_drawing_chosen_step(drawing)).x
                 : CLAMP(pointed, 0, SPN_MAX_ALPHA),
        .mirrored = machine->architecture == SPN_PARITY && machine->hidden_units % 2 == 0,
    };
    g_autoptr(GArray) points = NULL;
    if (curve->solution && spn_drawing_shows(drawing, SPN_LAYER_THEORY)) {
        points = spn_solution_landscape(curve->solution, landscape.x);
        landscape.points = (const SpnLandscapePoint *)points->data;
        landscape.count = (int)points->len;
        landscape.zero = zero_at(curve->solution, landscape.x);
        find_minima(&landscape, curve->solution);
    }
    const bool solved = landscape.count >= 2 && landscape.minimum_count > 0;
    if (solved && !sinks_below_states(&landscape, curve))
        draw(drawing, &landscape);
    else if (solved && !spn_measured_landscape_is_due(drawing))
        spn_drawing_explain(drawing,
                            "This far below the temperature that suits the noise, the theory "
                            "gives the states, but not the free energy between them.");
    else
        draw_without_theory(drawing, &landscape);
}
