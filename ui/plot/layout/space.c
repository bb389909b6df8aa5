#include "ui/plot/layout/space.h"

#include "ui/plot/paint/marker.h"
#include "ui/plot/paint/path.h"

#include <math.h>

enum { MAX_CELLS_PER_SIDE = 256 };

struct SpnSpace {
    SpnBox box;
    double cell;
    int columns, rows;
    guint8 cover[]; /* SpnCover, row by row */
};

typedef struct {
    int left, top, right, bottom; /* inclusive */
} Cells;

static int index_of(double offset, double cell, int count)
{
    double index = offset / cell;
    return (int)CLAMP(index, 0, count - 1);
}

static Cells cells_under(const SpnSpace *space, SpnBox box)
{
    return (Cells){index_of(box.left - space->box.left, space->cell, space->columns),
                   index_of(box.top - space->box.top, space->cell, space->rows),
                   index_of(box.right - space->box.left, space->cell, space->columns),
                   index_of(box.bottom - space->box.top, space->cell, space->rows)};
}

static void cover_box(SpnSpace *space, SpnBox box, SpnCover cover)
{
    Cells cells = cells_under(space, box);
    for (int row = cells.top; row <= cells.bottom; row++)
        for (int i = row * space->columns + cells.left; i <= row * space->columns + cells.right;
             i++)
            space->cover[i] = MAX(space->cover[i], cover);
}

static void cover_segment(SpnSpace *space, SpnPoint a, SpnPoint b, double reach)
{
    double dx = b.x - a.x, dy = b.y - a.y;
    if (isnan(dx))
        return;
    int steps = 1 + (int)(fmin(fabs(dx), fabs(dy)) / space->cell);
    for (int i = 0; i < steps; i++) {
        SpnPoint from = {a.x + dx * i / steps, a.y + dy * i / steps};
        SpnPoint to = {from.x + dx / steps, from.y + dy / steps};
        cover_box(space, spn_box_grown(spn_box_between(from, to), reach), SPN_COVER_DATA);
    }
}

static void cover_series(SpnSpace *space, const SpnFrame *frame, const SpnMark *mark,
                         const SpnStyle *style)
{
    if (mark->pen.width > 0) {
        double tolerance = space->cell / 8;
        g_autoptr(GArray) path = spn_path_of_line(frame, mark, tolerance);
        for (guint i = 1; i < path->len; i++)
            cover_segment(space, spn_path_points(path)[i - 1], spn_path_points(path)[i],
                          mark->pen.width * style->line_width / 2 + tolerance);
    }
    double reach = spn_marker_reach(style, &mark->pen);
    for (guint i = 0; i < mark->data->len; i++) {
        SpnDatum datum = spn_mark_datum(mark, i);
        SpnBox bar;
        if (spn_frame_error_bar(frame, datum, &bar))
            cover_box(space, spn_box_grown(bar, style->marker_size / 3), SPN_COVER_DATA);
        if (reach == 0)
            continue;
        SpnPoint point = spn_frame_locate(frame, datum.x, datum.y);
        if (spn_frame_shows(frame, point))
            cover_box(space, spn_box_grown(spn_box_between(point, point), reach), SPN_COVER_DATA);
    }
}

/* Covers the outline, and each row from its leftmost crossing to its rightmost. */
static void cover_area(SpnSpace *space, const SpnFrame *frame, const SpnMark *mark)
{
    g_autoptr(GArray) path = spn_path_of_area(frame, mark, space->cell / 8);
    const SpnPoint *corners = spn_path_points(path);
    for (guint i = 0; i < path->len; i++)
        cover_segment(space, corners[i], corners[(i + 1) % path->len], 0);
    for (int row = 0; row < space->rows; row++) {
        double y = space->box.top + (row + 0.5) * space->cell;
        SpnBox span = {INFINITY, y, -INFINITY, y};
        for (guint i = 0, before = path->len - 1; i < path->len; before = i++) {
            SpnPoint a = corners[before], b = corners[i];
            if ((a.y < y) == (b.y < y))
                continue;
            double x = a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x);
            span.left = MIN(span.left, x);
            span.right = MAX(span.right, x);
        }
        if (span.left <= span.right)
            cover_box(space, span, SPN_COVER_DATA);
    }
}

static void cover_mark(SpnSpace *space, const SpnFrame *frame, const SpnMark *mark,
                       const SpnStyle *style)
{
    bool is_rule = mark->kind == SPN_MARK_X_RULE || mark->kind == SPN_MARK_Y_RULE;
    if (mark->kind >= SPN_MARK_LABEL || mark->background)
        return;
    if (mark->kind == SPN_MARK_SERIES) {
        cover_series(space, frame, mark, style);
    } else if (mark->kind == SPN_MARK_AREA) {
        cover_area(space, frame, mark);
    } else if (is_rule) {
        SpnBox rule;
        for (guint i = 0; i < mark->data->len; i++)
            if (spn_frame_rule(frame, mark->kind, spn_mark_datum(mark, i), &rule))
                cover_box(space, rule,
                          mark->kind == SPN_MARK_X_RULE ? SPN_COVER_UPRIGHT : SPN_COVER_LEVEL);
    } else {
        for (guint i = 0; i < mark->data->len; i++) {
            SpnBox block = spn_frame_block(frame, mark->kind, spn_mark_datum(mark, i));
            if (!spn_box_is_empty(block))
                cover_box(space, block, SPN_COVER_DATA);
        }
    }
}

SpnSpace *spn_space_new(const SpnFigure *figure, const SpnFrame *frame, const SpnStyle *style)
{
    SpnBox box = spn_frame_box(frame);
    double width = spn_box_width(box), height = spn_box_height(box);
    double cell = fmax(style->font_size / 4, fmax(width, height) / MAX_CELLS_PER_SIDE);
    int columns = 1 + (int)(width / cell), rows = 1 + (int)(height / cell);
    SpnSpace *space = g_malloc0(sizeof *space + (size_t)columns * rows);
    *space = (SpnSpace){box, cell, columns, rows};
    for (guint i = 0; i < figure->marks->len; i++)
        cover_mark(space, frame, figure->marks->pdata[i], style);
    return space;
}

bool spn_space_is_free(const SpnSpace *space, SpnBox box, SpnCover allowed)
{
    if (!spn_box_contains(space->box, (SpnPoint){box.left, box.top}) ||
        !spn_box_contains(space->box, (SpnPoint){box.right, box.bottom}))
        return false;
    Cells cells = cells_under(space, box);
    for (int row = cells.top; row <= cells.bottom; row++) {
        guint8 most = 0;
        for (int column = cells.left; column <= cells.right; column++)
            most = MAX(most, space->cover[row * space->columns + column]);
        if (most > allowed)
            return false;
    }
    return true;
}

void spn_space_take(SpnSpace *space, SpnBox box)
{
    cover_box(space, box, SPN_COVER_DATA);
}
