/* Three columns, one for each stage of a move. Lengths are in the diagram's own units. */
#include "ui/views/network/move_picture.h"

#include "core/base/number.h"
#include "core/model/weights.h"
#include "ui/views/network/diagram.h"

static const double WIDTH = 196, HEIGHT = 88, SIDE = 54, GRID_Y = 38, TYPE = 4.5;
static const double COLUMNS[SPN_STAGES_PER_MOVE] = {30, 95, 163};
static const double LINES[] = {70.5, 77, 84}; /* of the words under the grids */

static const SpnPen WEIGHTS = {.ink = SPN_INK_BLUE, .term = "weights"},
                    EXAMPLES = {.ink = SPN_INK_VERMILLION, .term = "square of an example"},
                    PROPOSAL = {.ink = SPN_INK_TEXT, .term = "proposed move"},
                    MISTAKES = {.ink = SPN_INK_TEXT, .term = "mistakes"};
/* An example that turns right, and one that turns wrong. */
static const SpnPen TURNED[] = {{.ink = SPN_INK_GREEN, .term = "turned example"},
                                {.ink = SPN_INK_VERMILLION, .term = "turned example"}};
static const double WRONG_TINT = 0.42;

static SpnPen muted(SpnPen pen)
{
    pen.ink = SPN_INK_MUTED;
    return pen;
}

static SpnPen stroke(SpnPen pen, double width)
{
    pen.width = width;
    return pen;
}

static bool is_binary(const SpnShownMove *shown)
{
    return shown->machine->weights == SPN_BINARY;
}

static bool is_undone(const SpnShownMove *shown)
{
    return shown->stage == SPN_DECISION && !shown->move->trial.accepted;
}

static bool shows_recount(const SpnShownMove *shown)
{
    return shown->stage >= SPN_RECOUNT && shown->move->bar != SPN_MOVE_TOO_LONG;
}

/* In units of a typical weight, and with the sign that it is drawn with. */
static double drawn_value(const SpnShownMove *shown, const SpnWeightGrid *grid, int index,
                          int32_t weight)
{
    const int gauge = spn_gauge_index(grid, index);
    return spn_gauge_sign(grid, gauge, shown->move->teacher[gauge]) * (double)weight /
           spn_weights_scale(shown->machine);
}

static SpnDatum weight_tile(const SpnShownMove *shown, const SpnWeightGrid *grid, int index,
                            int32_t weight)
{
    const double value = drawn_value(shown, grid, index, weight);
    return spn_weight_grid_tile(grid, index, is_binary(shown) ? value : CLAMP(value / 1.6, -1, 1));
}

/* The weight that is tried is drawn larger, in a frame, so that it is found from far away. */
static SpnWeightGrid draw_weights(SpnFigure *figure, const SpnShownMove *shown, SpnPoint centre)
{
    const SpnMachine *machine = shown->machine;
    const SpnTrial *trial = &shown->move->trial;
    const SpnWeightGrid grid =
        spn_weight_grid(machine, machine->hidden_units, spn_machine_fan_in(machine), centre, SIDE);
    SpnMark *tiles = spn_figure_add(figure, SPN_MARK_TILES, WEIGHTS, NULL);
    for (int i = 0; i < spn_machine_weight_count(machine); i++)
        spn_mark_add_datum(tiles, weight_tile(shown, &grid, i, shown->move->student[i]));

    SpnDatum tried =
        weight_tile(shown, &grid, trial->weight, is_undone(shown) ? trial->from : trial->to);
    tried.high = fmin(fmax(1.15 * grid.pixel, 3.6), grid.pixel + 1.2 + 2.4 * (grid.pixel < 2.4));
    spn_mark_add_datum(spn_figure_add(figure, SPN_MARK_TILES, PROPOSAL, NULL),
                       (SpnDatum){tried.x, tried.y, 1, tried.high + 2});
    spn_mark_add_datum(
        spn_figure_add(figure, SPN_MARK_TILES, spn_with_term(WEIGHTS, PROPOSAL.term), NULL), tried);
    return grid;
}

/* A tick or a cross, since red and green alone would not do for every eye. */
static void draw_turned(SpnFigure *figure, SpnPoint at, double side, bool wrong, bool undone)
{
    static const SpnPoint signs[2][5] = {
        {{-1, 0.1}, {-0.3, 0.8}, {1, -0.8}, {NAN, NAN}, {NAN, NAN}},
        {{-0.85, -0.85}, {0.85, 0.85}, {NAN, NAN}, {-0.85, 0.85}, {0.85, -0.85}}};
    spn_mark_add_datum(
        spn_figure_add(figure, SPN_MARK_TILES, undone ? muted(TURNED[wrong]) : TURNED[wrong], NULL),
        (SpnDatum){at.x, at.y, 1, side});
    const SpnPen white = {
        .ink = SPN_INK_RGB | 0xffffff, .width = 0.15 * side, .term = TURNED[wrong].term};
    SpnMark *sign = spn_figure_add(figure, SPN_MARK_SERIES, white, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(signs[wrong]); i++)
        spn_mark_add_point(sign, at.x + 0.27 * side * signs[wrong][i].x,
                           at.y + 0.27 * side * signs[wrong][i].y);
}

static int count_turned(const SpnShownMove *shown, bool to_wrong)
{
    int count = 0;
    for (int i = 0; i < shown->examples; i++)
        count += shown->move->wrong[0][i] != to_wrong && shown->move->wrong[1][i] == to_wrong;
    return count;
}

static void draw_examples(SpnFigure *figure, const SpnShownMove *shown, SpnPoint centre)
{
    const int columns = (int)ceil(sqrt(shown->examples)),
              rows = (shown->examples + columns - 1) / columns;
    const double pitch = fmin(SIDE / columns, 12), side = (columns < 40 ? 0.88 : 1) * pitch;
    /* Turned examples are enlarged, as far as that leaves most of the others in sight. */
    const int turned = count_turned(shown, false) + count_turned(shown, true);
    const double large = fmax(pitch, fmin(3.2, 0.4 * SIDE / sqrt(turned + 1)));
    bool *const *wrong = shown->move->wrong;
    SpnMark *tiles = spn_figure_add(figure, SPN_MARK_TILES, EXAMPLES, NULL);
    for (int i = 0; i < shown->examples; i++) {
        const div_t place = div(i, columns);
        const SpnPoint at = {centre.x + pitch * (place.rem - (columns - 1) / 2.0),
                             centre.y + pitch * (place.quot - (rows - 1) / 2.0)};
        spn_mark_add_datum(tiles, (SpnDatum){at.x, at.y, WRONG_TINT * wrong[0][i], side});
        if (shows_recount(shown) && wrong[0][i] != wrong[1][i])
            draw_turned(figure, at, large, wrong[1][i], is_undone(shown));
    }
}

/* A small square with a word centred beside it. */
static void add_key(SpnFigure *figure, double x, SpnPen pen, double tint, const char *word)
{
    const double size = 0.85 * TYPE,
                 half_word = size * (0.45 + 0.23 * (double)g_utf8_strlen(word, -1));
    spn_mark_add_datum(spn_figure_add(figure, SPN_MARK_TILES, pen, NULL),
                       (SpnDatum){x - half_word - 1.5, LINES[2], tint, size});
    spn_diagram_write(figure, (SpnPoint){x + 1.5, LINES[2]}, size, muted(pen), "%s", word);
}

static char *weight_words(double value, int decimals)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE], format[] = "%.0f";
    format[2] = (char)('0' + decimals);
    return g_strconcat(value < 0 ? "−" : "+",
                       g_ascii_formatd(digits, sizeof digits, format, fabs(value)), NULL);
}

static void describe_weight(SpnFigure *figure, const SpnShownMove *shown, const SpnWeightGrid *grid)
{
    const SpnTrial *trial = &shown->move->trial;
    const double x = COLUMNS[SPN_PROPOSAL],
                 from = drawn_value(shown, grid, trial->weight, trial->from),
                 to = drawn_value(shown, grid, trial->weight, trial->to);
    const int decimals = is_binary(shown) ? 0 : fabs(to - from) < 0.02 ? 4 : 2;
    g_autofree char *before = weight_words(from, decimals), *after = weight_words(to, decimals);
    spn_diagram_write(figure, (SpnPoint){x, LINES[0]}, TYPE, PROPOSAL, "the framed weight");
    if (is_undone(shown))
        spn_diagram_write(figure, (SpnPoint){x, LINES[1]}, TYPE, PROPOSAL, "is back at <b>%s</b>",
                          before);
    else
        spn_diagram_write(figure, (SpnPoint){x, LINES[1]}, TYPE, PROPOSAL, "<b>%s → %s</b>", before,
                          after);
    add_key(figure, x - 13, WEIGHTS, 1, is_binary(shown) ? "+1" : "positive");
    add_key(figure, x + 14, WEIGHTS, 0, is_binary(shown) ? "−1" : "negative");
}

static void describe_examples(SpnFigure *figure, const SpnShownMove *shown)
{
    const double x = COLUMNS[SPN_RECOUNT];
    for (int wrong = 0; wrong < 2 && shows_recount(shown); wrong++) {
        const int turned = count_turned(shown, wrong);
        spn_diagram_write(figure, (SpnPoint){x, LINES[wrong]}, TYPE,
                          is_undone(shown) ? muted(TURNED[wrong]) : TURNED[wrong],
                          "<b>%s %d</b> %s %s", wrong ? "✗" : "✓", turned,
                          is_undone(shown) ? "would become"
                          : turned == 1    ? "becomes"
                                           : "become",
                          wrong ? "wrong" : "correct");
    }
    add_key(figure, x - 13, EXAMPLES, 0, "correct");
    add_key(figure, x + 14, EXAMPLES, WRONG_TINT, "wrong");
}

/* A move that adds dE mistakes is accepted with the probability exp(-dE/T). */
static char *reason_words(const SpnShownMove *shown)
{
    const SpnMove *move = shown->move;
    const int rise = move->mistakes[1] - move->mistakes[0];
    if (move->bar)
        return g_strdup(move->bar == SPN_MOVE_TOO_LONG
                            ? "the weights would grow\npast their fixed length"
                            : "the first example\nmust keep its votes");
    if (rise <= 0)
        return g_strdup("the total does not rise,\nso the flip is kept");
    if (shown->temperature == 0)
        return g_strdup("more mistakes: at <i>T</i> = 0\nthat is never kept");
    const double percent = 100 * exp(-rise / shown->temperature);
    return g_strdup_printf("%d more mistake%s, at <i>T</i> = %s:\n%s%.0f%% chance to be kept", rise,
                           rise == 1 ? "" : "s",
                           spn_number_text(spn_number_round(shown->temperature, 3)).chars,
                           percent < 1 ? "under " : "", fmax(percent, 1));
}

static void write_mistakes(SpnFigure *figure, const SpnShownMove *shown, SpnPoint at, double size)
{
    const int *mistakes = shown->move->mistakes;
    if (shows_recount(shown))
        spn_diagram_write(figure, at, size, MISTAKES, "<b>%d → %d</b>", mistakes[0], mistakes[1]);
    else
        spn_diagram_write(figure, at, size, MISTAKES, "<b>%d</b>", mistakes[0]);
}

static void write_decision(SpnFigure *figure, const SpnShownMove *shown, SpnPoint at, double size)
{
    const bool kept = shown->move->trial.accepted;
    if (shown->stage == SPN_DECISION)
        spn_diagram_write(figure, at, size, spn_with_term(TURNED[!kept], "kept or refused"),
                          "<b>%s</b>", kept ? "kept" : "refused");
}

/* The mistakes after each move so far, beside a thin line at their first number. */
static void draw_history(SpnFigure *figure, const SpnShownMove *shown, SpnBox box)
{
    enum { MOST_POINTS = 200, LEAST_SPAN = 12 };
    const SpnPen pen = {.ink = SPN_INK_TEXT, .term = "mistakes so far"};
    const int *energies = shown->move->energies;
    const int done = shown->number - (shown->stage < SPN_DECISION), points = MIN(done, MOST_POINTS);
    int low = energies[0], high = low;
    for (int i = 1; i <= done; i++) {
        low = MIN(low, energies[i]);
        high = MAX(high, energies[i]);
    }
    const double scale = spn_box_height(box) / MAX(high - low, LEAST_SPAN),
                 top = spn_box_centre(box).y - scale * (high - low) / 2;
    const double first = top + scale * (high - energies[0]);
    spn_diagram_join(figure, (SpnPoint){box.left, first}, (SpnPoint){box.right, first},
                     stroke(muted(pen), 0.2));
    SpnMark *line = spn_figure_add(figure, SPN_MARK_SERIES, stroke(pen, 0.55), NULL);
    for (int point = 0; point <= points; point++) {
        const int i = point == 0 ? 0 : done * point / points;
        spn_mark_add_point(line, box.left + spn_box_width(box) * i / shown->last,
                           top + scale * (high - energies[i]));
    }
    const SpnDatum start = spn_mark_datum(line, 0), end = spn_mark_datum(line, points);
    spn_figure_add_at(
        figure, SPN_MARK_SERIES,
        (SpnPen){pen.ink, .marker = SPN_MARKER_CIRCLE, .marker_scale = 1.8, .term = pen.term}, NULL,
        end.x, end.y);
    spn_diagram_write(figure, (SpnPoint){box.left - 6.5, start.y}, 0.8 * TYPE, muted(pen), "%d",
                      energies[0]);
    if (done > 0)
        spn_diagram_write(figure, (SpnPoint){end.x + 6.5, end.y}, 0.8 * TYPE, pen, "%d",
                          energies[done]);
    g_autofree char *count = spn_count_words(done);
    spn_diagram_write(figure, (SpnPoint){spn_box_centre(box).x, LINES[2]}, 0.85 * TYPE, muted(pen),
                      "mistakes after %s move%s", count, done == 1 ? "" : "s");
}

static void draw_decision(SpnFigure *figure, const SpnShownMove *shown)
{
    const double x = COLUMNS[SPN_DECISION];
    spn_diagram_write(figure, (SpnPoint){x, 14}, TYPE, MISTAKES, "mistakes");
    write_mistakes(figure, shown, (SpnPoint){x, 23}, shown->examples < 2000 ? 9.5 : 7);
    write_decision(figure, shown, (SpnPoint){x, 36}, 9.5);
    g_autofree char *reason = reason_words(shown);
    if (shown->stage == SPN_DECISION)
        spn_diagram_write(figure, (SpnPoint){x, 48.5}, 0.88 * TYPE,
                          spn_with_term(MISTAKES, "kept or refused"), "%s", reason);
    draw_history(figure, shown, (SpnBox){x - 21, 59, x + 21, 77});
}

/* The stage that is shown is underlined. */
static void write_heading(SpnFigure *figure, const SpnShownMove *shown, SpnMoveStage stage)
{
    g_autofree char *count = spn_count_words(shown->examples),
                    *check = g_strdup_printf("Check %s example%s", count,
                                             shown->examples == 1 ? "" : "s");
    const char *const headings[] = {is_binary(shown) ? "Flip a weight" : "Change a weight", check,
                                    "Keep or refuse"};
    const char *const terms[] = {PROPOSAL.term, TURNED->term, "kept or refused"};
    const SpnPen pen = {.ink = stage <= shown->stage ? SPN_INK_TEXT : SPN_INK_MUTED,
                        .term = terms[stage]};
    const double x = COLUMNS[stage];
    spn_diagram_write(figure, (SpnPoint){x, 3.2}, 0.95 * TYPE, pen, "<b>%d. %s</b>", stage + 1,
                      headings[stage]);
    if (stage == shown->stage)
        spn_diagram_join(figure, (SpnPoint){x - SIDE / 2, 7.4}, (SpnPoint){x + SIDE / 2, 7.4},
                         stroke(pen, 0.6));
}

static void draw_compact(SpnFigure *figure, const SpnShownMove *shown)
{
    const double left = SIDE / 2 + 3, right = 1.5 * SIDE + 9, y = SIDE / 2 + 3;
    figure->x = (SpnAxis){.max = 2 * SIDE + 12};
    figure->y = (SpnAxis){.max = SIDE + 15};
    draw_weights(figure, shown, (SpnPoint){left, y});
    draw_examples(figure, shown, (SpnPoint){right, y});
    write_decision(figure, shown, (SpnPoint){left, SIDE + 10}, 6.5);
    write_mistakes(figure, shown, (SpnPoint){right, SIDE + 10}, 6.5);
}

void spn_move_picture_draw(SpnFigure *figure, const SpnShownMove *shown, bool compact)
{
    figure->diagram = true;
    if (compact) {
        draw_compact(figure, shown);
        return;
    }
    figure->x = (SpnAxis){.max = WIDTH};
    figure->y = (SpnAxis){.max = HEIGHT};
    write_heading(figure, shown, SPN_PROPOSAL);
    const SpnWeightGrid grid =
        draw_weights(figure, shown, (SpnPoint){COLUMNS[SPN_PROPOSAL], GRID_Y});
    describe_weight(figure, shown, &grid);
    write_heading(figure, shown, SPN_RECOUNT);
    draw_examples(figure, shown, (SpnPoint){COLUMNS[SPN_RECOUNT], GRID_Y});
    describe_examples(figure, shown);
    write_heading(figure, shown, SPN_DECISION);
    draw_decision(figure, shown);
}
