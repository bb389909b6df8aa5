#include "ui/plot/panels.h"

#include "ui/plot/draw.h"

/* A page as tall as it is wide, such as a journal's column, has its panels one above another. */
static bool is_stacked(SpnBox page)
{
    return spn_box_height(page) >= spn_box_width(page);
}

static SpnBox panel_box(SpnBox page, guint index, guint count)
{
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

/* A shallow copy, without its legend if the first panel's says it all. */
static SpnFigure panel_at(const GPtrArray *panels, guint index)
{
    static GArray no_entries;
    const SpnFigure *first = panels->pdata[0];
    SpnFigure figure = *(const SpnFigure *)panels->pdata[index];
    bool repeats = index > 0 && !first->notice && first->legend_place != SPN_LEGEND_DIRECT;
    for (guint i = 0; repeats && i < figure.legend->len; i++)
        repeats = has_entry(first->legend, &g_array_index(figure.legend, SpnLegendEntry, i));
    if (repeats)
        figure.legend = &no_entries;
    return figure;
}

/* The band of the page that all frames can fill. A square one that is much smaller just fits in. */
static SpnBox common_band(const SpnCanvas *canvas, const GPtrArray *panels, SpnBox page,
                          SpnBox band)
{
    for (guint i = 0; i < panels->len; i++) {
        SpnFigure figure = panel_at(panels, i);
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

void spn_panels_draw(const SpnCanvas *canvas, const GPtrArray *panels, SpnBox page)
{
    /* Twice, since a frame that has shrunk may send its legend outside. */
    SpnCanvas trial = *canvas;
    trial.losses = NULL;
    SpnBox band = page;
    for (int round = 0; round < 2 && panels->len > 1; round++)
        band = common_band(&trial, panels, page, band);

    spn_draw_background(canvas, page);
    for (guint i = 0; i < panels->len; i++) {
        SpnFigure figure = panel_at(panels, i);
        SpnLayout layout;
        spn_layout_init(&layout, canvas, &figure, panel_box(page, i, panels->len), band);
        spn_draw_figure(canvas, &layout, &figure);
        spn_layout_clear(&layout);
    }
}
