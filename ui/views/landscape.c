/* The free energy against R at one alpha, with the students in it. */
#include "ui/views/drawing.h"
#include "ui/views/words.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_DOTS = 60 };

typedef struct {
    SpnState state;
    double height;
    double from, to; /* the R that are nearer to its floor than to a crest */
    int runs;
} Well;

typedef struct {
    double alpha;
    const SpnLandscapePoint *points;
    int count;
    bool mirrored;              /* parity with even K: R and -R are the same machine */
    double zero;                /* the beta f that is drawn at height 0 */
    Well wells[SPN_MAX_STATES]; /* by rising R */
    int well_count;
} Landscape;

static double point_height(const Landscape *landscape, const SpnLandscapePoint *point)
{
    return point->offset + landscape->alpha * point->slope - landscape->zero;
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

static int compare_wells(const void *a, const void *b)
{
    double difference = ((const Well *)a)->state.overlap - ((const Well *)b)->state.overlap;
    return (difference > 0) - (difference < 0);
}

static Well well_about(const SpnState *floor, const SpnState *states, int count)
{
    Well well = {.state = *floor, .from = -INFINITY, .to = INFINITY};
    for (const SpnState *other = states; other < states + count; other++) {
        double halfway = (floor->overlap + other->overlap) / 2;
        if (other->overlap < floor->overlap)
            well.from = fmax(well.from, halfway);
        else if (other->overlap > floor->overlap)
            well.to = fmin(well.to, halfway);
    }
    return well;
}

static void find_wells(Landscape *landscape, const SpnSolution *solution)
{
    SpnState states[SPN_MAX_STATES];
    int count = spn_solution_read_states(solution, landscape->alpha, states);
    for (const SpnState *state = states; state < states + count; state++)
        if (state->stability != SPN_UNSTABLE && state->branch != SPN_BRANCH_MEMORISING &&
            isfinite(state->overlap))
            landscape->wells[landscape->well_count++] = well_about(state, states, count);
    qsort(landscape->wells, landscape->well_count, sizeof(Well), compare_wells);
}

/* Heights count from the highest crest between the wells, or from the floor of a lone well. */
static void measure_wells(Landscape *landscape)
{
    double first = landscape->wells[0].state.overlap;
    double last = landscape->wells[landscape->well_count - 1].state.overlap;
    double crest = fmax(height_at(landscape, first), height_at(landscape, last));
    for (int i = 0; i < landscape->count; i++)
        if (landscape->points[i].overlap > first && landscape->points[i].overlap < last)
            crest = fmax(crest, point_height(landscape, &landscape->points[i]));
    landscape->zero = crest;
    for (int i = 0; i < landscape->well_count; i++)
        landscape->wells[i].height = height_at(landscape, landscape->wells[i].state.overlap);
}

/* A barrier can be a hundredth of the other well's depth. The axis is then linear over the
 * barrier and logarithmic beyond, and turns linear throughout as the two become alike. */
static void set_height_axis(SpnDrawing *drawing, const Landscape *landscape)
{
    double barrier = INFINITY, depth = 0;
    for (int i = 0; i < landscape->well_count; i++) {
        barrier = fmin(barrier, -landscape->wells[i].height);
        depth = fmax(depth, -landscape->wells[i].height);
    }
    double left_wall = height_at(landscape, 0);
    double right_wall = height_at(landscape, (landscape->wells->state.overlap + 3) / 4);

    SpnAxis *axis = &drawing->figure->y;
    double top = fmax(fmax(left_wall, right_wall), 1e-3);
    if (landscape->well_count > 1) {
        depth = fmax(depth, 1e-6);
        barrier = fmax(barrier, depth / 500);
        top = CLAMP(left_wall, 0, depth);
        if (barrier < 0.3 * depth)
            axis->knee = 0.5 * barrier / (1 - barrier / (0.3 * depth));
    }
    SpnAxis tight = {.min = -depth, .max = top, .knee = axis->knee};
    double room = drawing->context->compact ? 0.3 : 0.24; /* for the names under the wells */
    axis->log = false;
    if (isfinite(drawing->context->cursor.alpha)) /* the frame stays put as the cursor moves */
        axis->widest_tick = "−0.001";
    spn_axis_suggest(axis, spn_axis_shift(&tight, -depth, -room),
                     spn_axis_shift(&tight, top, 0.12));
    spn_drawing_name_axis(drawing, axis, "free energy", "<i>β</i>Δ<i>f</i>");
}

static void set_overlap_axis(SpnDrawing *drawing, const Landscape *landscape)
{
    SpnAxis *axis = &drawing->figure->x;
    axis->log = false;
    spn_drawing_name_axis(drawing, axis, "overlap with the teacher", SPN_TEXT_R);
    spn_axis_suggest(axis, landscape->mirrored ? -1.14 : -0.05, landscape->mirrored ? 1.14 : 1.1);
}

/* R ends at 1 and, but for the tree, at the profile's first point. Walls there make a minimum at
 * an end look like the well that it is. */
static void shade_ground(SpnFigure *figure, const SpnMark *profile, bool left_wall)
{
    const SpnAxis *x = &figure->x, *y = &figure->y;
    SpnMark *ground =
        spn_figure_add(figure, SPN_MARK_AREA, (SpnPen){.ink = SPN_INK_MUTED, .fade = 0.85}, NULL);
    ground->background = true;
    SpnDatum first = spn_mark_datum(profile, 0);
    SpnDatum last = spn_mark_datum(profile, profile->data->len - 1);
    double edge = left_wall ? y->max : CLAMP(first.y, y->min, y->max);
    spn_mark_add_point(ground, fmin(x->min, first.x), y->min);
    spn_mark_add_point(ground, fmin(x->min, first.x), edge);
    spn_mark_add_point(ground, first.x, edge);
    for (guint i = 0; i < profile->data->len; i++) {
        SpnDatum point = spn_mark_datum(profile, i);
        spn_mark_add_point(ground, point.x, CLAMP(point.y, y->min, y->max));
    }
    spn_mark_add_point(ground, last.x, y->max);
    spn_mark_add_point(ground, fmax(x->max, last.x), y->max);
    spn_mark_add_point(ground, fmax(x->max, last.x), y->min);
}

static void draw_wall(SpnFigure *figure, SpnDatum foot)
{
    if (!(foot.y < figure->y.max))
        return;
    SpnPen pen = {.ink = SPN_INK_MUTED, .width = 0.7};
    SpnMark *wall = spn_figure_add(figure, SPN_MARK_SERIES, pen, NULL);
    spn_mark_add_point(wall, foot.x, foot.y);
    spn_mark_add_point(wall, foot.x, figure->y.max);
}

static void draw_profile(SpnDrawing *drawing, const Landscape *landscape)
{
    SpnPen pen = {.ink = SPN_INK_TEXT, .width = 1.2};
    SpnMark *profile = spn_figure_add(drawing->figure, SPN_MARK_SERIES, pen, "free energy");
    for (int i = landscape->mirrored ? -landscape->count : 0; i < landscape->count; i++) {
        const SpnLandscapePoint *point = &landscape->points[i < 0 ? -1 - i : i];
        spn_mark_add_point(profile, i < 0 ? -point->overlap : point->overlap,
                           point_height(landscape, point));
    }
    const SpnMachine *machine = &drawing->focus->curve->experiment.machine;
    bool left_wall = machine->architecture != SPN_TREE;
    shade_ground(drawing->figure, profile, left_wall);
    draw_wall(drawing->figure, spn_mark_datum(profile, profile->data->len - 1));
    if (left_wall)
        draw_wall(drawing->figure, spn_mark_datum(profile, 0));
}

static void add_student(SpnMark *dots, Landscape *landscape, const SpnMeasurement *measurement)
{
    double overlap = fmax(measurement->overlap, 0);
    for (Well *well = landscape->wells; well < landscape->wells + landscape->well_count; well++)
        well->runs += overlap >= well->from && overlap < well->to;
    bool flipped = landscape->mirrored && measurement->signed_overlap < 0;
    if (dots->data->len < MAX_DOTS)
        spn_mark_add_point(dots, flipped ? -overlap : overlap, height_at(landscape, overlap));
}

/* The runs are those of the nearest step, if it is no further off than the steps are apart. */
static void draw_runs(SpnDrawing *drawing, Landscape *landscape)
{
    const SpnCurve *curve = drawing->focus->curve;
    const SpnAlphaRange *range = &curve->experiment.alpha;
    int step = spn_drawing_step(drawing, drawing->focus, landscape->alpha);
    if (step < 0)
        return;
    SpnStep place = spn_schedule_step(&curve->experiment, step);
    double spacing = (range->to - range->from) / MAX(range->points - 1, 1);
    if (fabs(place.alpha - landscape->alpha) > fmax(1.01 * spacing, 0.25 * place.alpha) ||
        !spn_drawing_shows_direction(drawing, place.direction))
        return;

    SpnPen pen = {.ink = spn_drawing_run_pen(drawing, drawing->focus, place.direction).ink,
                  .fade = 0.3,
                  .marker = SPN_MARKER_CIRCLE,
                  .marker_scale = 1.3};
    g_autofree char *words = spn_step_words(&curve->experiment, step);
    g_autofree char *name = g_strconcat("a run at ", words, NULL);
    SpnMark *dots = spn_figure_add(drawing->figure, SPN_MARK_SERIES, pen, name);
    for (int run = 0; run < spn_results_runs(curve->results); run++) {
        const SpnMeasurement *measurement = spn_results_get(curve->results, run, step);
        if (measurement)
            add_student(dots, landscape, measurement);
    }
}

static char *well_name(const SpnDrawing *drawing, const Well *well)
{
    const char *name = spn_branch_words(well->state.branch);
    g_autofree char *runs =
        well->runs == 0 || spn_drawing_student(drawing)
            ? g_strdup("")
            : g_strdup_printf("%d run%s", well->runs, well->runs > 1 ? "s" : "");
    if (drawing->context->compact)
        return spn_join(name, runs);
    g_autofree char *details =
        spn_join(well->state.valid ? spn_stability_name(well->state.stability) : "not valid", runs);
    return g_strdup_printf("%s\n<small>%s</small>", name, details);
}

/* Under the well if there is room, else over it; further and further towards the middle, but never
 * so far that it could name the crest between a well and its mirror image. */
static void name_well(SpnDrawing *drawing, const Well *well)
{
    static const double rises[] = {-0.11, -0.15, 0.14, -0.22, 0.22, -0.3, -0.4, -0.5};
    const SpnAxis *x = &drawing->figure->x, *y = &drawing->figure->y;
    g_autofree char *name = well_name(drawing, well);
    SpnMark *label =
        spn_figure_add(drawing->figure, SPN_MARK_LABEL, (SpnPen){.ink = SPN_INK_TEXT}, name);
    double start = CLAMP(well->state.overlap, spn_axis_shift(x, x->min, 0.12),
                         spn_axis_shift(x, x->max, -0.12));
    double inwards = copysign(x->max - x->min, (x->min + x->max) / 2 - well->state.overlap);
    double reach = inwards < 0 ? 0.4 * fabs(start) : INFINITY;
    for (int shift = 0; shift <= 12 && 0.025 * shift * fabs(inwards) <= reach; shift++)
        for (size_t i = 0; i < G_N_ELEMENTS(rises); i++)
            spn_mark_add_point(label, start + 0.025 * shift * inwards,
                               spn_axis_shift(y, well->height, rises[i]));
}

/* With no alpha given: the step between the transitions, where there is most to see. */
static double choose_alpha(const SpnCurve *curve)
{
    const SpnExperiment *experiment = &curve->experiment;
    const double *transitions = spn_solution_info(curve->solution)->transitions;
    double alpha = (transitions[SPN_ALPHA_C] + transitions[SPN_ALPHA_S]) / 2;
    if (isnan(alpha))
        alpha = transitions[SPN_ALPHA_C];
    if (isnan(alpha))
        alpha = (experiment->alpha.from + experiment->alpha.to) / 2;
    int step = spn_schedule_nearest(experiment, spn_schedule_length(experiment), SPN_UP, alpha);
    return spn_schedule_step(experiment, step).alpha;
}

static void draw(SpnDrawing *drawing, Landscape *landscape)
{
    measure_wells(landscape);
    set_overlap_axis(drawing, landscape);
    set_height_axis(drawing, landscape);
    draw_profile(drawing, landscape);

    const SpnTrailPoint *student = spn_drawing_student(drawing);
    if (student)
        add_student(spn_figure_add(drawing->figure, SPN_MARK_SERIES, spn_drawing_student_pen(),
                                   "the student"),
                    landscape, &student->measurement);
    else
        draw_runs(drawing, landscape);
    for (int i = 0; i < landscape->well_count; i++)
        name_well(drawing, &landscape->wells[i]);

    g_autofree char *place =
        g_strconcat(SPN_TEXT_ALPHA " = ", spn_rounded(landscape->alpha, 3).text, NULL);
    spn_drawing_set_place(drawing, place);
}

void spn_draw_landscape(SpnDrawing *drawing)
{
    const SpnCurve *curve = drawing->focus->curve;
    if (!curve->solution) {
        spn_drawing_explain_no_theory(drawing);
        return;
    }
    if (!spn_drawing_shows(drawing, SPN_LAYER_THEORY)) {
        spn_drawing_explain(drawing, "The free energy is theory, and that layer is hidden.");
        return;
    }

    const SpnMachine *machine = &curve->experiment.machine;
    double alpha = spn_drawing_alpha(drawing);
    alpha = isnan(alpha) ? choose_alpha(curve) : CLAMP(alpha, 0, SPN_MAX_ALPHA);
    g_autoptr(GArray) points = spn_solution_landscape(curve->solution, alpha);
    Landscape landscape = {
        .alpha = alpha,
        .points = (const SpnLandscapePoint *)points->data,
        .count = (int)points->len,
        .mirrored = machine->architecture == SPN_PARITY && machine->hidden_units % 2 == 0,
    };
    find_wells(&landscape, curve->solution);
    if (landscape.count < 2 || landscape.well_count == 0)
        spn_drawing_explain(drawing, "This theory gives a learning curve, but no free energy.");
    else
        draw(drawing, &landscape);
    if (curve->experiment.algorithm == SPN_LEAST_ACTION && curve->experiment.runs > 0)
        spn_drawing_add_legend(drawing, (SpnPen){0}, "Least Action need not end in a well");
}
