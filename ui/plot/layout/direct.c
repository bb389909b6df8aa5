/* Names beside their curves, in place of a legend. */
#include "ui/plot/layout/labels.h"

#include <string.h>

enum { STOPS = 24, MOST_PIECES = 400 };

static bool is_in_pen(const SpnMark *mark, const SpnPen *pen)
{
    const SpnPen *own = &mark->pen;
    return mark->kind == SPN_MARK_SERIES && mark->text && own->ink == pen->ink &&
           own->dash == pen->dash && own->marker == pen->marker && own->hollow == pen->hollow &&
           fabs(own->fade - pen->fade) < 0.3;
}

/* The mark's visible point that is nearest to this horizontal position. */
static bool find_anchor(const SpnFrame *frame, const SpnMark *mark, double x, double reach,
                        SpnPoint *anchor)
{
    const double ends[] = {spn_scale_to_value(&frame->x, x - 2 * reach),
                           spn_scale_to_value(&frame->x, x + 2 * reach)};
    const double low = fmin(ends[0], ends[1]), high = fmax(ends[0], ends[1]);
    for (guint i = 0; i < mark->data->len; i++) {
        const SpnDatum before = spn_mark_datum(mark, i - (i > 0)), datum = spn_mark_datum(mark, i);
        if ((before.x < low && datum.x < low) || (before.x > high && datum.x > high))
            continue;
        const SpnPoint from = spn_frame_locate(frame, before.x, before.y);
        SpnPoint at = spn_frame_locate(frame, datum.x, datum.y);
        if (mark->pen.width > 0 && (from.x - x) * (at.x - x) < 0)
            at = (SpnPoint){x, from.y + (at.y - from.y) * (x - from.x) / (at.x - from.x)};
        if (fabs(at.x - x) <= reach && spn_frame_shows(frame, at)) {
            *anchor = at;
            return true;
        }
    }
    return false;
}

/* A name that reaches far past the end of its line would be read as that of the next one. */
static bool is_along(const SpnFrame *frame, const GPtrArray *own, SpnBox box)
{
    double left = INFINITY, right = -INFINITY;
    for (guint i = 0; i < own->len; i++) {
        const SpnMark *mark = own->pdata[i];
        if (mark->pen.marker != SPN_MARKER_NONE) /* a series that may still grow */
            return true;
        for (guint j = 0; j < mark->data->len; j++) {
            const SpnDatum datum = spn_mark_datum(mark, j);
            const double x = spn_frame_locate(frame, datum.x, datum.y).x;
            left = fmin(left, x);
            right = fmax(right, x);
        }
    }
    const double overlap = fmin(box.right, right) - fmax(box.left, left);
    return overlap >= 0.75 * fmin(box.right - box.left, right - left);
}

static double distance_to_box(SpnBox box, SpnPoint point)
{
    return hypot(fmax(fmax(box.left - point.x, point.x - box.right), 0),
                 fmax(fmax(box.top - point.y, point.y - box.bottom), 0));
}

/* Of the mark's points, and of places along the lines between them. */
static double distance_to_mark(const SpnFrame *frame, const SpnMark *mark, SpnBox box)
{
    const double spacing = spn_box_height(box) / 4;
    double least = INFINITY;
    SpnPoint before = {NAN, NAN};
    for (guint i = 0; i < mark->data->len; i++) {
        const SpnDatum datum = spn_mark_datum(mark, i);
        const SpnPoint at = spn_frame_locate(frame, datum.x, datum.y);
        const double length = mark->pen.width > 0 ? hypot(at.x - before.x, at.y - before.y) : 0;
        const int pieces = length > spacing ? (int)fmin(length / spacing, MOST_PIECES) : 1;
        for (int piece = 0; piece < pieces; piece++) {
            const double back = (double)piece / pieces;
            const SpnPoint place = piece == 0 ? at
                                              : (SpnPoint){at.x + back * (before.x - at.x),
                                                           at.y + back * (before.y - at.y)};
            if (spn_frame_shows(frame, place))
                least = fmin(least, distance_to_box(box, place));
        }
        before = at;
    }
    return least;
}

/* How much nearer a name is to its own marks than to any other line. Faint ones do not count. */
static double margin_of(const SpnFigure *figure, const SpnFrame *frame, GPtrArray *own, SpnBox box)
{
    double to_own = INFINITY, to_others = INFINITY;
    for (guint i = 0; i < figure->marks->len; i++) {
        const SpnMark *mark = figure->marks->pdata[i];
        if (g_ptr_array_find(own, mark, NULL))
            to_own = fmin(to_own, distance_to_mark(frame, mark, box));
        else if (mark->kind == SPN_MARK_SERIES && mark->pen.width > 0 && mark->pen.fade < 0.5)
            to_others = fmin(to_others, distance_to_mark(frame, mark, box));
    }
    return to_others - to_own;
}

/* What a place must offer, in the size of the type. */
typedef struct {
    double air;    /* free on the far sides */
    double margin; /* as in margin_of */
} Demand;

static bool try_beside(const SpnFigure *figure, const SpnFrame *frame, SpnSpace *space,
                       GPtrArray *own, const SpnText *text, SpnPoint anchor, Demand demand,
                       SpnBox *box)
{
    const double air = demand.air * text->size;
    static const SpnPoint sides[] = {{0, -1}, {0, 1},   {1, -1}, {-1, 1},
                                     {1, 1},  {-1, -1}, {1, 0},  {-1, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        const SpnPoint side = sides[i];
        const double gap = (side.x != 0 && side.y != 0 ? 0.45 : 0.7) * text->size;
        const SpnPoint centre = {anchor.x + side.x * (text->width / 2 + gap),
                                 anchor.y + side.y * (text->height / 2 + gap)};
        *box = (SpnBox){centre.x - text->width / 2, centre.y - text->height / 2,
                        centre.x + text->width / 2, centre.y + text->height / 2};
        const SpnBox wanted = {box->left - (side.x < 0) * air, box->top - (side.y < 0) * air,
                               box->right + (side.x > 0) * air, box->bottom + (side.y > 0) * air};
        if (spn_space_is_free(space, wanted, SPN_COVER_NONE) && is_along(frame, own, *box) &&
            margin_of(figure, frame, own, *box) >= demand.margin * text->size)
            return true;
    }
    return false;
}

/* Where several curves have one pen, as grey ones do, a mark must also bear the name. */
static bool belongs(const SpnFigure *figure, const SpnMark *mark, const SpnPen *pen,
                    const char *name)
{
    if (!is_in_pen(mark, pen))
        return false;
    int sharers = 0;
    for (guint i = 0; i < figure->legend->len; i++) {
        const SpnPen *other = &g_array_index(figure->legend, SpnLegendEntry, i).pen;
        sharers += other->ink == pen->ink && other->dash == pen->dash &&
                   other->marker == pen->marker && other->hollow == pen->hollow && other->width > 0;
    }
    const char *found = strstr(mark->text, name);
    return sharers < 2 || (found && strchr(":,", found[strlen(name)]));
}

/* From the middle outwards, in a fixed order, so that a name stays put while its curve grows. */
static bool find_place(const SpnFigure *figure, const SpnFrame *frame, SpnSpace *space,
                       const SpnPen *pen, const char *name, const SpnText *text, SpnBox *box)
{
    /* The last is for lines that lie on one another. None lets a name be nearer to another line. */
    static const Demand demands[] = {{1, 0.8}, {0, 0.3}, {0, -0.05}};
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    for (guint i = 0; i < figure->marks->len; i++)
        if (belongs(figure, figure->marks->pdata[i], pen, name))
            g_ptr_array_add(own, figure->marks->pdata[i]);
    const double step = (frame->x.end - frame->x.start) / STOPS;
    for (int attempt = 0; attempt < (int)G_N_ELEMENTS(demands) * STOPS; attempt++) {
        const int stop = attempt % STOPS;
        const int offset = stop % 2 ? -(stop + 1) / 2 : stop / 2;
        const double x = frame->x.start + step * (STOPS / 2.0 + 0.5 + offset);
        for (guint i = 0; i < own->len; i++) {
            SpnPoint anchor;
            if (find_anchor(frame, own->pdata[i], x, fabs(step) / 2, &anchor) &&
                try_beside(figure, frame, space, own, text, anchor, demands[attempt / STOPS], box))
                return true;
        }
    }
    return false;
}

void spn_direct_place(const SpnCanvas *canvas, const SpnFigure *figure, const SpnFrame *frame,
                      SpnSpace *space, GArray *entries, GArray *captions)
{
    for (guint i = 0; i < entries->len; i++) {
        const SpnLegendEntry *entry = &g_array_index(entries, SpnLegendEntry, i);
        SpnText *text = spn_text_get(canvas, entry->text, 1);
        SpnPen plain = entry->pen;
        plain.marker = SPN_MARKER_NONE;
        SpnBox box;
        if (entry->filled || (plain.width == 0 && !entry->pen.marker) ||
            !(find_place(figure, frame, space, &entry->pen, entry->text, text, &box) ||
              (plain.width > 0 &&
               find_place(figure, frame, space, &plain, entry->text, text, &box))))
            continue;
        /* Two names in a row need far more than a word's space between them. */
        spn_space_take(space, (SpnBox){box.left - 2 * text->size, box.top - text->size / 2,
                                       box.right + 2 * text->size, box.bottom + text->size / 2});
        spn_caption_add(captions, text, box.left, box.top, entry->pen.ink);
        g_array_remove_index(entries, i--);
    }
}
