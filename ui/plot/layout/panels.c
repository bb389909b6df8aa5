#include "ui/plot/layout/panels.h"

#include "ui/plot/paint/draw.h"

/* Four panels stand two by two. */
enum { SQUARE_OF_PANELS = 4 };

/* A page as tall as it is wide, such as a journal's column, has its panels one above another. */
static bool is_stacked(SpnBox page)
{
    return spn_box_height(page) >= spn_box_width(page);
}

static SpnBox panel_box(SpnBox page, guint index, guint count, bool stacked)
{
    if (count == SQUARE_OF_PANELS) {
        const SpnPoint middle = spn_box_centre(page);
        return spn_box_between(middle, (SpnPoint){index % 2 ? page.right : page.left,
                                                  index < 2 ? page.top : page.bottom});
    }
    double width = spn_box_width(page) / count, height = spn_box_height(page) / count;
    return stacked ? (SpnBox){page.left, index * height, page.right, (index + 1) * height}
                   : (SpnBox){index * width, page.top, (index + 1) * width, page.bottom};
}

static bool has_entry(const GArray *legend, const SpnLegendEntry *wanted)
{
    for (guint i = 0; i < legend->len; i++) {
        const SpnLegendEntry *entry = &g_array_index(legend, SpnLegendEntry, i);
        if (g_str_equal(entry->text, wanted->text) && entry->pen.ink == wanted->pen.ink &&
            entry->pen.marker == wanted->pen.marker && entry->pen.dash == wanted->pen.dash)
            return true;
    }
    return false;
}

static const SpnFigure *to_lay_out(const GPtrArray *panels, guint index,
                                   const SpnFixedLayout *fixed)
{
    return fixed && fixed[index].finished ? fixed[index].finished : panels->pdata[index];
}

/* Shallow copies of the panels, as they are laid out. */
typedef struct {
    SpnFigure *figures;
    guint count;
    bool stacked;
    SpnBox area; /* of the page, less a legend that all of them share */
    GArray *shared_entries;
    GPtrArray *headings; /* the texts of those that name a panel */
    SpnLegend shared;
} Panels;

static void clear_panels(Panels *panels)
{
    for (guint i = 0; i < panels->count; i++)
        g_array_unref(panels->figures[i].legend);
    g_free(panels->figures);
    g_array_unref(panels->shared_entries);
    g_ptr_array_unref(panels->headings);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Panels, clear_panels)

static bool is_explained_before(const Panels *panels, guint index, const SpnLegendEntry *entry)
{
    for (const SpnFigure *earlier = panels->figures; earlier < panels->figures + index; earlier++)
        if (!earlier->notice && earlier->legend_place != SPN_LEGEND_DIRECT &&
            has_entry(earlier->legend, entry))
            return true;
    return false;
}

/* Each legend keeps only the entries that no earlier panel has. */
static Panels copy_panels(const GPtrArray *originals, SpnBox page, const SpnFixedLayout *fixed)
{
    Panels panels = {g_new(SpnFigure, originals->len),
                     originals->len,
                     is_stacked(page),
                     page,
                     g_array_new(false, false, sizeof(SpnLegendEntry)),
                     .headings = g_ptr_array_new_with_free_func(g_free)};
    for (guint i = 0; i < panels.count; i++) {
        SpnFigure *figure = &panels.figures[i];
        *figure = *to_lay_out(originals, i, fixed);
        if (fixed && fixed[i].legend_outside)
            figure->legend_place = SPN_LEGEND_OUTSIDE;
        if (fixed && fixed[i].x_min < fixed[i].x_max) {
            figure->x.min = fmin(figure->x.min, fixed[i].x_min);
            figure->x.max = fmax(figure->x.max, fixed[i].x_max);
        }
        const GArray *all = figure->legend;
        figure->legend = g_array_new(false, false, sizeof(SpnLegendEntry));
        for (guint j = 0; j < all->len; j++)
            if (!is_explained_before(&panels, i, &g_array_index(all, SpnLegendEntry, j)))
                g_array_append_val(figure->legend, g_array_index(all, SpnLegendEntry, j));
    }
    return panels;
}

static SpnLayout lay_out(const SpnCanvas *canvas, const Panels *panels, guint index, SpnBox bounds)
{
    SpnLayout layout;
    spn_layout_init(&layout, canvas, &panels->figures[index],
                    panel_box(panels->area, index, panels->count, panels->stacked), bounds);
    return layout;
}

static bool any_legend_outside(const SpnCanvas *canvas, const Panels *panels, SpnBox band)
{
    SpnCanvas trial = *canvas;
    trial.losses = NULL;
    bool any = false;
    for (guint i = 0; i < panels->count && !any; i++) {
        SpnLayout layout = lay_out(&trial, panels, i, band);
        any = layout.legend.rows > 0 && !layout.legend.is_inside;
        spn_layout_clear(&layout);
    }
    return any;
}

/* A legend under one narrow panel would flatten all the frames. So the legends of lettered panels
 * become one strip across the page, in which a letter heads what each panel adds. */
static bool share_legend(const SpnCanvas *canvas, Panels *panels)
{
    GArray *entries = panels->shared_entries;
    for (const SpnFigure *figure = panels->figures; figure < panels->figures + panels->count;
         figure++) {
        if (figure->notice || figure->legend->len == 0 || figure->legend_place == SPN_LEGEND_NONE)
            continue;
        if (figure > panels->figures) {
            const SpnLegendEntry heading = {.text =
                                                g_strdup_printf("in <b>(%c)</b>:", figure->letter)};
            g_ptr_array_add(panels->headings, heading.text);
            g_array_append_val(entries, heading);
        }
        g_array_append_vals(entries, figure->legend->data, figure->legend->len);
    }
    SpnBox rest = spn_box_grown(panels->area, -0.5 * canvas->style->font_size);
    if (!spn_legend_place_strip(&panels->shared, canvas, entries, spn_box_height(rest) / 3, &rest))
        return false;
    panels->area.bottom = panels->shared.box.top;
    for (guint i = 0; i < panels->count; i++)
        g_array_set_size(panels->figures[i].legend, 0);
    return true;
}

static void draw_shared_legend(const SpnCanvas *canvas, const Panels *panels)
{
    g_autoptr(GArray) captions = g_array_new(false, false, sizeof(SpnCaption));
    spn_legend_add_captions(&panels->shared, canvas, panels->shared_entries, captions);
    spn_legend_draw_samples(&panels->shared, canvas, panels->shared_entries);
    spn_captions_draw(canvas, captions);
}

/* The top and bottom that the axes of all panels can share. Square axes that are much smaller do
 * not count. */
static SpnBox common_band(const SpnCanvas *canvas, const Panels *panels, SpnBox band)
{
    const bool stacked = panels->stacked;
    for (guint i = 0; i < panels->count; i++) {
        const bool square = panels->figures[i].square;
        SpnLayout layout = lay_out(canvas, panels, i, band);
        SpnBox frame = spn_frame_box(&layout.axes.frame);
        bool counts = layout.axes.frame.has_axes;
        if (counts && stacked && !square) {
            band.left = frame.left;
            band.right = frame.right;
        } else if (counts && !stacked &&
                   (!square || spn_box_height(frame) > 0.9 * spn_box_height(band))) {
            band.top = frame.top;
            band.bottom = frame.bottom;
        }
        spn_layout_clear(&layout);
    }
    return band;
}

/* Twice, since a frame that has shrunk may move its legend outside. */
static SpnBox line_up(const SpnCanvas *canvas, const Panels *panels)
{
    SpnCanvas trial = *canvas;
    trial.losses = NULL;
    SpnBox band = panels->area;
    for (int round = 0; round < 2 && panels->count > 1 && panels->count != SQUARE_OF_PANELS;
         round++)
        band = common_band(&trial, panels, band);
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
    g_auto(Panels) copies = copy_panels(panels, page, fixed);
    const SpnBox band = line_up(canvas, &copies);
    bool again = false;
    for (guint i = 0; i < panels->len; i++) {
        SpnLayout layout = lay_out(canvas, &copies, i, spn_box_intersection(band, fixed[i].bounds));
        const bool inside = layout.legend.rows > 0 && layout.legend.is_inside;
        const bool outside = layout.axes.frame.legend_outside ||
                             (inside && has_jumped(fixed[i].legend, layout.legend.box));
        again |= outside && !fixed[i].legend_outside;
        again |= widen_range(&fixed[i], &copies.figures[i]);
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
    g_auto(Panels) copies = copy_panels(panels, page, fixed);
    SpnBox band = fixed ? page : line_up(canvas, &copies);
    const bool shared = !fixed && copies.count > 1 && copies.figures->letter &&
                        any_legend_outside(canvas, &copies, band) && share_legend(canvas, &copies);
    spn_draw_background(canvas, page);
    if (shared) {
        band = line_up(canvas, &copies);
        draw_shared_legend(canvas, &copies);
    }
    for (guint i = 0; i < panels->len; i++) {
        SpnLayout layout = lay_out(canvas, &copies, i, fixed ? fixed[i].bounds : band);
        if (fixed && fixed[i].finished)
            withhold_names(&layout, fixed[i].finished, panels->pdata[i]);
        spn_draw_figure(canvas, &layout, panels->pdata[i]);
        spn_layout_clear(&layout);
    }
}
