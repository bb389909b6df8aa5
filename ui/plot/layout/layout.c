#include "ui/plot/layout/layout.h"

#include "ui/plot/layout/labels.h"

#include <math.h>

static int lines_within(double height, double size, int most)
{
    return (int)fmax(fmin(height / (1.2 * size), most), 1);
}

static SpnText *title_of(const SpnCanvas *canvas, const SpnFigure *figure, SpnBox area)
{
    if (!figure->title || !*figure->title)
        return NULL;
    SpnText *title = spn_text_get(canvas, figure->title, 1.125);
    if (title->width <= spn_box_width(area) && title->height < 2 * title->size)
        return title;
    int lines = lines_within(spn_box_height(area) / 4, canvas->style->font_size, 3);
    return spn_text_fit(canvas, figure->title, 1, spn_box_width(area), lines);
}

static void add_notice(const SpnCanvas *canvas, const char *notice, SpnBox area, GArray *captions)
{
    double em = canvas->style->font_size;
    SpnText *text = spn_text_fit(canvas, notice, 1, fmin(spn_box_width(area) - em, 32 * em),
                                 lines_within(spn_box_height(area), em, 40));
    SpnPoint centre = spn_box_centre(area);
    spn_caption_add(captions, text, centre.x - text->width / 2, centre.y - text->height / 2,
                    SPN_INK_MUTED);
}

/* Labels go first: they belong to a place, and the legend does not. Returns false if the legend was
 * to go inside the frame and found no room. */
static bool add_axes(SpnLayout *layout, const SpnCanvas *canvas, const SpnFigure *figure,
                     SpnBox area, bool with_legend)
{
    const SpnFrame *frame = &layout->axes.frame;
    const bool direct = figure->legend_place == SPN_LEGEND_DIRECT && with_legend;
    spn_axes_lay_out(&layout->axes, canvas, figure, area, layout->bounds, layout->captions);
    if (!frame->has_axes || (!with_legend && !spn_labels_any_inside(figure)))
        return true;

    g_autofree SpnSpace *space = spn_space_new(figure, frame, canvas->style);
    spn_labels_place_inside(canvas, figure, frame, space, layout->captions);
    if (direct)
        spn_direct_place(canvas, figure, frame, space, layout->entries, layout->captions);
    return !with_legend || layout->entries->len == 0 ||
           spn_legend_place_inside(&layout->legend, canvas, layout->entries, spn_frame_box(frame),
                                   space, figure->legend_place);
}

static void list_entries(SpnLayout *layout, const SpnFigure *figure)
{
    g_array_set_size(layout->entries, 0);
    if (figure->legend_place != SPN_LEGEND_NONE)
        g_array_append_vals(layout->entries, figure->legend->data, figure->legend->len);
}

/* As large as the area allows, in its middle. */
static void add_diagram(SpnLayout *layout, const SpnCanvas *canvas, const SpnFigure *figure,
                        SpnBox area)
{
    const SpnAxis *x = &figure->x, *y = &figure->y;
    const double unit =
        fmin(spn_box_width(area) / (x->max - x->min), spn_box_height(area) / (y->max - y->min));
    const SpnPoint centre = spn_box_centre(area),
                   half = {unit * (x->max - x->min) / 2, unit * (y->max - y->min) / 2};
    SpnFrame *frame = &layout->axes.frame;
    frame->x = (SpnScale){x->min, x->max, centre.x - half.x, .end = centre.x + half.x};
    frame->y = (SpnScale){y->min, y->max, centre.y - half.y, .end = centre.y + half.y};
    for (guint i = 0; i < figure->marks->len && unit > 0; i++) {
        const SpnMark *mark = figure->marks->pdata[i];
        if (mark->kind != SPN_MARK_WORDS)
            continue;
        const SpnDatum place = spn_mark_datum(mark, 0);
        const SpnPoint at = spn_frame_locate(frame, place.x, place.y);
        SpnText *text =
            spn_text_get(canvas, mark->text, fmax(place.low * unit, 1) / canvas->style->font_size);
        spn_caption_add(layout->captions, text, at.x - text->width / 2, at.y - text->height / 2,
                        mark->pen.ink);
    }
    layout->unit = unit;
}

/* Centred over the frame, as far as the area allows. */
static void add_heading(SpnLayout *layout, SpnText *text, SpnBox area, double top, SpnInk ink)
{
    const SpnFrame *frame = &layout->axes.frame;
    const double centre = spn_box_centre(frame->has_axes ? spn_frame_box(frame) : area).x;
    spn_caption_add(layout->captions, text,
                    fmax(fmin(centre - text->width / 2, area.right - text->width), area.left), top,
                    ink);
}

static void report_cuts(const SpnLayout *layout, const SpnCanvas *canvas, const SpnFigure *figure)
{
    for (guint i = 0; i < layout->captions->len && canvas->losses; i++) {
        const SpnText *text = g_array_index(layout->captions, SpnCaption, i).text;
        g_autofree char *markup = g_markup_escape_text(pango_layout_get_text(text->layout), -1);
        if (pango_layout_is_ellipsized(text->layout))
            spn_text_report(canvas, markup, "shortened");
        if (pango_layout_get_unknown_glyphs_count(text->layout) > 0)
            spn_text_report(canvas, markup,
                            "drawn with a box for a letter that no installed font has");
    }
    for (guint i = 0; i < figure->losses->len && canvas->losses; i++)
        g_ptr_array_add(canvas->losses, g_strdup(figure->losses->pdata[i]));
    if (canvas->losses && !figure->notice && !figure->diagram && !layout->axes.frame.has_axes)
        g_ptr_array_add(canvas->losses, g_strdup("there is no room for the axes"));
}

/* A table is easier to scan than a strip, but a tall one flattens the frame. */
static void place_outside(SpnLayout *layout, const SpnCanvas *canvas, bool below, SpnBox *area)
{
    enum { TALL = 5 /* rows */ };
    SpnBox rest = *area;
    if (below && spn_legend_place_strip(&layout->legend, canvas, layout->entries,
                                        spn_box_height(rest) / 3, area))
        return;
    spn_legend_place_outside(&layout->legend, canvas, layout->entries, area);
    SpnLegend strip;
    if (layout->legend.rows >= TALL &&
        spn_legend_place_strip(&strip, canvas, layout->entries,
                               rest.bottom - area->bottom - canvas->style->font_size, &rest)) {
        layout->legend = strip;
        *area = rest;
    }
}

static void add_plot(SpnLayout *layout, const SpnCanvas *canvas, const SpnFigure *figure,
                     SpnBox area)
{
    list_entries(layout, figure);
    const bool with_legend = layout->entries->len > 0;
    const bool below = figure->legend_place == SPN_LEGEND_BELOW;
    const bool inside = !(with_legend && (below || figure->legend_place == SPN_LEGEND_OUTSIDE)) &&
                        add_axes(layout, canvas, figure, area, with_legend);
    if (!inside && figure->legend_place == SPN_LEGEND_INSIDE) {
        layout->legend = (SpnLegend){0};
    } else if (!inside) {
        SpnBox rest = area;
        list_entries(layout, figure);
        place_outside(layout, canvas, below, &rest);
        g_array_set_size(layout->captions, 0);
        add_axes(layout, canvas, figure, rest, false);
        if (layout->axes.frame.has_axes) {
            layout->axes.frame.legend_outside = !below;
            spn_legend_align(&layout->legend, spn_frame_box(&layout->axes.frame),
                             layout->axes.bottom, area);
        } else {
            layout->legend = (SpnLegend){0};
            add_axes(layout, canvas, figure, area, false);
        }
    }
    spn_legend_add_captions(&layout->legend, canvas, layout->entries, layout->captions);
}

void spn_layout_init(SpnLayout *layout, const SpnCanvas *canvas, const SpnFigure *figure,
                     SpnBox page, SpnBox bounds)
{
    *layout = (SpnLayout){.captions = g_array_new(false, false, sizeof(SpnCaption)),
                          .entries = g_array_new(false, false, sizeof(SpnLegendEntry)),
                          .bounds = bounds};
    double em = canvas->style->font_size;
    double padding = fmin(spn_box_width(page), spn_box_height(page)) / 40;
    padding = CLAMP(padding, 0.35 * em, em);
    SpnBox area = spn_box_grown(page, -padding);
    if (!(spn_box_width(area) > 3 * em && spn_box_height(area) > 1.5 * em))
        return;
    g_autofree char *name = g_strdup_printf("<b>(%c)</b>", figure->letter);
    SpnText *letter = figure->letter ? spn_text_get(canvas, name, 1) : NULL;
    SpnBox head = area;
    head.left += letter ? letter->width + em / 2 : 0;
    SpnText *title = title_of(canvas, figure, head);
    SpnText *subtitle = figure->subtitle
                            ? spn_text_fit(canvas, figure->subtitle, 0.875, spn_box_width(head), 2)
                            : NULL;
    const double height = (title ? title->height : 0) + (subtitle ? subtitle->height : 0);
    area.top += height > 0 ? height + padding / 2 : letter ? 0.8 * letter->height : 0;

    if (figure->diagram && !figure->notice)
        add_diagram(layout, canvas, figure, area);
    else if (!figure->notice)
        add_plot(layout, canvas, figure, area);
    else if (spn_box_height(area) > 1.2 * em)
        add_notice(canvas, figure->notice, area, layout->captions);

    if (letter)
        spn_caption_add(layout->captions, letter, area.left, head.top, SPN_INK_TEXT);
    if (title)
        add_heading(layout, title, head, head.top, SPN_INK_TEXT);
    if (subtitle)
        add_heading(layout, subtitle, head, head.top + height - subtitle->height, SPN_INK_TEXT);
    report_cuts(layout, canvas, figure);
}

void spn_layout_clear(SpnLayout *layout)
{
    g_array_unref(layout->captions);
    g_array_unref(layout->entries);
}

SpnStyle spn_layout_mark_style(const SpnLayout *layout, const SpnStyle *style)
{
    SpnStyle scaled = *style;
    if (layout->unit > 0)
        scaled.line_width = scaled.marker_size = layout->unit;
    return scaled;
}
