#include "ui/plot/layout/labels.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_NAMES = 48, MAX_ROWS = 3 };

typedef struct {
    const SpnMark *mark;
    double x; /* of the rule */
    SpnText *text;
    double left;
} Name;

static int compare_names(const void *first, const void *second)
{
    const Name *a = first, *b = second;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : g_strcmp0(a->mark->text, b->mark->text);
}

static int collect_names(const SpnFigure *figure, const SpnFrame *frame, Name *names)
{
    int count = 0;
    for (guint i = 0; i < figure->marks->len && count < MAX_NAMES; i++) {
        const SpnMark *mark = figure->marks->pdata[i];
        SpnBox rule;
        if (mark->kind == SPN_MARK_X_RULE && mark->text && mark->data->len > 0 &&
            spn_frame_rule(frame, mark->kind, spn_mark_datum(mark, 0), &rule))
            names[count++] = (Name){.mark = mark, .x = rule.left};
    }
    qsort(names, count, sizeof *names, compare_names);
    return count;
}

/* Moves names as little as possible, in the least-squares sense, to keep them apart and in order:
 * neighbours that touch form a block, which sits at the mean of their preferred places. */
static void spread(Name **row, int count, double left, double right, double gap)
{
    struct Block {
        int first, size;
        double width, preferred;
    } blocks[MAX_NAMES];
    int top = -1;
    for (int i = 0; i < count; i++) {
        const double width = row[i]->text->width;
        blocks[++top] = (struct Block){i, 1, width, row[i]->x - width / 2};
        for (;; top--) {
            double start = fmax(
                fmin(blocks[top].preferred / blocks[top].size, right - blocks[top].width), left);
            row[blocks[top].first]->left = start;
            if (top == 0 || row[blocks[top - 1].first]->left + blocks[top - 1].width + gap <= start)
                break;
            blocks[top - 1].preferred +=
                blocks[top].preferred - blocks[top].size * (blocks[top - 1].width + gap);
            blocks[top - 1].size += blocks[top].size;
            blocks[top - 1].width += gap + blocks[top].width;
        }
    }
    for (int b = 0; b <= top; b++)
        for (int i = blocks[b].first + 1; i < blocks[b].first + blocks[b].size; i++)
            row[i]->left = row[i - 1]->left + row[i - 1]->text->width + gap;
}

/* Assigns the names to the rows in rotation, and takes those of one row that fit. */
static int fill_row(Name **row, Name *names, int count, int index, int rows, double room,
                    double gap)
{
    int taken = 0;
    for (int i = index; i < count; i += rows) {
        if (names[i].text->width > room)
            continue;
        room -= names[i].text->width + gap;
        row[taken++] = &names[i];
    }
    return taken;
}

static int rows_needed(const SpnCanvas *canvas, Name *names, int count, double room, double gap)
{
    static const struct {
        double scale;
        int rows;
    } tries[] = {{1, 1}, {0.875, 1}, {0.875, 2}, {0.875, MAX_ROWS}};
    for (size_t t = 0; t < G_N_ELEMENTS(tries); t++) {
        for (int i = 0; i < count; i++)
            names[i].text = spn_text_fit(canvas, names[i].mark->text, tries[t].scale, room, 1);
        Name *row[MAX_NAMES];
        int placed = 0;
        for (int index = 0; index < tries[t].rows; index++)
            placed += fill_row(row, names, count, index, tries[t].rows, room, gap);
        if (placed == count)
            return tries[t].rows;
    }
    return MAX_ROWS;
}

/* The gap over the frame. It grows as names are pushed aside, so that their leaders slope. */
static double lift_for(Name **row, int count, double em)
{
    double aside = 0;
    for (int i = 0; i < count; i++)
        aside = fmax(
            aside, fmax(row[i]->left - row[i]->x, row[i]->x - row[i]->left - row[i]->text->width));
    return (aside > 3 * em ? 1.1 : 0.35) * em;
}

double spn_labels_place_above(const SpnCanvas *canvas, const SpnFigure *figure,
                              const SpnFrame *frame, double left, double right, GArray *captions)
{
    Name names[MAX_NAMES], *row[MAX_NAMES];
    int count = collect_names(figure, frame, names);
    if (count == 0)
        return 0;
    double em = canvas->style->font_size, gap = 1.1 * em, lift = 0;
    int rows = rows_needed(canvas, names, count, right - left, gap);
    double ascent = 0, descent = 0, edge = spn_frame_box(frame).top;
    for (int i = 0; i < count; i++) {
        ascent = fmax(ascent, names[i].text->baseline);
        descent = fmax(descent, names[i].text->height - names[i].text->baseline);
    }
    for (int index = 0; index < rows; index++) {
        int taken = fill_row(row, names, count, index, rows, right - left, gap);
        spread(row, taken, left, right, gap);
        lift = index == 0 ? lift_for(row, taken, em) : lift;
        double baseline = edge - lift - descent - index * (ascent + descent);
        for (int i = 0; captions && i < taken; i++) {
            if (row[i]->mark->pen.fade >= 1)
                continue;
            SpnText *text = row[i]->text;
            SpnCaption *caption = spn_caption_add(captions, text, row[i]->left,
                                                  baseline - text->baseline, row[i]->mark->pen.ink);
            caption->has_leader = index == 0;
            caption->target = (SpnPoint){row[i]->x, edge};
        }
    }
    return lift + rows * (ascent + descent);
}

static bool is_inside(const SpnMark *mark)
{
    return mark->text && (mark->kind == SPN_MARK_LABEL || mark->kind == SPN_MARK_Y_RULE);
}

bool spn_labels_any_inside(const SpnFigure *figure)
{
    for (guint i = 0; i < figure->marks->len; i++)
        if (is_inside(figure->marks->pdata[i]))
            return true;
    return false;
}

typedef struct {
    const SpnFrame *frame;
    SpnSpace *space;
    GArray *captions;
    const SpnMark *mark;
    SpnText *text;
    SpnCover allowed;
} Attempt;

static bool try_at(const Attempt *attempt, double left, double top)
{
    SpnText *text = attempt->text;
    SpnBox box = {left, top, left + text->width, top + text->height};
    if (!spn_space_is_free(attempt->space, box, attempt->allowed))
        return false;
    spn_space_take(attempt->space, spn_box_grown(box, text->size / 8));
    if (attempt->mark->pen.fade < 1)
        spn_caption_add(attempt->captions, text, left, top, attempt->mark->pen.ink);
    return true;
}

/* Centred on a datum. Near an edge it moves inwards, while it still lies over the datum. */
static bool try_label(const Attempt *attempt, SpnDatum datum)
{
    SpnPoint at = spn_frame_locate(attempt->frame, datum.x, datum.y);
    const SpnText *text = attempt->text;
    SpnBox inner = spn_box_grown(spn_frame_box(attempt->frame), -0.4 * text->size);
    return spn_frame_shows(attempt->frame, at) &&
           try_at(attempt,
                  fmax(fmin(at.x - text->width / 2, inner.right - text->width), inner.left),
                  fmax(fmin(at.y - text->height / 2, inner.bottom - text->height), inner.top));
}

/* Whether no curve comes within a line of text of the box. */
static bool is_apart(const Attempt *attempt, double left, double top)
{
    const SpnText *text = attempt->text;
    const SpnBox box = {left, top, left + text->width, top + text->height};
    return spn_space_is_free(
        attempt->space,
        spn_box_intersection(spn_box_grown(box, text->height), spn_frame_box(attempt->frame)),
        SPN_COVER_LEVEL);
}

/* From the right end leftwards, above the rule. Only then below it, where the name could
 * pass for that of the next rule, or of a curve unless it keeps apart from them. */
static bool try_beside_rule(const Attempt *attempt, SpnDatum datum)
{
    enum { STOPS = 12 };
    SpnBox rule;
    if (!spn_frame_rule(attempt->frame, SPN_MARK_Y_RULE, datum, &rule))
        return false;
    const SpnText *text = attempt->text;
    double inset = 0.6 * text->size, clearance = 0.3 * text->size;
    double travel = spn_box_width(rule) - 2 * inset - text->width;
    const double tops[] = {rule.top - clearance - text->height, rule.top + clearance};
    for (size_t side = 0; side < G_N_ELEMENTS(tops); side++) {
        const bool keeps_apart = side > 0 && attempt->allowed == SPN_COVER_NONE;
        for (int stop = STOPS; stop >= 0; stop--) {
            const double left = rule.left + inset + travel * stop / STOPS;
            if ((!keeps_apart || is_apart(attempt, left, tops[side])) &&
                try_at(attempt, left, tops[side]))
                return true;
        }
    }
    return false;
}

static bool try_all_data(const Attempt *attempt)
{
    const SpnMark *mark = attempt->mark;
    for (guint i = 0; i < mark->data->len; i++)
        if ((mark->kind == SPN_MARK_LABEL ? try_label : try_beside_rule)(attempt,
                                                                         spn_mark_datum(mark, i)))
            return true;
    return false;
}

void spn_labels_place_inside(const SpnCanvas *canvas, const SpnFigure *figure,
                             const SpnFrame *frame, SpnSpace *space, GArray *captions)
{
    for (guint i = 0; i < figure->marks->len; i++) {
        const SpnMark *mark = figure->marks->pdata[i];
        if (!is_inside(mark))
            continue;
        Attempt attempt = {
            frame, space, captions, mark, spn_text_get(canvas, mark->text, 1), SPN_COVER_NONE};
        if (try_all_data(&attempt))
            continue;
        attempt.text = spn_text_get(canvas, mark->text, 0.875);
        if (try_all_data(&attempt))
            continue;
        attempt.allowed = SPN_COVER_UPRIGHT;
        try_all_data(&attempt);
    }
}
