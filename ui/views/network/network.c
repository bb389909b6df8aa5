/* Teacher and student side by side, with one new input going through both. Lengths are in
 * hundredths of the diagram's height. */
#include "ui/views/drawing.h"

#include "core/sim/snapshot.h"
#include "ui/views/network/diagram.h"
#include "ui/views/text/words.h"

#include <math.h>

static const double WIDTH = 160, SIDE = 52, GRID_Y = 35, VOTE_Y = 68, ANSWER_Y = 83;

typedef enum { OF_TEACHER, OF_STUDENT, OF_INPUT } Subject;

typedef struct {
    const SpnMachine *machine;
    const float *codes; /* as by spn_snapshot_take */
    int shown;
} Snapshot;

static const char *const TERMS[] = {
    [OF_TEACHER] = "teacher", [OF_STUDENT] = "student", [OF_INPUT] = "new input"};

static SpnPen pen_of(SpnInk ink, const char *term)
{
    return (SpnPen){.ink = ink, .term = term};
}

static int count_wrong_weights(const Snapshot *snapshot)
{
    int wrong = 0;
    for (int i = 0; i < snapshot->machine->hidden_units * snapshot->shown; i++) {
        const SpnSnapshotWeight weight = spn_snapshot_weight(snapshot->codes[i]);
        wrong += weight.teacher * weight.student < 0;
    }
    return wrong;
}

static char *wrong_weight_words(const Snapshot *snapshot)
{
    const int weights = snapshot->machine->hidden_units * snapshot->shown;
    const int wrong = count_wrong_weights(snapshot);
    return g_strdup_printf("%d of %d %s %s wrong", wrong, weights,
                           weights < spn_machine_weight_count(snapshot->machine) ? "shown"
                                                                                 : "weights",
                           wrong == 1 ? "is" : "are");
}

/* Returns the box that the pixels fill. */
static SpnBox draw_grid(SpnFigure *figure, const Snapshot *snapshot, Subject subject,
                        SpnPoint centre, double side)
{
    const SpnMachine *machine = snapshot->machine;
    const bool shared =
        subject == OF_INPUT && spn_architectures[machine->architecture].shares_inputs;
    const int units = shared ? 1 : machine->hidden_units;
    const SpnWeightGrid grid = spn_weight_grid(machine, units, snapshot->shown, centre, side);
    SpnMark *tiles =
        spn_figure_add(figure, SPN_MARK_TILES,
                       pen_of(subject == OF_INPUT ? SPN_INK_MUTED : SPN_INK_BLUE,
                              subject == OF_INPUT ? TERMS[subject] : "picture of the network"),
                       NULL);
    g_autofree char *count = subject == OF_STUDENT ? wrong_weight_words(snapshot) : NULL;
    SpnMark *wrong = spn_figure_add(figure, SPN_MARK_TILES,
                                    pen_of(SPN_INK_VERMILLION, "dot on a weight"), count);
    for (int i = 0; i < units * snapshot->shown; i++) {
        const SpnSnapshotWeight weight = spn_snapshot_weight(snapshot->codes[i]);
        const int levels[] = {weight.teacher, weight.student, weight.input * SPN_SNAPSHOT_LEVELS};
        const int gauge = spn_gauge_index(&grid, i),
                  sign = spn_gauge_sign(&grid, gauge,
                                        spn_snapshot_weight(snapshot->codes[gauge]).teacher);
        const SpnDatum tile =
            spn_weight_grid_tile(&grid, i, (double)sign * levels[subject] / SPN_SNAPSHOT_LEVELS);
        spn_mark_add_datum(tiles, tile);
        if (subject == OF_STUDENT && weight.teacher * weight.student < 0)
            spn_mark_add_datum(wrong, (SpnDatum){tile.x, tile.y, 1, 0.5 * grid.pixel});
    }
    return grid.box;
}

static void join(SpnFigure *figure, SpnPoint from, SpnPoint to, double width)
{
    spn_diagram_join(figure, from, to,
                     (SpnPen){.ink = SPN_INK_MUTED, .width = width, .term = "machine"});
}

static void draw_arrow(SpnFigure *figure, double from, double to)
{
    const double back = copysign(1.8, from - to);
    join(figure, (SpnPoint){from, GRID_Y}, (SpnPoint){to, GRID_Y}, 0.5);
    for (int side = -1; side <= 1; side += 2)
        join(figure, (SpnPoint){to + back, GRID_Y + 1.5 * side}, (SpnPoint){to, GRID_Y}, 0.5);
}

static const float *votes_of(const Snapshot *snapshot, Subject subject)
{
    return snapshot->codes + (size_t)snapshot->machine->hidden_units * (snapshot->shown + subject);
}

static bool says_yes(const Snapshot *snapshot, Subject subject)
{
    int against = 0;
    for (int k = 0; k < snapshot->machine->hidden_units; k++)
        against += votes_of(snapshot, subject)[k] < 0;
    return snapshot->machine->architecture == SPN_PARITY
               ? against % 2 == 0
               : 2 * against < snapshot->machine->hidden_units;
}

static void draw_votes(SpnFigure *figure, const Snapshot *snapshot, Subject subject, SpnBox grid)
{
    const int units = snapshot->machine->hidden_units;
    const double step = spn_box_width(grid) / units, size = fmin(0.82 * step, 6);
    const SpnPoint end = {spn_box_centre(grid).x, ANSWER_Y - 3.5};
    if (units == 1) { /* its vote is the answer */
        join(figure, (SpnPoint){end.x, grid.bottom + 1.5}, end, 0.5);
        for (int side = -1; side <= 1; side += 2)
            join(figure, (SpnPoint){end.x + 1.5 * side, end.y - 1.8}, end, 0.5);
        return;
    }
    for (int k = 0; k < units; k++) {
        const SpnPoint at = {grid.left + step * (k + 0.5), VOTE_Y};
        const float vote = votes_of(snapshot, subject)[k];
        const SpnInk ink =
            vote == votes_of(snapshot, OF_TEACHER)[k] ? SPN_INK_TEXT : SPN_INK_VERMILLION;
        if (spn_weight_grid_has_bands(snapshot->machine))
            join(figure, (SpnPoint){at.x, grid.bottom + 0.6}, at, 0.2);
        if (size > 1)
            join(figure, at, end, 0.2);
        if (size < 2.5) {
            spn_mark_add_datum(spn_figure_add(figure, SPN_MARK_TILES, pen_of(ink, "vote"), NULL),
                               (SpnDatum){at.x, at.y - vote, 1, fmax(size, 0.5)});
            continue;
        }
        spn_figure_add_at(figure, SPN_MARK_SERIES,
                          (SpnPen){.ink = ink,
                                   .marker = SPN_MARKER_CIRCLE,
                                   .marker_scale = size,
                                   .hollow = true,
                                   .term = "vote"},
                          NULL, at.x, at.y);
        spn_diagram_write(figure, at, 0.8 * size, pen_of(ink, "vote"), "<b>%s</b>",
                          vote > 0 ? "+" : "−");
    }
}

static void draw_machine(SpnFigure *figure, const Snapshot *snapshot, Subject subject)
{
    const bool student = subject == OF_STUDENT, yes = says_yes(snapshot, subject),
               wrong = yes != says_yes(snapshot, OF_TEACHER);
    const double x = student ? WIDTH - SIDE / 2 - 1 : SIDE / 2 + 1;
    const SpnBox grid = draw_grid(figure, snapshot, subject, (SpnPoint){x, GRID_Y}, SIDE);
    spn_diagram_write(figure, (SpnPoint){x, 4}, 4.2, pen_of(SPN_INK_TEXT, TERMS[subject]),
                      "the <b>%s</b>’s weights", student ? "student" : "teacher");
    draw_arrow(figure, WIDTH / 2 + (student ? 18 : -18),
               student ? grid.left - 1.5 : grid.right + 1.5);
    draw_votes(figure, snapshot, subject, grid);
    spn_diagram_write(figure, (SpnPoint){x, ANSWER_Y}, 4.8,
                      pen_of(wrong ? SPN_INK_VERMILLION : SPN_INK_TEXT, TERMS[OF_INPUT]),
                      "says <b>%s</b>%s", yes ? "yes" : "no",
                      !student ? ""
                      : wrong  ? ": wrong"
                               : ": right");
    g_autofree char *count = wrong_weight_words(snapshot);
    const bool dotted = count_wrong_weights(snapshot) > 0;
    if (student)
        spn_diagram_write(figure, (SpnPoint){x, ANSWER_Y + 6}, 3.4,
                          pen_of(dotted ? SPN_INK_VERMILLION : SPN_INK_MUTED, "dot on a weight"),
                          "%s%s", dotted ? "■ " : "", count);
}

static void draw_middle(SpnFigure *figure, const Snapshot *snapshot)
{
    const SpnMachine *machine = snapshot->machine;
    const int units = machine->hidden_units;
    draw_grid(figure, snapshot, OF_INPUT, (SpnPoint){WIDTH / 2, GRID_Y}, 32);
    spn_diagram_write(figure, (SpnPoint){WIDTH / 2, 14.5}, 4.2,
                      pen_of(SPN_INK_TEXT, TERMS[OF_INPUT]), "a new <b>input</b>");
    spn_diagram_write(figure, (SpnPoint){WIDTH / 2, 57}, 3.4,
                      pen_of(SPN_INK_MUTED, TERMS[OF_INPUT]), "dark pixels are +1,\nlight ones −1");
    if (units > 1)
        spn_diagram_write(figure, (SpnPoint){WIDTH / 2, VOTE_Y}, 3.4, pen_of(SPN_INK_MUTED, "vote"),
                          "%d hidden units vote", units);
    spn_diagram_write(figure, (SpnPoint){WIDTH / 2, ANSWER_Y - 4}, 3.4,
                      pen_of(SPN_INK_MUTED, "vote"), "%s",
                      units == 1 ? "the sign of the sum of\nweight × pixel decides"
                      : machine->architecture == SPN_PARITY ? "the product of\nthe votes decides"
                                                            : "the majority decides");
}

static void draw_pair(SpnFigure *figure, const Snapshot *snapshot, bool stacked)
{
    const SpnPoint step = stacked ? (SpnPoint){0, SIDE + 11} : (SpnPoint){SIDE + 6, 0};
    figure->x = (SpnAxis){.max = SIDE + step.x};
    figure->y = (SpnAxis){.max = SIDE + 9 + step.y};
    for (Subject subject = OF_TEACHER; subject <= OF_STUDENT; subject++) {
        const SpnPoint centre = {SIDE / 2 + step.x * subject, SIDE / 2 + step.y * subject};
        draw_grid(figure, snapshot, subject, centre, SIDE);
        spn_diagram_write(figure, (SpnPoint){centre.x, centre.y + SIDE / 2 + 4.5},
                          stacked ? 4 : 5.5, pen_of(SPN_INK_TEXT, TERMS[subject]), "%s",
                          TERMS[subject]);
    }
}

static void draw(SpnDrawing *drawing, const Snapshot *snapshot, double alpha, double eps_g)
{
    SpnFigure *figure = drawing->figure;
    figure->diagram = true;
    if (drawing->context->compact) {
        draw_pair(figure, snapshot, drawing->context->tall);
        return;
    }
    figure->x = (SpnAxis){.max = WIDTH};
    figure->y = (SpnAxis){.max = 100};
    draw_machine(figure, snapshot, OF_TEACHER);
    draw_machine(figure, snapshot, OF_STUDENT);
    draw_middle(figure, snapshot);
    const gint64 examples = spn_machine_example_count(snapshot->machine, alpha);
    g_autofree char *count = spn_count_words(examples);
    spn_diagram_write(figure, (SpnPoint){WIDTH / 2, 96}, 4.6,
                      pen_of(SPN_INK_TEXT, "generalisation error"),
                      "<b>%s</b> example%s; wrong on <b>%.0f of 100</b> new inputs", count,
                      examples == 1 ? "" : "s", 100 * eps_g);
}

void spn_draw_network(SpnDrawing *drawing)
{
    const SpnSolvedCurve *curve = drawing->focus->curve;
    const double x = spn_drawing_x(drawing);
    const int step = isnan(x) ? spn_drawing_chosen_step(drawing) : spn_drawing_step(drawing, x);
    SpnStudents students;
    if (!spn_drawing_find_students(drawing, spn_results_get(curve->results, 0, step) ? step : -1,
                                   true, &students))
        return;
    const float *codes = spn_results_detail(students.results, SPN_SNAPSHOT, 0, students.step);
    if (!codes) {
        spn_drawing_explain(drawing, "These runs do not hold the weights of a student.");
        return;
    }
    /* To an audience, the number of examples says it. */
    if (!students.hands_on && (!drawing->context->for_audience || drawing->count > 1 ||
                               !spn_schedule_axis(&curve->experiment)->counts_examples)) {
        g_autofree char *place = spn_step_words(&curve->experiment, step);
        spn_drawing_set_place(drawing, place);
    }
    draw(drawing, &(Snapshot){students.machine, codes, students.shown}, students.place.at.alpha,
         spn_results_get(students.results, 0, students.step)->eps_g);
}
