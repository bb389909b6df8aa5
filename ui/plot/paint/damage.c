#include "ui/plot/paint/damage.h"

#include "ui/plot/paint/marker.h"
#include "ui/plot/paint/marks.h"

static const SpnBox everywhere = {-INFINITY, -INFINITY, INFINITY, INFINITY};

typedef struct {
    const SpnFrame *frame;
    const SpnStyle *style;
    SpnBox box;
} Damage;

static void include(Damage *damage, SpnBox box, double margin)
{
    damage->box = spn_box_union(damage->box, spn_box_grown(box, margin));
}

static bool same_box(SpnBox a, SpnBox b)
{
    return a.left == b.left && a.top == b.top && a.right == b.right && a.bottom == b.bottom;
}

static bool same_pen(const SpnPen *a, const SpnPen *b)
{
    return a->ink == b->ink && a->dash == b->dash && a->marker == b->marker &&
           a->hollow == b->hollow && a->fade == b->fade && a->width == b->width &&
           a->marker_scale == b->marker_scale;
}

static bool same_number(double a, double b)
{
    return a == b || (isnan(a) && isnan(b));
}

static bool same_datum(SpnDatum a, SpnDatum b)
{
    return same_number(a.x, b.x) && same_number(a.y, b.y) && same_number(a.low, b.low) &&
           same_number(a.high, b.high);
}

/* Of a series or an area, the data from `first` to before `end` and the edges that touch them. */
static void include_points(Damage *damage, const SpnMark *mark, int first, int end)
{
    const SpnFrame *frame = damage->frame;
    const int count = (int)mark->data->len;
    const bool closed = mark->kind == SPN_MARK_AREA, joined = closed || mark->pen.width > 0;
    SpnBox box = SPN_NO_BOX, bar;
    for (int i = first - joined; i < end + joined && count > 0; i++) {
        if (!closed && (i < 0 || i >= count))
            continue;
        const SpnDatum datum = spn_mark_datum(mark, (i + count) % count);
        const SpnPoint point = spn_frame_locate(frame, datum.x, datum.y);
        if (!isnan(point.x + point.y))
            box = (SpnBox){MIN(box.left, point.x), MIN(box.top, point.y), MAX(box.right, point.x),
                           MAX(box.bottom, point.y)};
        else if (closed) /* its edge goes on to some other corner */
            box = everywhere;
        if (!closed && spn_frame_error_bar(frame, datum, &bar))
            box = spn_box_union(box, bar);
    }
    const SpnStyle *style = damage->style;
    const double reach = fmax(spn_marker_reach(style, &mark->pen), style->marker_size / 2) +
                         mark->pen.width * style->line_width;
    box = spn_box_intersection(box, spn_box_grown(spn_frame_box(frame), 1));
    if (box.left <= box.right && box.top <= box.bottom)
        include(damage, box, reach);
}

static void include_data(Damage *damage, const SpnMark *mark, int first, int end)
{
    const double reach = mark->pen.width * damage->style->line_width;
    if (mark->kind == SPN_MARK_SERIES || mark->kind == SPN_MARK_AREA) {
        include_points(damage, mark, first, end);
    } else if (mark->kind == SPN_MARK_X_RULE || mark->kind == SPN_MARK_Y_RULE) {
        SpnBox rule;
        for (int i = first; i < end; i++)
            if (spn_frame_rule(damage->frame, mark->kind, spn_mark_datum(mark, i), &rule))
                include(damage, rule, reach);
    } else if (mark->kind == SPN_MARK_TILES) {
        for (int i = first; i < end; i++)
            include(damage, spn_frame_block(damage->frame, mark->kind, spn_mark_datum(mark, i)), 0);
    } else if (first < end) {
        include(damage, spn_frame_box(damage->frame), reach);
    }
}

static void include_mark(Damage *damage, const SpnMark *mark)
{
    include_data(damage, mark, 0, (int)mark->data->len);
}

/* How many data in a row agree, from a's i-th and b's j-th in steps of `step`. */
static int agreement(const SpnMark *a, int i, const SpnMark *b, int j, int step, int most)
{
    int count = 0;
    while (count < most &&
           same_datum(spn_mark_datum(a, i + count * step), spn_mark_datum(b, j + count * step)))
        count++;
    return count;
}

static void compare_data(Damage *damage, const SpnMark *a, const SpnMark *b)
{
    const int in_a = (int)a->data->len, in_b = (int)b->data->len, fewer = MIN(in_a, in_b);
    const int head = agreement(a, 0, b, 0, 1, fewer), gained = (in_b - in_a) / 2;
    if (head == in_a && head == in_b)
        return;
    /* The area of a loop grows at both ends. */
    if (a->kind == SPN_MARK_AREA && gained > 0 && agreement(a, 0, b, gained, 1, in_a) == in_a) {
        include_data(damage, b, 0, gained);
        include_data(damage, b, gained + in_a, in_b);
        return;
    }
    /* A change shifts all the dashes after it. */
    const int tail =
        a->pen.dash == SPN_SOLID ? agreement(a, in_a - 1, b, in_b - 1, -1, fewer - head) : 0;
    include_data(damage, a, head, in_a - tail);
    include_data(damage, b, head, in_b - tail);
}

static GPtrArray *drawn_marks(const GPtrArray *marks, const SpnStyle *style)
{
    GPtrArray *drawn = g_ptr_array_sized_new(marks->len);
    for (guint i = 0; i < marks->len; i++)
        if (spn_mark_is_drawn(marks->pdata[i], style))
            g_ptr_array_add(drawn, marks->pdata[i]);
    return drawn;
}

/* Any pairing that keeps the order is right; a good one makes the damage small. Where two marks
 * look different, the longer list is taken to have one more. */
static void compare_marks(Damage *damage, const GPtrArray *before, const GPtrArray *after)
{
    g_autoptr(GPtrArray) old = drawn_marks(before, damage->style);
    g_autoptr(GPtrArray) new = drawn_marks(after, damage->style);
    guint i = 0, j = 0;
    while (i < old->len && j < new->len) {
        const SpnMark *a = old->pdata[i], *b = new->pdata[j];
        if (a->kind == b->kind && same_pen(&a->pen, &b->pen))
            compare_data(damage, old->pdata[i++], new->pdata[j++]);
        else
            include_mark(damage, old->len - i > new->len - j ? old->pdata[i++] : new->pdata[j++]);
    }
    while (i < old->len)
        include_mark(damage, old->pdata[i++]);
    while (j < new->len)
        include_mark(damage, new->pdata[j++]);
}

static bool has_caption(const GArray *captions, const SpnCaption *wanted)
{
    for (guint i = 0; i < captions->len; i++) {
        const SpnCaption *caption = &g_array_index(captions, SpnCaption, i);
        if (caption->text == wanted->text && same_box(caption->box, wanted->box) &&
            caption->ink == wanted->ink && caption->turned == wanted->turned &&
            caption->has_leader == wanted->has_leader && caption->target.x == wanted->target.x &&
            caption->target.y == wanted->target.y)
            return true;
    }
    return false;
}

static void include_own_captions(Damage *damage, const GArray *captions, const GArray *others)
{
    for (guint i = 0; i < captions->len; i++) {
        const SpnCaption *caption = &g_array_index(captions, SpnCaption, i);
        if (!has_caption(others, caption))
            include(damage, spn_caption_extent(caption), 0);
    }
}

static void compare_legends(Damage *damage, const SpnLayout *a, const SpnLayout *b)
{
    bool same = same_box(a->legend.box, b->legend.box) && a->legend.rows == b->legend.rows &&
                a->legend.columns == b->legend.columns && a->entries->len == b->entries->len;
    for (int i = 0; same && i < a->legend.columns; i++)
        same = a->legend.text_widths[i] == b->legend.text_widths[i];
    for (int i = 0; same && i < MAX(a->legend.strip_count, b->legend.strip_count); i++)
        same = a->legend.starts[i].x == b->legend.starts[i].x;
    for (guint i = 0; same && i < a->entries->len; i++) {
        const SpnLegendEntry *one = &g_array_index(a->entries, SpnLegendEntry, i),
                             *other = &g_array_index(b->entries, SpnLegendEntry, i);
        same = same_pen(&one->pen, &other->pen) && one->filled == other->filled;
    }
    if (!same && a->legend.rows > 0)
        include(damage, a->legend.box, damage->style->font_size);
    if (!same && b->legend.rows > 0)
        include(damage, b->legend.box, damage->style->font_size);
}

static bool same_scale(const SpnScale *a, const SpnScale *b)
{
    return a->min == b->min && a->max == b->max && a->start == b->start && a->end == b->end &&
           a->log == b->log && a->zero_offset == b->zero_offset;
}

static bool same_ticks(const SpnTicks *a, const SpnTicks *b)
{
    bool same = a->major_count == b->major_count && a->minor_count == b->minor_count;
    for (int i = 0; same && i < a->major_count; i++)
        same = a->major[i].value == b->major[i].value;
    return same;
}

static bool same_axes(const SpnAxes *a, const SpnAxes *b)
{
    return a->frame.has_axes == b->frame.has_axes && a->has_cells == b->has_cells &&
           same_scale(&a->frame.x, &b->frame.x) && same_scale(&a->frame.y, &b->frame.y) &&
           same_ticks(&a->x_ticks, &b->x_ticks) && same_ticks(&a->y_ticks, &b->y_ticks);
}

SpnBox spn_damage_between(const SpnLaidOut *before, const SpnLaidOut *after, const SpnStyle *style)
{
    const SpnLayout *old = &before->layout, *new = &after->layout;
    if (!same_axes(&old->axes, &new->axes))
        return everywhere;
    const SpnStyle of_marks = spn_layout_mark_style(new, style);
    Damage damage = {&new->axes.frame, &of_marks, SPN_NO_BOX};
    if (new->axes.frame.has_axes || new->unit > 0)
        compare_marks(&damage, before->marks, after->marks);
    compare_legends(&damage, old, new);
    include_own_captions(&damage, old->captions, new->captions);
    include_own_captions(&damage, new->captions, old->captions);
    return damage.box;
}
