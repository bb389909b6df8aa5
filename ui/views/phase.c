/* The phase diagram: alpha across, T up. */
#include "core/analysis/states.h"
#include "ui/views/marks/phase_runs.h"
#include "ui/views/marks/swept_axis.h"
#include "ui/views/marks/trail.h"
#include "ui/views/text/names.h"
#include "ui/views/text/words.h"

#include <math.h>

static SpnBranch branch_of(const SpnTask *task, bool good)
{
    const SpnMachine *machine = &task->machine;
    SpnArchitecture architecture =
        spn_machine_is_perceptron(machine) || task->examples == SPN_ONE_UNIT_EXAMPLES
            ? SPN_TREE
            : machine->architecture;
    bool full = architecture == SPN_FULL;
    if (good && machine->weights == SPN_BINARY)
        return SPN_BRANCH_PERFECT;
    if (good)
        return full ? SPN_BRANCH_SPECIALISED : SPN_BRANCH_LEARNING;
    if (architecture == SPN_PARITY)
        return SPN_BRANCH_UNLEARNED;
    return full ? SPN_BRANCH_SYMMETRIC : SPN_BRANCH_POOR;
}

static const char *state_words(const SpnTask *task, bool good)
{
    return spn_branch_words(branch_of(task, good));
}

static const char *const REGION_TERMS[SPN_REGION_COUNT] = {
    [SPN_POOR] = "region of too few examples",
    [SPN_GOOD_METASTABLE] = "region of a metastable better state",
    [SPN_POOR_METASTABLE] = "metastable region",
    [SPN_GOOD] = "region of enough examples"};

/* For the read-out. */
static char *region_states(const SpnTask *task, SpnRegion region)
{
    const bool good = region == SPN_GOOD || region == SPN_POOR_METASTABLE;
    if (region == SPN_POOR || region == SPN_GOOD)
        return g_strdup_printf("%s is stable", state_words(task, good));
    return g_strdup_printf("%s is metastable, %s is stable", state_words(task, !good),
                           state_words(task, good));
}

/* Whether the region lies between two lines from the bottom of the diagram to its top. */
static bool is_strip(const SpnDrawing *drawing, const SpnPhases *phases, SpnRegion region)
{
    double spinodal = phases->rows[phases->row_count - 1].transitions[SPN_ALPHA_S];
    return region == SPN_GOOD_METASTABLE ||
           (region == SPN_POOR_METASTABLE && spinodal < drawing->figure->x.max);
}

static char *region_name(const SpnDrawing *drawing, const SpnPhases *phases, SpnRegion region)
{
    if (region != SPN_POOR_METASTABLE)
        return g_strdup(state_words(&phases->query.task, region == SPN_GOOD));
    if (drawing->context->compact && is_strip(drawing, phases, region))
        return g_strdup("<small>meta-\nstable</small>");
    return g_strdup_printf("%s is stable,\n<small>but %s\ncan last</small>",
                           state_words(&phases->query.task, true),
                           state_words(&phases->query.task, false));
}

static void offer_place(SpnMark *label, const SpnAxis *x, double left, double right,
                        double temperature)
{
    left = fmax(left, x->min);
    if (right > left)
        spn_mark_add_point(label, x->log ? sqrt(left * right) : (left + right) / 2, temperature);
}

/* The lines lean to the right, so the last region is widest at the bottom and the others at the
 * top. The label is offered the region's middle at several heights, the roomiest first. */
static void name_region(SpnDrawing *drawing, const SpnPhases *phases, SpnRegion region)
{
    static const double heights[] = {0.8, 0.86, 0.72, 0.92, 0.62, 0.52, 0.42, 0.32, 0.22, 0.12};
    SpnFigure *figure = drawing->figure;
    bool last = region != SPN_POOR && !is_strip(drawing, phases, region);
    g_autofree char *name = region_name(drawing, phases, region);
    SpnMark *label = spn_figure_add(
        figure, SPN_MARK_LABEL, (SpnPen){.ink = SPN_INK_TEXT, .term = REGION_TERMS[region]}, name);
    for (size_t i = 0; i < G_N_ELEMENTS(heights); i++) {
        SpnPhaseRow row =
            spn_phase_row_at(phases, spn_axis_shift(&figure->y, figure->y.min,
                                                    last ? 1.35 - heights[i] : heights[i]));
        double edges[SPN_REGION_COUNT + 1];
        spn_region_edges(&row, figure->x.max, edges);
        offer_place(label, &figure->x, edges[region], edges[region + 1], row.temperature);
    }
}

/* The right edge of the glass. A glass without an end fills the axis. */
static double glass_edge(const SpnFigure *figure, const SpnPhaseRow *row)
{
    return fmin(row->transitions[SPN_ALPHA_GLASS_END], figure->x.max);
}

/* From the line of zero entropy on, the poor state is frozen. */
static int count_glass_rows(const SpnFigure *figure, const SpnPhases *phases)
{
    int count = 0;
    while (count < phases->row_count &&
           isfinite(phases->rows[count].transitions[SPN_ALPHA_ZERO_ENTROPY]))
        count++;
    return count < 2 || phases->rows->transitions[SPN_ALPHA_ZERO_ENTROPY] > figure->x.max ? 0
                                                                                          : count;
}

static void draw_glass(SpnDrawing *drawing, const SpnPhases *phases)
{
    SpnFigure *figure = drawing->figure;
    const int count = count_glass_rows(figure, phases);
    if (count == 0)
        return;

    const SpnPen tint = {.ink = SPN_INK_MUTED, .fade = 0.7, .term = "glass state"};
    SpnMark *area = spn_figure_add(figure, SPN_MARK_AREA, tint, NULL);
    area->background = true;
    for (int i = 0; i < 2 * count; i++) { /* up the left edge, down the right one */
        const SpnPhaseRow *row = &phases->rows[i < count ? i : 2 * count - 1 - i];
        const double left = i < count ? row->transitions[SPN_ALPHA_ZERO_ENTROPY] : INFINITY;
        spn_mark_add_point(area, fmin(left, glass_edge(figure, row)), row->temperature);
    }
    spn_drawing_add_swatch(drawing, tint, "glass");

    SpnMark *label =
        spn_figure_add(figure, SPN_MARK_LABEL, (SpnPen){.ink = SPN_INK_TEXT, .term = tint.term},
                       "<small>glass</small>");
    for (int percent = 4; percent <= 20; percent += 2) {
        SpnPhaseRow row =
            spn_phase_row_at(phases, spn_axis_shift(&figure->y, figure->y.min, percent / 100.0));
        if (isfinite(row.transitions[SPN_ALPHA_ZERO_ENTROPY]))
            offer_place(label, &figure->x, row.transitions[SPN_ALPHA_ZERO_ENTROPY],
                        glass_edge(figure, &row), row.temperature);
    }
}

/* A strip is often too narrow for a label, so the legend names it too. */
static void draw_region(SpnDrawing *drawing, const SpnPhases *phases, SpnRegion region)
{
    static const SpnPen tints[SPN_REGION_COUNT] = {{.ink = SPN_INK_VERMILLION, .fade = 0.92},
                                                   {.ink = SPN_INK_PURPLE, .fade = 0.65},
                                                   {.ink = SPN_INK_ORANGE, .fade = 0.8},
                                                   {.ink = SPN_INK_BLUE, .fade = 0.9}};
    const SpnPen tint = spn_with_term(tints[region], REGION_TERMS[region]);
    g_autofree char *states = region_states(&phases->query.task, region);
    SpnMark *area = spn_figure_add(drawing->figure, SPN_MARK_AREA, tint, states);
    const SpnPhaseRow *above_glass =
        phases->rows +
        (region == SPN_POOR_METASTABLE ? count_glass_rows(drawing->figure, phases) : 0);
    area->background = true;
    bool exists = false;
    for (int i = 0; i < 2 * phases->row_count; i++) { /* up the left edge, down the right one */
        bool rising = i < phases->row_count;
        const SpnPhaseRow *row = &phases->rows[rising ? i : 2 * phases->row_count - 1 - i];
        double edges[SPN_REGION_COUNT + 1];
        spn_region_edges(row, drawing->figure->x.max, edges);
        if (rising || row + 1 >= above_glass)
            spn_mark_add_point(area, edges[rising ? region : region + 1], row->temperature);
        if (!rising && row < above_glass)
            spn_mark_add_point(
                area,
                CLAMP(row->transitions[SPN_ALPHA_ZERO_ENTROPY], edges[region], edges[region + 1]),
                row->temperature);
        exists |= edges[region + 1] > edges[region];
    }

    if (!exists)
        g_ptr_array_remove(drawing->figure->marks, area);
    if (region != SPN_GOOD_METASTABLE)
        name_region(drawing, phases, region);
    if (exists && is_strip(drawing, phases, region)) {
        g_autofree char *name =
            g_strconcat(state_words(&phases->query.task, region == SPN_GOOD_METASTABLE),
                        " is metastable", NULL);
        spn_drawing_add_swatch(drawing, tint, name);
    }
}

static void draw_line(SpnDrawing *drawing, const SpnPhases *phases, SpnTransition transition)
{
    int count = 0;
    for (int i = 0; i < phases->row_count; i++)
        count += phases->rows[i].transitions[transition] < drawing->figure->x.max;
    if (count < 2)
        return;

    SpnPen pen = {.ink = SPN_INK_TEXT,
                  .width = 1.1,
                  .dash = spn_transition_dash(transition),
                  .term = spn_transition_term(transition)};
    g_autofree char *name =
        g_strconcat(spn_transition_words(transition), " ",
                    spn_transition_symbol(SPN_ALPHA_AXIS, transition).text, NULL);
    SpnMark *line = NULL;
    bool any_valid = false, was_valid = false;
    for (const SpnPhaseRow *row = phases->rows; row + 1 < phases->rows + phases->row_count; row++) {
        const bool valid =
            row[0].transition_valid[transition] && row[1].transition_valid[transition];
        if (isnan(row[0].transitions[transition] + row[1].transitions[transition])) {
            line = NULL;
            continue;
        }
        if (!line || valid != was_valid) {
            line = spn_figure_add(drawing->figure, SPN_MARK_SERIES, valid ? pen : spn_greyed(pen),
                                  name);
            spn_mark_add_point(line, row[0].transitions[transition], row[0].temperature);
        }
        spn_mark_add_point(line, row[1].transitions[transition], row[1].temperature);
        any_valid |= was_valid = valid;
    }
    spn_drawing_add_legend(drawing, any_valid ? pen : spn_greyed(pen), name);
}

static bool has_grey_line(const SpnDrawing *drawing, const SpnPhases *phases)
{
    for (const SpnPhaseRow *row = phases->rows; row < phases->rows + phases->row_count; row++)
        for (int i = 0; i < SPN_TRANSITION_COUNT; i++)
            if (row->transitions[i] < drawing->figure->x.max && !row->transition_valid[i])
                return true;
    return false;
}

/* Of the diagrams of the curves that belong, the one that reaches highest. */
static const SpnPhases *choose_diagram(const SpnDrawing *drawing)
{
    const SpnPhases *best = drawing->focus->curve->phases;
    for (const SpnShown *shown = drawing->shown;
         best && best->row_count > 1 && shown < drawing->focus; shown++) {
        const SpnPhases *other = shown->curve->phases;
        if (other && spn_phase_has(drawing, shown) && other->query.theory == best->query.theory &&
            other->row_count > 1 &&
            other->rows[other->row_count - 1].temperature >
                best->rows[best->row_count - 1].temperature)
            best = other;
    }
    return best;
}

static void set_axes(SpnDrawing *drawing, const SpnPhases *phases)
{
    const SpnPhaseRow *top = &phases->rows[phases->row_count - 1];
    const double *transitions = top->transitions;
    double reach = fmax(transitions[SPN_ALPHA_ONSET], transitions[SPN_ALPHA_C]);
    /* The fully connected spinodal lies so far out that it would squeeze all else. */
    reach =
        transitions[SPN_ALPHA_S] < 3 * reach ? fmax(reach, transitions[SPN_ALPHA_S]) : 1.5 * reach;
    spn_swept_axis_set(drawing, 1.05 * reach);

    SpnAxis *axis = &drawing->figure->y;
    spn_drawing_name_axis(drawing, axis, "temperature", SPN_TEXT_T, "temperature");
    spn_axis_suggest(axis, axis->log ? top->temperature / 100 : 0, top->temperature);
}

void spn_draw_phase(SpnDrawing *drawing)
{
    const SpnPhases *phases = choose_diagram(drawing);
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
    const SpnExperiment subject = spn_experiment_of_query(&phases->query);
    g_autofree char *machine = spn_names_describe(&subject, false, false);
    spn_drawing_set_title(drawing, machine);
    if (spn_drawing_shows(drawing, SPN_LAYER_THEORY)) {
        spn_drawing_name_theory(drawing, (SpnPen){0}, phases->title, true);
        for (int region = 0; region < SPN_REGION_COUNT; region++)
            draw_region(drawing, phases, region);
        draw_glass(drawing, phases);
        for (int transition = 0; transition < SPN_TRANSITION_COUNT; transition++)
            draw_line(drawing, phases, transition);
        if (has_grey_line(drawing, phases))
            spn_drawing_add_legend(drawing, spn_greyed((SpnPen){.width = 1.1}),
                                   phases->rows[0].valid ? "not valid" : "only a rough guide");
    }
    spn_phase_draw_runs(drawing);
}
