#include "ui/plot/layout/panels.h"

#include "ui/plot/paint/draw.h"

/* Four panels stand two by two. */
enum { SQUARE_OF_PANELS = 4 };

/* A page as tall as it is wide, such as a journal's column, has its panels one above another. */
static bool is_stacked(SpnBox page)
{
    return spn_box_height(page) >= spn_box_width(page);
}

static SpnBox panel_box(SpnBox page, guint index, guint count)
{
    if (count == SQUARE_OF_PANELS) {
        const SpnPoint middle = spn_box_centre(page);
        return spn_box_between(middle, (SpnPoint){index % 2 ? page.right : page.left,
                                                  index < 2 ? page.top : page.bottom});
    }
    double width = spn_box_width(page) / count, height = spn_box_height(page) / count;
    return is_stacked(page) ? (SpnBox){page.left, index * height, page.right, (index + 1) * height}
                            : (SpnBox){index * width, page.top, (index + 1) * width, page.bottom};
}

static bool has_entry(const GArray *legend, const SpnLegendEntry *wanted)
{
    for (guint i = 0; i < legend->len; i++) {
        const SpnLegendEntry *entry = &g_array_index(legend, SpnLegendEntry, i);
        if (g_str_equal(entry->text, wanted->text) && entry->pen.ink == wanted->pen.ink)
            return true;
    }
    return false;
}

static const SpnFigure *to_lay_out(const GPtrArray *panels, guint index,
                                   const SpnFixedLayout *fixed)
{
    return fixed && fixed[index].finished ? fixed[index].finished : panels->pdata[index];
}

/* A shallow copy, without its legend if the first panel's has all of its entries. */
static SpnFigure panel_at(const GPtrArray *panels, guint index, const SpnFixedLayout *fixed)
{
    static GArray no_entries;
    const SpnFigure *first = to_lay_out(panels, 0, fixed);
    SpnFigure figure = *to_lay_out(panels, index, fixed);
    if (fixed && fixed[index].legend_outside)
        figure.legend_place = SPN_LEGEND_OUTSIDE;
    if (fixed && fixed[index].x_min < fixed[index].x_max) {
        figure.x.min = fmin(figure.x.min, fixed[index].x_min);
        figure.x.max = fmax(figure.x.max, fixed[index].x_max);
    }
    bool repeats = index > 0 && !first->notice && first->legend_place != SPN_LEGEND_DIRECT;
    for (guint i = 0; repeats && i < figure.legend->len; i++)
        repeats = has_entry(first->legend, &g_array_index(figure.legend, SpnLegendEntry, i));
    if (repeats)
        figure.legend = &no_entries;
    return figure;
}

/* The top and bottom that the axes of all panels can share. Square axes that are much smaller do
 * not count. */
static SpnBox common_band(const SpnCanvas *canvas, const GPtrArray *panels, SpnBox page,
                          SpnBox band, const SpnFixedLayout *fixed)
{
    for (guint i = 0; i < panels->len; i++) {
        SpnFigure figure = panel_at(panels, i, fixed);
        SpnLayout layout;
        spn_layout_init(&layout, canvas, &figure, panel_box(page, i, panels->len), band);
        SpnBox frame = spn_frame_box(&layout.axes.frame);
        bool counts = layout.axes.frame.has_axes;
        if (counts && is_stacked(page) && !figure.square) {
            band.left = frame.left;
            band.right = frame.right;
        } else if (counts && !is_stacked(page) &&
                   (!figure.square || spn_box_height(frame) > 0.9 * spn_box_height(band))) {
            band.top = frame.top;
            band.bottom = frame.bottom;
        }
        spn_layout_clear(&layout);
    }
    return band;
}

/* Twice, since a frame that has shrunk may move its legend outside. */
static SpnBox line_up(const SpnCanvas *canvas, const GPtrArray *panels, SpnBox page,
                      const SpnFixedLayout *fixed)
{
    SpnCanvas trial = *canvas;
    trial.losses = NULL;
    SpnBox band = page;
    for (int round = 0; round < 2 && panels->len > 1 && panels->len != SQUARE_OF_PANELS; round++)
        band = common_band(&trial, panels, page, band, fixed);
    return band;
}

/* A legend may grow in its corner, but not jump to another. */
static bool has_jumped(SpnBox before, SpnBox now)
{
    return !spn_box_is_empty(before) && spn_box_is_empty(spn_box_intersection(before, now));
}

/* Returns whether the range of earlier frames has grown. */
static bool widen_range(SpnFixedLayout *fixed, const SpnFigure *figure)
{
    if (fixed->finished || figure->diagram || !(figure->x.min < figure->x.max))
        return false;
    const bool grown = fixed->x_min < fixed->x_max &&
                       (figure->x.min < fixed->x_min || figure->x.max > fixed->x_max);
    fixed->x_min = figure->x.min;
    fixed->x_max = figure->x.max;
    return grown;
}

bool spn_panels_measure(const SpnCanvas *canvas, const GPtrArray *panels, SpnBox page,
                        SpnFixedLayout *fixed)
{
    const SpnBox band = line_up(canvas, panels, page, fixed);
    bool again = false;
    for (guint i = 0; i < panels->len; i++) {
        const SpnFigure figure = panel_at(panels, i, fixed);
        SpnLayout layout;
        spn_layout_init(&layout, canvas, &figure, panel_box(page, i, panels->len),
                        spn_box_intersection(band, fixed[i].bounds));
        const bool inside = layout.legend.rows > 0 && layout.legend.is_inside;
        const bool outside = layout.axes.frame.legend_outside ||
                             (inside && has_jumped(fixed[i].legend, layout.legend.box));
        again |= outside && !fixed[i].legend_outside;
        again |= widen_range(&fixed[i], &figure);
        fixed[i].legend_outside |= outside;
        fixed[i].legend = inside ? layout.legend.box : fixed[i].legend;
        if (layout.axes.frame.has_axes)
            fixed[i].bounds = spn_frame_box(&layout.axes.frame);
        spn_layout_clear(&layout);
    }
    return again;
}

static bool reads(const char *markup, const char *words)
{
    g_autofree char *plain = NULL;
    return markup && pango_parse_markup(markup, -1, 0, NULL, &plain, NULL, NULL) &&
           g_str_equal(plain, words);
}

static double distance_to_ink(const SpnFigure *figure, const SpnFrame *frame, SpnInk ink,
                              SpnPoint from)
{
    double least = INFINITY;
    for (guint i = 0; i < figure->marks->len; i++) {
        const SpnMark *mark = figure->marks->pdata[i];
        const bool drawn =
            mark->kind == SPN_MARK_SERIES && mark->pen.ink == ink && mark->pen.fade < 1;
        for (guint j = 0; drawn && j < mark->data->len; j++) {
            const SpnDatum datum = spn_mark_datum(mark, j);
            const SpnPoint at = spn_frame_locate(frame, datum.x, datum.y);
            least = fmin(least, hypot(at.x - from.x, at.y - from.y));
        }
    }
    return least;
}

/* In an animation, a name beside a curve is hidden until the curve has come near it. */
static void withhold_names(SpnLayout *layout, const SpnFigure *finished, const SpnFigure *now)
{
    const SpnFrame *frame = &layout->axes.frame;
    for (guint i = layout->captions->len; i-- > 0;) {
        const SpnCaption *caption = &g_array_index(layout->captions, SpnCaption, i);
        const SpnPoint centre = spn_box_centre(caption->box);
        if (!spn_box_contains(spn_frame_box(frame), centre) ||
            spn_box_contains(layout->legend.box, centre))
            continue;
        bool early = false;
        for (guint j = 0; j < finished->legend->len; j++) {
            const SpnLegendEntry *entry = &g_array_index(finished->legend, SpnLegendEntry, j);
            early |= reads(entry->text, pango_layout_get_text(caption->text->layout)) &&
                     distance_to_ink(now, frame, entry->pen.ink, centre) >
                         distance_to_ink(finished, frame, entry->pen.ink, centre) +
                             caption->text->width / 2;
        }
        if (early)
            g_array_remove_index(layout->captions, i);
    }
}

void spn_panels_draw(const SpnCanvas *canvas, const GPtrArray *panels, SpnBox page,
                     const SpnFixedLayout *fixed)
{
    const SpnBox band = fixed ? page : line_up(canvas, panels, page, NULL);
    spn_draw_background(canvas, page);
    for (guint i = 0; i < panels->len; i++) {
        const SpnFigure figure = panel_at(panels, i, fixed);
        SpnLayout layout;
        spn_layout_init(&layout, canvas, &figure, panel_box(page, i, panels->len),
                        fixed ? fixed[i].bounds : band);
        if (fixed && fixed[i].finished)
            withhold_names(&layout, fixed[i].finished, panels->pdata[i]);
        spn_draw_figure(canvas, &layout, panels->pdata[i]);
        spn_layout_clear(&layout);
    }
}
