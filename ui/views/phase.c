/* The phase diagram: alpha across, T up. */
#include "ui/views/alpha_axis.h"
#include "ui/views/names.h"
#include "ui/views/run_marks.h"
#include "ui/views/trail.h"
#include "ui/views/words.h"

#include <math.h>

/* From left to right. A machine has only some of them. */
typedef enum { POOR, GOOD_METASTABLE, POOR_METASTABLE, GOOD, REGION_COUNT } Region;

/* The edges of the regions at one temperature; a region that is absent has no width. */
static void find_edges(const SpnPhaseRow *row, double right, double edges[REGION_COUNT + 1])
{
    double onset = row->transitions[SPN_ALPHA_ONSET];
    double critical = row->transitions[SPN_ALPHA_C];
    double spinodal = row->transitions[SPN_ALPHA_S];
    if (isnan(critical)) /* a continuous transition, or none */
        critical = spinodal = onset;
    edges[POOR] = 0;
    edges[GOOD_METASTABLE] = fmin(fmin(onset, critical), right);
    edges[POOR_METASTABLE] = fmin(critical, right);
    edges[GOOD] = fmax(edges[POOR_METASTABLE], fmin(spinodal, right));
    edges[REGION_COUNT] = right;
}

static char *region_name(const SpnMachine *machine, Region region, bool brief)
{
    const char *poor = spn_branch_words(machine->architecture == SPN_PARITY ? SPN_BRANCH_UNLEARNED
                                        : machine->architecture == SPN_FULL ? SPN_BRANCH_SYMMETRIC
                                                                            : SPN_BRANCH_POOR);
    const char *good = spn_branch_words(machine->weights == SPN_BINARY      ? SPN_BRANCH_PERFECT
                                        : machine->architecture == SPN_FULL ? SPN_BRANCH_SPECIALISED
                                                                            : SPN_BRANCH_LEARNING);
    if (region == POOR || region == GOOD)
        return g_strdup(region == POOR ? poor : good);
    if (brief)
        return g_strdup(region == POOR_METASTABLE ? "metastable" : "");
    return g_strdup_printf("%s,\n<small>%s is\nmetastable</small>",
                           region == GOOD_METASTABLE ? poor : good,
                           region == GOOD_METASTABLE ? good : poor);
}

/* The row at a temperature, interpolated. */
static SpnPhaseRow row_at(const SpnPhases *phases, double temperature)
{
    int upper = 1;
    while (upper < phases->row_count - 1 && phases->rows[upper].temperature < temperature)
        upper++;
    const SpnPhaseRow *above = &phases->rows[upper], *below = above - 1;
    double share = (temperature - below->temperature) / (above->temperature - below->temperature);
    SpnPhaseRow row = {.temperature = temperature};
    for (int i = 0; i < SPN_TRANSITION_COUNT; i++)
        row.transitions[i] =
            below->transitions[i] + share * (above->transitions[i] - below->transitions[i]);
    return row;
}

/* Offers the middle of the region at several heights, the roomiest first. */
static void name_region(SpnDrawing *drawing, const SpnPhases *phases, Region region)
{
    static const double heights[] = {0.8, 0.86, 0.72, 0.92, 0.62, 0.52, 0.42, 0.32, 0.22, 0.12};
    SpnFigure *figure = drawing->figure;
    g_autofree char *name = region_name(&phases->machine, region, drawing->context->compact);
    SpnMark *label = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(heights) && *name; i++) {
        double height =
            region == GOOD || (region == POOR_METASTABLE &&
                               isnan(phases->rows[phases->row_count - 1].transitions[SPN_ALPHA_S]))
                ? 1.05 - heights[i]
                : heights[i];
        SpnPhaseRow row = row_at(phases, figure->y.min + height * (figure->y.max - figure->y.min));
        double edges[REGION_COUNT + 1];
        find_edges(&row, figure->x.max, edges);
        double left = fmax(edges[region], figure->x.min), right = edges[region + 1];
        if (!(right > left))
            continue;
        if (!label)
            label = spn_figure_add(figure, SPN_MARK_LABEL, (SpnPen){.ink = SPN_INK_TEXT}, name);
        spn_mark_add_point(label, figure->x.log ? sqrt(left * right) : (left + right) / 2,
                           row.temperature);
    }
}

static void tint_region(SpnDrawing *drawing, const SpnPhases *phases, Region region)
{
    static const SpnPen tints[REGION_COUNT] = {{.ink = SPN_INK_VERMILLION, .fade = 0.92},
                                               {.ink = SPN_INK_PURPLE, .fade = 0.82},
                                               {.ink = SPN_INK_ORANGE, .fade = 0.8},
                                               {.ink = SPN_INK_BLUE, .fade = 0.9}};
    SpnMark *area = spn_figure_add(drawing->figure, SPN_MARK_AREA, tints[region], NULL);
    area->background = true;
    for (int i = 0; i < 2 * phases->row_count; i++) { /* up the left edge, down the right one */
        bool rising = i < phases->row_count;
        const SpnPhaseRow *row = &phases->rows[rising ? i : 2 * phases->row_count - 1 - i];
        double edges[REGION_COUNT + 1];
        find_edges(row, drawing->figure->x.max, edges);
        spn_mark_add_point(area, edges[rising ? region : region + 1], row->temperature);
    }
}

static void draw_line(SpnDrawing *drawing, const SpnPhases *phases, SpnTransition transition)
{
    static const SpnDash dashes[SPN_TRANSITION_COUNT] = {[SPN_ALPHA_ONSET] = SPN_DASH_DOT,
                                                         [SPN_ALPHA_S] = SPN_DASHED,
                                                         [SPN_ALPHA_ZERO_ENTROPY] = SPN_DOTTED};
    int count = 0;
    for (int i = 0; i < phases->row_count; i++)
        count += isfinite(phases->rows[i].transitions[transition]) != 0;
    if (count < 2)
        return;

    SpnPen pen = {.ink = SPN_INK_TEXT, .width = 1.1, .dash = dashes[transition]};
    g_autofree char *name =
        g_strconcat(spn_transition_words(transition), " ", spn_transition_symbol(transition), NULL);
    SpnMark *line = spn_figure_add(drawing->figure, SPN_MARK_SERIES, pen, name);
    for (const SpnPhaseRow *row = phases->rows; row < phases->rows + phases->row_count; row++)
        spn_mark_add_point(line, row->transitions[transition], row->temperature);
    spn_drawing_add_legend(drawing, pen, name);
}

static double temperature_of(const SpnTrailPoint *point)
{
    return point->temperature;
}

/* The stretch of alpha that the runs have covered, in the colour of their latest direction. */
static void draw_path(SpnDrawing *drawing, double temperature)
{
    const SpnShown *shown = drawing->focus;
    const SpnExperiment *experiment = &shown->curve->experiment;
    SpnLeg legs[2];
    int count = spn_legs(experiment, spn_shown_finished_steps(shown), legs);
    for (int i = 0; i < count; i++) {
        if (legs[i].end <= legs[i].first ||
            !spn_drawing_shows_direction(drawing, legs[i].direction))
            continue;
        SpnPen pen = {.ink = spn_drawing_run_pen(drawing, shown, legs[i].direction).ink,
                      .width = i == 0 ? 2.2 : 1.1};
        SpnMark *path = spn_figure_add(drawing->figure, SPN_MARK_SERIES, pen,
                                       spn_direction_words(legs[i].direction));
        path->background = true;
        spn_mark_add_point(path, spn_schedule_step(experiment, legs[i].first).alpha, temperature);
        spn_mark_add_point(path, spn_schedule_step(experiment, legs[i].end - 1).alpha, temperature);
    }
}

static void draw_present(SpnDrawing *drawing, double temperature)
{
    SpnPen pen = {.ink = SPN_INK_MUTED, .width = 0.6};
    g_autofree char *text = g_strconcat(SPN_TEXT_T " = ", spn_number(temperature, 3).text, NULL);
    spn_mark_add_point(spn_figure_add(drawing->figure, SPN_MARK_Y_RULE, pen, text), NAN,
                       temperature);
    spn_trail_draw(drawing, temperature_of);
    if (spn_drawing_student(drawing))
        return;

    draw_path(drawing, temperature);
    double alpha = spn_drawing_alpha(drawing);
    if (isfinite(alpha))
        spn_mark_add_point(spn_figure_add(drawing->figure, SPN_MARK_SERIES,
                                          spn_drawing_student_pen(), "the present point"),
                           alpha, temperature);
}

static void set_axes(SpnDrawing *drawing, const SpnPhases *phases)
{
    const SpnPhaseRow *top = &phases->rows[phases->row_count - 1];
    double reach = 0;
    for (int transition = SPN_ALPHA_ONSET; transition <= SPN_ALPHA_S; transition++)
        reach = fmax(reach, top->transitions[transition]);
    spn_alpha_axis_set(drawing, 1.05 * reach);

    SpnAxis *axis = &drawing->figure->y;
    spn_drawing_name_axis(drawing, axis, "temperature", SPN_TEXT_T);
    spn_axis_suggest(axis, axis->log ? top->temperature / 100 : 0, top->temperature);
}

void spn_draw_phase(SpnDrawing *drawing)
{
    const SpnCurve *curve = drawing->focus->curve;
    const SpnPhases *phases = curve->phases;
    if (!phases) {
        spn_drawing_explain_no_theory(drawing);
        return;
    }
    if (phases->row_count < 2) {
        spn_drawing_explain(drawing, "No phase diagram: in this theory the machine learns "
                                     "smoothly at every temperature.");
        return;
    }

    set_axes(drawing, phases);
    g_autofree char *machine = spn_names_describe(&curve->experiment, false, false);
    g_autofree char *theory = g_markup_escape_text(phases->title, -1);
    g_autofree char *title = spn_join(machine, theory);
    spn_drawing_set_title(drawing, title);

    bool shown = spn_drawing_shows(drawing, SPN_LAYER_THEORY);
    for (int region = 0; region < REGION_COUNT && shown; region++)
        tint_region(drawing, phases, region);
    for (int transition = 0; transition < SPN_TRANSITION_COUNT && shown; transition++)
        draw_line(drawing, phases, transition);
    draw_present(drawing, spn_experiment_theory_query(&curve->experiment).temperature);
    for (int region = 0; region < REGION_COUNT && shown; region++)
        name_region(drawing, phases, region);
}
