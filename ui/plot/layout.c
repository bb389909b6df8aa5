#include "ui/plot/layout.h"

#include "ui/plot/labels.h"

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
    spn_axes_lay_out(&layout->axes, canvas, figure, area, layout->bounds, layout->captions);
    if (!frame->has_axes || (!with_legend && !spn_labels_any_inside(figure)))
        return true;
    g_autoptr(SpnSpace) space = spn_space_new(figure, frame, canvas->style);
    spn_labels_place_inside(canvas, figure, frame, space, layout->captions);
    return !with_legend || spn_legend_place_inside(&layout->legend, canvas, figure->legend,
                                                   spn_frame_box(frame), space);
}

static void add_plot(SpnLayout *layout, const SpnCanvas *canvas, const SpnFigure *figure,
                     SpnBox area)
{
    const bool with_legend = figure->legend->len > 0;
    const bool inside = !(with_legend && figure->legend_place == SPN_LEGEND_OUTSIDE) &&
                        add_axes(layout, canvas, figure, area, with_legend);
    if (!inside && figure->legend_place == SPN_LEGEND_INSIDE) {
        layout->legend = (SpnLegend){0};
    } else if (!inside) {
        SpnBox rest = area;
        spn_legend_place_outside(&layout->legend, canvas, figure->legend, &rest);
        g_array_set_size(layout->captions, 0);
        add_axes(layout, canvas, figure, rest, false);
        if (layout->axes.frame.has_axes) {
            layout->axes.frame.legend_outside = true;
            spn_legend_align(&layout->legend, spn_frame_box(&layout->axes.frame),
                             layout->axes.bottom, area);
        } else {
            layout->legend = (SpnLegend){0};
            add_axes(layout, canvas, figure, area, false);
        }
    }
    spn_legend_add_captions(&layout->legend, canvas, figure->legend, layout->captions);
}

void spn_layout_init(SpnLayout *layout, const SpnCanvas *canvas, const SpnFigure *figure,
                     SpnBox page, SpnBox bounds)
{
    *layout =
        (SpnLayout){.captions = g_array_new(false, false, sizeof(SpnCaption)), .bounds = bounds};
    double em = canvas->style->font_size;
    double padding = fmin(spn_box_width(page), spn_box_height(page)) / 40;
    padding = CLAMP(padding, 0.35 * em, em);
    SpnBox area = spn_box_grown(page, -padding);
    if (!(spn_box_width(area) > 3 * em && spn_box_height(area) > 1.5 * em))
        return;
    SpnText *title = title_of(canvas, figure, area);
    if (title)
        area.top += title->height + padding / 2;
    if (!figure->notice)
        add_plot(layout, canvas, figure, area);
    else if (spn_box_height(area) > 1.2 * em)
        add_notice(canvas, figure->notice, area, layout->captions);
    if (title) {
        const SpnFrame *frame = &layout->axes.frame;
        double centre = spn_box_centre(frame->has_axes ? spn_frame_box(frame) : area).x;
        double left = fmax(fmin(centre - title->width / 2, area.right - title->width), area.left);
        spn_caption_add(layout->captions, title, left, page.top + padding, SPN_INK_TEXT);
    }
}

void spn_layout_clear(SpnLayout *layout)
{
    g_array_unref(layout->captions);
}
