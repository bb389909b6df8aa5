/* Teacher and student side by side, with one new input going through both. Lengths are in
 * hundredths of the diagram's height. */
#include "ui/views/drawing.h"

#include "core/sim/snapshot.h"
#include "ui/plot/geometry.h"
#include "ui/views/text/words.h"

#include <math.h>

static const double WIDTH = 160, SIDE = 52, GRID_Y = 35, VOTE_Y = 68, ANSWER_Y = 83;

typedef enum { OF_TEACHER, OF_STUDENT, OF_INPUT } Subject;

typedef struct {
    const SpnMachine *machine;
    const float *codes; /* as by spn_snapshot_take */
    int shown;
} Snapshot;

enum { MOST_BANDS = 31 };

/* Blocks of pixels with gaps between them, measured in pixels. */
typedef struct {
    int per_block, columns, rows, blocks_across;
    double gap, width, height;
} Grid;

/* Whether each unit is an upright band of the square. */
static bool has_bands(const SpnMachine *machine)
{
    return machine->architecture != SPN_FULL && machine->hidden_units <= MOST_BANDS;
}

static Grid lay_out(const Snapshot *snapshot, int units)
{
    const bool bands = has_bands(snapshot->machine);
    const int blocks = bands || snapshot->machine->architecture == SPN_FULL ? units : 1;
    Grid grid = {units * snapshot->shown / blocks,
                 .blocks_across = bands ? blocks : (int)ceil(sqrt(blocks))};
    grid.columns = (int)fmax(round(sqrt((double)grid.per_block / (bands ? blocks : 1))), 1);
    grid.rows = (grid.per_block + grid.columns - 1) / grid.columns;
    grid.gap = grid.rows / (bands ? 28.0 + 6 * blocks : 10.0);
    grid.width = grid.blocks_across * (grid.columns + grid.gap) - grid.gap;
    grid.height = ceil((double)blocks / grid.blocks_across) * (grid.rows + grid.gap) - grid.gap;
    return grid;
}

static SpnPoint place_of(const Grid *grid, int index)
{
    const div_t block = div(index, grid->per_block), outer = div(block.quot, grid->blocks_across),
                inner = div(block.rem, grid->columns);
    return (SpnPoint){outer.rem * (grid->columns + grid->gap) + inner.rem + 0.5,
                      outer.quot * (grid->rows + grid->gap) + inner.quot + 0.5};
}

/* +1 for ink, on the square from -1 to 1: a face or, with too few pixels for one, a cross. */
static int picture(double x, double y, double rows)
{
    if (rows < 9)
        return fmin(fabs(x), fabs(y)) < fmax(0.25, 1.1 / rows) ? 1 : -1;
    const bool eye = hypot(fabs(x) - 0.37, (y + 0.3) / 1.2) < 0.18;
    const bool mouth = y > 0.18 && fabs(hypot(x, y) - 0.56) < 0.115;
    return eye || mouth || hypot(x, y) > 0.98 ? 1 : -1;
}

/* Fully connected units share their inputs, and so their gauge signs: only the first has the
 * picture. */
static int gauge_sign(const Snapshot *snapshot, const Grid *grid, int index)
{
    const bool full = snapshot->machine->architecture == SPN_FULL;
    index = full ? index % snapshot->shown : index;
    const SpnPoint at = place_of(grid, index);
    const int wanted = picture(2 * at.x / (full ? grid->columns : grid->width) - 1,
                               2 * at.y / grid->rows - 1, grid->rows);
    return spn_snapshot_weight(snapshot->codes[index]).teacher > 0 ? wanted : -wanted;
}

/* A gauge transformation flips the same signs in teacher, student and input, so that the teacher's
 * weights form a picture. It changes no output. Returns the box that the pixels fill. */
static SpnBox draw_grid(SpnFigure *figure, const Snapshot *snapshot, Subject subject,
                        SpnPoint centre, double side)
{
    const bool shared = subject == OF_INPUT && snapshot->machine->architecture == SPN_FULL;
    const int units = shared ? 1 : snapshot->machine->hidden_units;
    const Grid grid = lay_out(snapshot, units);
    const double pixel = side / fmax(grid.width, grid.height);
    const SpnPoint corner = {centre.x - pixel * grid.width / 2, centre.y - pixel * grid.height / 2};
    SpnMark *tiles =
        spn_figure_add(figure, SPN_MARK_TILES,
                       (SpnPen){.ink = subject == OF_INPUT ? SPN_INK_MUTED : SPN_INK_BLUE}, NULL);
    SpnMark *wrong =
        spn_figure_add(figure, SPN_MARK_TILES, (SpnPen){.ink = SPN_INK_VERMILLION}, NULL);
    for (int i = 0; i < units * snapshot->shown; i++) {
        const SpnSnapshotWeight weight = spn_snapshot_weight(snapshot->codes[i]);
        const int levels[] = {weight.teacher, weight.student, weight.input * SPN_SNAPSHOT_LEVELS};
        const double level =
            (double)gauge_sign(snapshot, &grid, i) * levels[subject] / SPN_SNAPSHOT_LEVELS;
        const SpnPoint at = place_of(&grid, i);
        const SpnDatum tile = {corner.x + pixel * at.x, corner.y + pixel * at.y,
                               0.5 + copysign(0.2 + 0.3 * fabs(level), level),
                               grid.rows < 16 ? 0.94 * pixel : pixel};
        spn_mark_add_datum(tiles, tile);
        if (subject == OF_STUDENT && weight.teacher * weight.student < 0)
            spn_mark_add_datum(wrong, (SpnDatum){tile.x, tile.y, 1, 0.5 * pixel});
    }
    return (SpnBox){corner.x, corner.y, 2 * centre.x - corner.x, 2 * centre.y - corner.y};
}

static void G_GNUC_PRINTF(5, 6)
    write_words(SpnFigure *figure, SpnPoint at, double size, SpnInk ink, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values);
    va_end(values);
    spn_mark_add_datum(spn_figure_add(figure, SPN_MARK_WORDS, (SpnPen){.ink = ink}, text),
                       (SpnDatum){at.x, at.y, size, NAN});
}

static void join(SpnFigure *figure, SpnPoint from, SpnPoint to, double width)
{
    SpnMark *line = spn_figure_add(figure, SPN_MARK_SERIES,
                                   (SpnPen){.ink = SPN_INK_MUTED, .width = width}, NULL);
    spn_mark_add_point(line, from.x, from.y);
    spn_mark_add_point(line, to.x, to.y);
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
    for (int k = 0; k < units; k++) {
        const SpnPoint at = {grid.left + step * (k + 0.5), VOTE_Y};
        const float vote = votes_of(snapshot, subject)[k];
        const SpnInk ink =
            vote == votes_of(snapshot, OF_TEACHER)[k] ? SPN_INK_TEXT : SPN_INK_VERMILLION;
        if (has_bands(snapshot->machine) || units == 1)
            join(figure, (SpnPoint){at.x, grid.bottom + 0.6}, at, 0.2);
        if (size > 1)
            join(figure, at, end, 0.2);
        if (size < 2.5) {
            spn_mark_add_datum(spn_figure_add(figure, SPN_MARK_TILES, (SpnPen){.ink = ink}, NULL),
                               (SpnDatum){at.x, at.y - vote, 1, fmax(size, 0.5)});
            continue;
        }
        spn_figure_add_at(
            figure, SPN_MARK_SERIES,
            (SpnPen){.ink = ink, .marker = SPN_MARKER_CIRCLE, .marker_scale = size, .hollow = true},
            NULL, at.x, at.y);
        write_words(figure, at, 0.8 * size, ink, "<b>%s</b>", vote > 0 ? "+" : "−");
    }
}

static void count_wrong_weights(SpnFigure *figure, const Snapshot *snapshot, double x)
{
    const int weights = snapshot->machine->hidden_units * snapshot->shown;
    int wrong = 0;
    for (int i = 0; i < weights; i++)
        wrong += spn_snapshot_weight(snapshot->codes[i]).teacher *
                     spn_snapshot_weight(snapshot->codes[i]).student <
                 0;
    write_words(figure, (SpnPoint){x, ANSWER_Y + 6}, 3.2,
                wrong ? SPN_INK_VERMILLION : SPN_INK_MUTED, "■ %d of %d %s are wrong", wrong,
                weights,
                weights < spn_machine_weight_count(snapshot->machine) ? "shown" : "weights");
}

static void draw_machine(SpnFigure *figure, const Snapshot *snapshot, Subject subject)
{
    const bool student = subject == OF_STUDENT, yes = says_yes(snapshot, subject),
               wrong = yes != says_yes(snapshot, OF_TEACHER);
    const double x = student ? WIDTH - SIDE / 2 - 1 : SIDE / 2 + 1;
    const SpnBox grid = draw_grid(figure, snapshot, subject, (SpnPoint){x, GRID_Y}, SIDE);
    write_words(figure, (SpnPoint){x, 4}, 4.2, SPN_INK_TEXT, "the <b>%s</b>’s weights",
                student ? "student" : "teacher");
    draw_arrow(figure, WIDTH / 2 + (student ? 18 : -18),
               student ? grid.left - 1.5 : grid.right + 1.5);
    draw_votes(figure, snapshot, subject, grid);
    write_words(figure, (SpnPoint){x, ANSWER_Y}, 4.8, wrong ? SPN_INK_VERMILLION : SPN_INK_TEXT,
                "says <b>%s</b>%s", yes ? "yes" : "no",
                !student ? ""
                : wrong  ? ": wrong"
                         : ": right");
    if (student)
        count_wrong_weights(figure, snapshot, x);
}

static char *count_words(gint64 count)
{
    GString *digits = g_string_new(NULL);
    g_string_printf(digits, "%" G_GINT64_FORMAT, count);
    for (gssize at = (gssize)digits->len - 3; at > 0; at -= 3)
        g_string_insert_c(digits, at, ',');
    return g_string_free(digits, FALSE);
}

static void draw_middle(SpnFigure *figure, const Snapshot *snapshot)
{
    const SpnMachine *machine = snapshot->machine;
    const int units = machine->hidden_units;
    draw_grid(figure, snapshot, OF_INPUT, (SpnPoint){WIDTH / 2, GRID_Y}, 32);
    write_words(figure, (SpnPoint){WIDTH / 2, 14.5}, 4.2, SPN_INK_TEXT, "a new <b>input</b>");
    if (units > 1)
        write_words(figure, (SpnPoint){WIDTH / 2, VOTE_Y}, 3.4, SPN_INK_MUTED,
                    "%d hidden units vote", units);
    write_words(figure, (SpnPoint){WIDTH / 2, ANSWER_Y - 4}, 3.4, SPN_INK_MUTED, "%s",
                units == 1 ? "the sign of the sum of\nweight × input decides"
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
        write_words(figure, (SpnPoint){centre.x, centre.y + SIDE / 2 + 4.5}, stacked ? 4 : 5.5,
                    SPN_INK_TEXT, subject ? "student" : "teacher");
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
    g_autofree char *count = count_words(examples);
    write_words(figure, (SpnPoint){WIDTH / 2, 96}, 4.6, SPN_INK_TEXT,
                "<b>%s</b> example%s; <b>%.0f of 100</b> new ones wrong", count,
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
