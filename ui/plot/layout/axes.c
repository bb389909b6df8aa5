#include "ui/plot/layout/axes.h"

#include "ui/plot/layout/labels.h"
#include "ui/plot/layout/range.h"

#include <math.h>

/* In font sizes. */
static const double number_gap = 0.5, x_label_gap = 0.2, y_label_gap = 0.55, zero_band = 1.7;
static const double bar_gap = 0.7, bar_width = 0.8, bar_number_gap = 0.25;

static const char *const bar_numbers[] = {"−1", "0", "1"};

typedef struct {
    const SpnCanvas *canvas;
    const SpnFigure *figure;
    SpnAxes *axes;
    SpnBox area, bounds;
    double em;
    SpnAxisRange x_range, y_range;
    SpnText *x_label, *y_label;
    SpnBox margins; /* the room that each side of the frame needs */
} Plan;

static double measure_width(const char *label, void *data)
{
    return spn_text_get(((Plan *)data)->canvas, label, 1)->width;
}

static double measure_height(const char *label, void *data)
{
    return spn_text_get(((Plan *)data)->canvas, label, 1)->height;
}

static SpnScale scale_between(const SpnAxis *axis, SpnAxisRange range, double from, double to,
                              double em)
{
    double start = axis->reversed ? to : from, end = axis->reversed ? from : to;
    double band =
        range.has_zero ? copysign(fmin(zero_band * em, fabs(end - start) / 2), end - start) : 0;
    return (SpnScale){.min = range.min,
                      .max = range.max,
                      .start = start + band,
                      .end = end,
                      .log = axis->log,
                      .zero_offset = -band};
}

static bool set_frame(Plan *plan)
{
    SpnBox area = plan->area, margins = plan->margins;
    SpnBox box = {area.left + margins.left, area.top + margins.top, area.right - margins.right,
                  area.bottom - margins.bottom};
    box = spn_box_intersection(box, plan->bounds);
    if (spn_box_width(box) < 2 * plan->em || spn_box_height(box) < 2 * plan->em)
        return false;
    if (plan->figure->square) {
        SpnPoint centre = spn_box_centre(box);
        box = spn_box_grown(spn_box_between(centre, centre),
                            fmin(spn_box_width(box), spn_box_height(box)) / 2);
    }
    SpnFrame *frame = &plan->axes->frame;
    frame->x = scale_between(&plan->figure->x, plan->x_range, box.left, box.right, plan->em);
    frame->y = scale_between(&plan->figure->y, plan->y_range, box.bottom, box.top, plan->em);
    SpnTickRoom across = {3.6 * plan->em, 0.8 * plan->em, measure_width, plan};
    SpnTickRoom up = {2.1 * plan->em, 0.02 * plan->em, measure_height, plan};
    spn_ticks_choose(&plan->axes->x_ticks, &frame->x, plan->figure->x.integer, &across);
    spn_ticks_choose(&plan->axes->y_ticks, &frame->y, plan->figure->y.integer, &up);
    return true;
}

static double largest(Plan *plan, const SpnTicks *ticks, double (*measure)(const char *, void *))
{
    double most = measure("0", plan);
    for (int i = 0; i < ticks->major_count; i++)
        most = fmax(most, measure(ticks->major[i].label, plan));
    return most;
}

static double label_room(const Plan *plan, const SpnText *label, double gap)
{
    return label ? label->height + gap * plan->em : 0;
}

static bool grow(double *margin, double needed)
{
    if (needed <= *margin + 0.05)
        return false;
    *margin = needed;
    return true;
}

static double place_rule_names(const Plan *plan, GArray *captions)
{
    const SpnAxes *axes = plan->axes;
    SpnBox box = spn_frame_box(&axes->frame);
    return spn_labels_place_above(plan->canvas, plan->figure, &axes->frame, box.left,
                                  axes->has_cells ? box.right : plan->area.right, captions);
}

/* Margins only grow, so that the iteration between ticks and margins ends. */
static bool grow_margins(Plan *plan)
{
    const SpnAxes *axes = plan->axes;
    SpnBox *margins = &plan->margins;
    double em = plan->em, y_label_width = label_room(plan, plan->y_label, 0);
    bool grew =
        grow(&margins->left, label_room(plan, plan->y_label, y_label_gap) + number_gap * em +
                                 largest(plan, &axes->y_ticks, measure_width));
    grew |= grow(&margins->bottom, label_room(plan, plan->x_label, x_label_gap) + number_gap * em +
                                       largest(plan, &axes->x_ticks, measure_height));
    grew |= grow(&margins->top, place_rule_names(plan, NULL));
    for (int i = 0; i < axes->x_ticks.major_count; i++) {
        const SpnTick *tick = &axes->x_ticks.major[i];
        double x = spn_scale_to_position(&axes->frame.x, tick->value);
        double half = measure_width(tick->label, plan) / 2;
        if (x + half > plan->area.right + 0.2 * em)
            grew |= grow(&margins->right, half);
        grew |= grow(&margins->left, y_label_width + half - (x - spn_frame_box(&axes->frame).left));
    }
    return grew;
}

static void add_beside(const Plan *plan, const char *number, double x, double y, bool ends_at_x,
                       GArray *captions)
{
    SpnText *text = spn_text_get(plan->canvas, number, 1);
    spn_caption_add(captions, text, ends_at_x ? x - text->width : x,
                    spn_text_top_for_middle(text, y), SPN_INK_TEXT);
}

static void add_y_text(Plan *plan, SpnBox box, GArray *captions)
{
    const SpnTicks *ticks = &plan->axes->y_ticks;
    const SpnScale *scale = &plan->axes->frame.y;
    double right = box.left - number_gap * plan->em;
    for (int i = 0; i < ticks->major_count; i++)
        add_beside(plan, ticks->major[i].label, right,
                   spn_scale_to_position(scale, ticks->major[i].value), true, captions);
    if (plan->y_range.has_zero)
        add_beside(plan, "0", right, spn_scale_to_position(scale, 0), true, captions);
    SpnText *label = plan->y_label;
    if (!label)
        return;
    double left = box.left - plan->margins.left;
    double top = spn_box_centre(box).y - label->width / 2;
    double lowest = plan->axes->bottom - label_room(plan, plan->x_label, 0);
    top = fmax(fmin(top, lowest - label->width), plan->area.top);
    SpnCaption *caption = spn_caption_add(captions, label, left, top, SPN_INK_TEXT);
    caption->turned = true;
    caption->box = (SpnBox){left, top, left + label->height, top + label->width};
}

static void add_x_text(Plan *plan, SpnBox box, GArray *captions)
{
    const SpnTicks *ticks = &plan->axes->x_ticks;
    const SpnScale *scale = &plan->axes->frame.x;
    double top = box.bottom + number_gap * plan->em, ascent = 0, nearest = INFINITY;
    for (int i = 0; i < ticks->major_count; i++)
        ascent = fmax(ascent, spn_text_get(plan->canvas, ticks->major[i].label, 1)->baseline);
    double zero = scale->start + scale->zero_offset;
    for (int i = 0; i < ticks->major_count; i++) {
        SpnText *text = spn_text_get(plan->canvas, ticks->major[i].label, 1);
        double x = spn_scale_to_position(scale, ticks->major[i].value);
        nearest = fmin(nearest, fabs(x - zero) - text->width / 2);
        spn_caption_add(captions, text, x - text->width / 2, top + ascent - text->baseline,
                        SPN_INK_TEXT);
    }
    if (plan->x_range.has_zero && nearest > 0.5 * plan->em) {
        SpnText *text = spn_text_get(plan->canvas, "0", 1);
        spn_caption_add(captions, text, zero - text->width / 2,
                        top + fmax(ascent - text->baseline, 0), SPN_INK_TEXT);
    }
    SpnText *label = plan->x_label;
    if (!label)
        return;
    double left = fmin(spn_box_centre(box).x - label->width / 2, plan->area.right - label->width);
    left = fmax(left, plan->area.left + label_room(plan, plan->y_label, 0));
    spn_caption_add(captions, label, left, plan->axes->bottom - label->height, SPN_INK_TEXT);
}

static void add_colour_bar(Plan *plan, SpnBox box, GArray *captions)
{
    double left = box.right + bar_gap * plan->em;
    SpnBox bar = {left, box.top, left + bar_width * plan->em, box.bottom};
    plan->axes->colour_bar = bar;
    double right = bar.right + bar_number_gap * plan->em + measure_width(bar_numbers[0], plan);
    const int step = spn_box_height(bar) > 2.6 * plan->em ? 1 : 2;
    for (int i = 0; i < 3; i += step)
        add_beside(plan, bar_numbers[i], right, bar.bottom - i * spn_box_height(bar) / 2, true,
                   captions);
}

/* A label that is too long gets smaller type, and is then replaced by the symbol or wrapped. */
static SpnText *axis_label(const SpnCanvas *canvas, const SpnAxis *axis, double length)
{
    if (!axis->label || !*axis->label)
        return NULL;
    SpnText *text = spn_text_fit(canvas, axis->label, 1, length, 2);
    if (text == spn_text_get(canvas, axis->label, 1))
        return text;
    if (axis->symbol && spn_text_get(canvas, axis->label, 0.875)->width > length)
        return spn_text_fit(canvas, axis->symbol, 1, length, 1);
    return spn_text_fit(canvas, axis->label, 0.875, length, 2);
}

static bool has_cells(const SpnFigure *figure)
{
    for (guint i = 0; i < figure->marks->len; i++)
        if (((const SpnMark *)figure->marks->pdata[i])->kind == SPN_MARK_CELLS)
            return true;
    return false;
}

void spn_axes_lay_out(SpnAxes *axes, const SpnCanvas *canvas, const SpnFigure *figure, SpnBox area,
                      SpnBox bounds, GArray *captions)
{
    enum { MOST_ROUNDS = 8 };
    double em = canvas->style->font_size;
    Plan plan = {
        .canvas = canvas, .figure = figure, .axes = axes, .area = area, .bounds = bounds, .em = em};
    *axes = (SpnAxes){.has_cells = has_cells(figure)};
    spn_range_fit(figure, &plan.x_range, &plan.y_range);
    plan.x_label = axis_label(canvas, &figure->x, spn_box_width(area) - 3 * em);
    plan.y_label =
        axis_label(canvas, &figure->y, spn_box_height(area) - label_room(&plan, plan.x_label, 0.5));
    /* Start from typical margins, so that one round is mostly enough and panning keeps the frame.
     */
    double bar_room =
        (bar_gap + bar_width + bar_number_gap) * em + measure_width(bar_numbers[0], &plan);
    plan.margins = (SpnBox){.left = label_room(&plan, plan.y_label, y_label_gap) + number_gap * em +
                                    measure_width(figure->y.integer ? "0" : "0.0", &plan),
                            .top = 0.5 * em,
                            .right = axes->has_cells ? bar_room : 0.65 * em,
                            .bottom = label_room(&plan, plan.x_label, x_label_gap) +
                                      number_gap * em + measure_height("0", &plan)};
    int round = 0;
    do {
        if (!set_frame(&plan))
            return;
    } while (++round < MOST_ROUNDS && grow_margins(&plan));

    axes->frame.has_axes = true;
    SpnBox box = spn_frame_box(&axes->frame);
    axes->bottom = box.bottom + plan.margins.bottom;
    add_x_text(&plan, box, captions);
    add_y_text(&plan, box, captions);
    place_rule_names(&plan, captions);
    if (axes->has_cells)
        add_colour_bar(&plan, box, captions);
}
