/* The distribution of R over the runs: bars at one alpha, or a ridge for each of several. */
#include "ui/views/drawing.h"
#include "ui/views/marks/run_marks.h"
#include "ui/views/text/words.h"

#include <math.h>

enum { MAX_RIDGES = 7 };

enum { MANY_SAMPLES = 60, MOST_BINS = 41 };

typedef struct {
    SpnQuantity quantity; /* signed for the parity machine, to show the teacher's mirror image */
    int bins;
    double edges[MOST_BINS + 1], counts[MOST_BINS];
    double total, peak;
    double lowest; /* the lower edge of the first bin that holds anything */
} Histogram;

static void add_sample(Histogram *histogram, const SpnMeasurement *measurement)
{
    const double value = measurement ? measurement->values[histogram->quantity] : NAN;
    if (!isfinite(value))
        return;
    const long bin = lround((CLAMP(value, -1, 1) + 1) * (histogram->bins - 1) / 2);
    histogram->peak = fmax(histogram->peak, ++histogram->counts[bin]);
    histogram->lowest = fmin(histogram->lowest, histogram->edges[bin]);
    histogram->total++;
}

/* The parity machine's two mirror images of the teacher show only in the signed overlap. */
static bool is_signed(const SpnSolvedCurve *curve)
{
    return curve->experiment.machine.architecture == SPN_PARITY;
}

/* Counts the steps from `first` to `last`, in bins that suit so many samples. They are centred on
 * R = 0 and R = 1, where runs gather. */
static Histogram count_students(const SpnDrawing *drawing, const SpnResults *results, int first,
                                int last, int samples)
{
    const int per_unit = samples >= MANY_SAMPLES ? 20 : 10;
    Histogram histogram = {is_signed(drawing->focus->curve) ? SPN_SIGNED_OVERLAP : SPN_OVERLAP,
                           2 * per_unit + 1, .lowest = 1};
    for (int edge = 0; edge <= histogram.bins; edge++)
        histogram.edges[edge] = (edge - 0.5) / per_unit - 1;
    for (int step = first; step <= last; step++)
        for (int run = 0; run < spn_results_runs(results); run++)
            add_sample(&histogram, spn_results_get(results, run, step));
    return histogram;
}

static void set_overlap_axis(SpnDrawing *drawing, double lowest)
{
    bool with_sign = is_signed(drawing->focus->curve);
    SpnAxis *axis = &drawing->figure->x;
    axis->log = false;
    spn_drawing_name_axis(drawing, axis, with_sign ? "signed overlap" : "overlap with the teacher",
                          SPN_TEXT_R, "overlap");
    spn_axis_suggest(axis,
                     with_sign || lowest < -0.5 ? -1.08
                     : lowest < -0.16           ? -0.5
                                                : -0.16,
                     1.08);
}

/* 2 if the theory's R appears with both signs. With odd K, flipping pairs of units gives signed
 * means that no state has, and only the positive one is marked. */
static int count_images(const SpnSolvedCurve *curve)
{
    return is_signed(curve) && curve->experiment.machine.hidden_units % 2 == 0 ? 2 : 1;
}

static SpnPen state_pen(const SpnState *state)
{
    SpnPen pen = {.ink = SPN_INK_TEXT,
                  .width = 0.8,
                  .dash = spn_stability_dash(state->stability),
                  .term = spn_state_term(state)};
    return state->valid ? pen : spn_greyed(pen);
}

static const char *state_words(const SpnState *state)
{
    return state->stability == SPN_STABLE ? "theory, stable" : "theory, metastable";
}

static bool is_marked(const SpnDrawing *drawing, const SpnState *state)
{
    return state->stability != SPN_UNSTABLE && spn_drawing_shows(drawing, SPN_LAYER_THEORY);
}

static void name_theory(SpnDrawing *drawing)
{
    const SpnSolution *solution = drawing->focus->curve->solution;
    if (solution && spn_drawing_shows(drawing, SPN_LAYER_THEORY))
        spn_drawing_name_theory(drawing, (SpnPen){.ink = SPN_INK_TEXT, .width = 0.8},
                                spn_solution_info(solution)->title,
                                spn_solution_info(solution)->valid);
}

static void mark_states(SpnDrawing *drawing, double alpha)
{
    const SpnSolvedCurve *curve = drawing->focus->curve;
    SpnState states[SPN_MAX_STATES];
    int count = curve->solution ? spn_solution_read_states(curve->solution, alpha, states) : 0;
    for (const SpnState *state = states; state < states + count; state++) {
        if (!is_marked(drawing, state) || isnan(state->overlap))
            continue;
        const char *name = drawing->context->compact ? NULL : spn_stability_name(state->stability);
        for (int image = 0; image < (state->overlap > 0 ? count_images(curve) : 1); image++)
            spn_figure_add_at(drawing->figure, SPN_MARK_X_RULE, state_pen(state), name,
                              image ? -state->overlap : state->overlap, NAN);
    }
    name_theory(drawing);
}

static void draw_bars(SpnDrawing *drawing, const Histogram *histogram, SpnInk ink,
                      const char *counted)
{
    SpnFigure *figure = drawing->figure;
    SpnMark *bars = spn_figure_add(
        figure, SPN_MARK_BARS, (SpnPen){.ink = ink, .fade = 0.25, .term = "histogram"}, counted);
    for (int bin = 0; bin < histogram->bins; bin++) {
        double low = histogram->edges[bin], high = histogram->edges[bin + 1];
        if (histogram->counts[bin] > 0)
            spn_mark_add_datum(bars,
                               (SpnDatum){(low + high) / 2, histogram->counts[bin], low, high});
    }

    double samples = fmax(histogram->total, 1);
    double top = samples < MANY_SAMPLES ? samples : spn_round_up(histogram->peak);
    set_overlap_axis(drawing, histogram->lowest);
    figure->y.label = g_strdup(counted);
    figure->y.term = "histogram";
    figure->y.integer = true;
    spn_axis_suggest(&figure->y, figure->y.log ? 0.5 : 0, 1.05 * top);
}

/* The hands-on student is one run, so its time points at the present alpha and T are counted. */
static void draw_students(SpnDrawing *drawing, const SpnStudents *students)
{
    const SpnExperiment *experiment = &drawing->focus->curve->experiment;
    const Histogram histogram =
        count_students(drawing, students->results, students->arrival, students->step,
                       students->hands_on ? MANY_SAMPLES : experiment->runs);
    const SpnPen pen = students->hands_on ? spn_drawing_student_pen()
                                          : spn_drawing_run_pen(drawing, drawing->focus,
                                                                students->place.direction);
    draw_bars(drawing, &histogram, pen.ink, students->hands_on ? "time points" : "runs");
    mark_states(drawing, students->place.x);
    g_autofree char *words = students->hands_on
                                 ? g_strconcat("the student at " SPN_TEXT_ALPHA " = ",
                                               spn_rounded(students->place.x, 3).text, NULL)
                                 : spn_step_words(experiment, students->step);
    (students->hands_on ? spn_drawing_set_title : spn_drawing_set_place)(drawing, words);
}

static void draw_ridge(SpnDrawing *drawing, const Histogram *histogram, SpnStep place,
                       double height)
{
    SpnInk ink = spn_drawing_run_pen(drawing, drawing->focus, place.direction).ink;
    SpnMark *area = spn_figure_add(drawing->figure, SPN_MARK_AREA,
                                   (SpnPen){.ink = ink, .fade = 0.55, .term = "histogram"}, NULL);
    SpnMark *outline = spn_drawing_add_series(
        drawing, (SpnPen){.ink = ink, .width = 0.6, .term = "histogram"}, NULL);
    double scale = height / fmax(histogram->peak, 1);
    spn_mark_add_point(outline, histogram->edges[0], place.x);
    for (int bin = 0; bin < histogram->bins; bin++) {
        double top = place.x + scale * histogram->counts[bin];
        spn_mark_add_point(outline, histogram->edges[bin], top);
        spn_mark_add_point(outline, histogram->edges[bin + 1], top);
    }
    spn_mark_add_point(outline, histogram->edges[histogram->bins], place.x);
    g_array_append_vals(area->data, outline->data->data, outline->data->len);
}

/* The theory's R(alpha), on its side like the ridges. */
static void draw_branches(SpnDrawing *drawing)
{
    const SpnSolvedCurve *curve = drawing->focus->curve;
    const SpnSolutionInfo *info = curve->solution ? spn_solution_info(curve->solution) : NULL;
    name_theory(drawing);
    for (int i = 0; info && i < info->segment_count; i++) {
        const SpnSegment *segment = &info->segments[i];
        const SpnState *first = segment->states;
        if (!is_marked(drawing, first) || first->x > drawing->figure->y.max)
            continue;
        for (int image = 0; image < count_images(curve); image++) {
            SpnMark *line = spn_drawing_add_series(drawing, state_pen(first), state_words(first));
            for (const SpnState *state = first; state < first + segment->count; state++)
                spn_mark_add_point(line, image ? -state->overlap : state->overlap, state->x);
        }
        if (first->stability == SPN_METASTABLE)
            spn_drawing_add_legend(drawing, state_pen(first), "metastable");
    }
}

/* Each ridge stands on its alpha and is scaled to its own peak. */
static void draw_ridges(SpnDrawing *drawing)
{
    const SpnShown *shown = drawing->focus;
    const SpnExperiment *experiment = &shown->curve->experiment;
    SpnLeg legs[2];
    int count = spn_legs(experiment, spn_shown_finished_steps(shown), legs);
    SpnLeg leg = legs[count == 2 && !spn_drawing_shows(drawing, SPN_LAYER_UP) ? 1 : 0];
    const SpnRange *range = spn_schedule_range(experiment);
    int gaps = range->points - 1;
    int stride = (gaps + MAX_RIDGES - 2) / (MAX_RIDGES - 1), ridges = gaps / stride + 1;
    double spacing = (range->to - range->from) * stride / gaps;

    double lowest = 0;
    for (int ridge = 0, previous = -1; ridge < ridges; ridge++) {
        int step = spn_schedule_nearest(experiment, spn_schedule_length(experiment), leg.direction,
                                        range->from + ridge * spacing);
        if (step == previous || step >= leg.end)
            continue;
        const Histogram histogram =
            count_students(drawing, shown->curve->results, step, step, experiment->runs);
        draw_ridge(drawing, &histogram, spn_schedule_step(experiment, step), 0.85 * spacing);
        lowest = fmin(lowest, histogram.lowest);
        previous = step;
    }

    SpnAxis *axis = &drawing->figure->y;
    axis->log = false;
    set_overlap_axis(drawing, lowest);
    spn_drawing_name_axis(drawing, axis, "histogram at each", spn_schedule_axis(experiment)->symbol,
                          "histogram");
    spn_axis_suggest(axis, range->from - 0.1 * spacing, range->from + ridges * spacing);
    draw_branches(drawing);
    spn_drawing_set_place(drawing,
                          count == 2 ? spn_direction_words(experiment, leg.direction) : "");
}

void spn_draw_histogram(SpnDrawing *drawing)
{
    const SpnRange *range = spn_schedule_range(&drawing->focus->curve->experiment);
    const int step = spn_drawing_step_or_top(drawing);
    SpnStudents students;
    if (step >= 0 && isnan(spn_drawing_x(drawing)) && range->points > 1 && range->from < range->to)
        draw_ridges(drawing);
    else if (spn_drawing_find_students(drawing, step, false, &students))
        draw_students(drawing, &students);
}
