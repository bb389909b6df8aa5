/* The free energy against R at one alpha, with the students in it. */
#include "ui/views/drawing.h"
#include "ui/views/words.h"

#include <math.h>

enum { MAX_DOTS = 60 };

typedef struct {
    double alpha;
    GArray *points; /* SpnLandscapePoint */
    SpnState states[SPN_MAX_STATES];
    int state_count;
    bool mirrored; /* parity with even K: R and -R are the same machine */
    double zero;   /* the beta f that is drawn at height 0 */
} Landscape;

static double point_height(const Landscape *landscape, const SpnLandscapePoint *point)
{
    return point->offset + landscape->alpha * point->slope - landscape->zero;
}

static double height_at(const Landscape *landscape, double overlap)
{
    const SpnLandscapePoint *points = &g_array_index(landscape->points, SpnLandscapePoint, 0);
    guint upper = 1;
    while (upper < landscape->points->len - 1 && points[upper].overlap < overlap)
        upper++;
    const SpnLandscapePoint *right = &points[upper], *left = right - 1;
    double width = right->overlap - left->overlap;
    double share = width > 0 ? CLAMP((overlap - left->overlap) / width, 0, 1) : 1;
    return (1 - share) * point_height(landscape, left) + share * point_height(landscape, right);
}

static bool is_well(const SpnState *state)
{
    return state->stability != SPN_UNSTABLE && state->branch != SPN_BRANCH_MEMORISING &&
           isfinite(state->overlap);
}

/* With no alpha given: between the transitions, where there is most to see. */
static double choose_alpha(const SpnCurve *curve)
{
    const double *transitions = spn_solution_info(curve->solution)->transitions;
    const SpnAlphaRange *range = &curve->experiment.alpha;
    double alpha = (transitions[SPN_ALPHA_C] + transitions[SPN_ALPHA_S]) / 2;
    if (isnan(alpha))
        alpha = transitions[SPN_ALPHA_C];
    if (isnan(alpha))
        alpha = (range->from + range->to) / 2;
    alpha = CLAMP(alpha, range->from, range->to);
    if (curve->experiment.runs == 0)
        return alpha;
    int step = spn_schedule_nearest(&curve->experiment, spn_schedule_length(&curve->experiment),
                                    SPN_UP, alpha);
    return spn_schedule_step(&curve->experiment, step).alpha;
}

static void set_axes(SpnDrawing *drawing, Landscape *landscape)
{
    double first = INFINITY, last = -INFINITY, lowest = INFINITY, shallowest = -INFINITY;
    for (const SpnState *state = landscape->states;
         state < landscape->states + landscape->state_count; state++) {
        if (!is_well(state))
            continue;
        first = fmin(first, state->overlap);
        last = fmax(last, state->overlap);
        lowest = fmin(lowest, height_at(landscape, state->overlap));
        shallowest = fmax(shallowest, height_at(landscape, state->overlap));
    }
    double crest = -INFINITY;
    for (guint i = 0; i < landscape->points->len; i++) {
        const SpnLandscapePoint *point = &g_array_index(landscape->points, SpnLandscapePoint, i);
        lowest = fmin(lowest, point_height(landscape, point));
        if (point->overlap >= first && point->overlap <= last)
            crest = fmax(crest, point_height(landscape, point));
    }
    double top = fmax(crest, height_at(landscape, 0));
    double range = fmax(top - lowest, 0.02);

    SpnFigure *figure = drawing->figure;
    figure->x.log = figure->y.log = false;
    spn_drawing_name_axis(drawing, &figure->x, "overlap with the teacher", SPN_TEXT_R);
    spn_drawing_name_axis(drawing, &figure->y, "free energy", "<i>βf</i>");
    spn_axis_suggest(&figure->x, landscape->mirrored ? -1.08 : -0.04,
                     landscape->mirrored ? 1.08 : 1.04);
    spn_axis_suggest(&figure->y, lowest - 0.25 * range, lowest + 1.3 * range);
}

static void draw_profile(SpnDrawing *drawing, const Landscape *landscape)
{
    SpnPen pen = {.ink = SPN_INK_TEXT, .width = 1.3};
    SpnMark *line = spn_figure_add(drawing->figure, SPN_MARK_SERIES, pen, "free energy");
    int count = (int)landscape->points->len;
    for (int i = landscape->mirrored ? -count : 0; i < count; i++) {
        const SpnLandscapePoint *point =
            &g_array_index(landscape->points, SpnLandscapePoint, i < 0 ? -1 - i : i);
        spn_mark_add_point(line, i < 0 ? -point->overlap : point->overlap,
                           point_height(landscape, point));
    }
}

static void add_dot(SpnMark *dots, const Landscape *landscape, const SpnMeasurement *measurement)
{
    double overlap = fmax(measurement->overlap, 0);
    spn_mark_add_point(dots,
                       landscape->mirrored && measurement->signed_overlap < 0 ? -overlap : overlap,
                       height_at(landscape, overlap));
}

static void draw_students(SpnDrawing *drawing, const Landscape *landscape)
{
    const SpnTrailPoint *student = spn_drawing_student(drawing);
    if (student) {
        add_dot(spn_figure_add(drawing->figure, SPN_MARK_SERIES, spn_drawing_student_pen(),
                               "the student"),
                landscape, &student->measurement);
        return;
    }
    const SpnCurve *curve = drawing->focus->curve;
    int step = spn_drawing_step(drawing, drawing->focus, landscape->alpha);
    if (step < 0)
        return;
    SpnDirection direction = spn_schedule_step(&curve->experiment, step).direction;
    SpnPen pen = {.ink = spn_drawing_run_pen(drawing, drawing->focus, direction).ink,
                  .fade = 0.3,
                  .marker = SPN_MARKER_CIRCLE,
                  .marker_scale = 1.2};
    SpnMark *dots = spn_figure_add(drawing->figure, SPN_MARK_SERIES, pen, "a run");
    for (int run = 0; run < spn_results_runs(curve->results) && dots->data->len < MAX_DOTS; run++) {
        const SpnMeasurement *measurement = spn_results_get(curve->results, run, step);
        if (measurement)
            add_dot(dots, landscape, measurement);
    }
}

void spn_draw_landscape(SpnDrawing *drawing)
{
    const SpnCurve *curve = drawing->focus->curve;
    if (!curve->solution) {
        spn_drawing_explain_no_theory(drawing);
        return;
    }
    const SpnMachine *machine = &curve->experiment.machine;
    double alpha = spn_drawing_alpha(drawing);
    alpha = isnan(alpha) ? choose_alpha(curve) : CLAMP(alpha, 0, SPN_MAX_ALPHA);
    g_autoptr(GArray) points = spn_solution_landscape(curve->solution, alpha);
    if (points->len < 2) {
        spn_drawing_explain(drawing, "This theory gives a learning curve, but no free energy.");
        return;
    }
    Landscape landscape = {.alpha = alpha,
                           .points = points,
                           .mirrored = machine->architecture == SPN_PARITY &&
                                       machine->hidden_units % 2 == 0};
    landscape.state_count = spn_solution_read_states(curve->solution, alpha, landscape.states);
    set_axes(drawing, &landscape);
    draw_profile(drawing, &landscape);
    draw_students(drawing, &landscape);
}
