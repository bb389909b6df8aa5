#include "ui/plot/figure.h"

#include <math.h>
#include <string.h>

static void free_mark(void *data)
{
    SpnMark *mark = data;
    g_array_unref(mark->data);
    g_free(mark->text);
    g_free(mark);
}

static void clear_legend_entry(void *data)
{
    g_free(((SpnLegendEntry *)data)->text);
}

static void clear_axis(SpnAxis *axis)
{
    g_free(axis->label);
    g_free(axis->symbol);
}

SpnFigure *spn_figure_new(void)
{
    SpnFigure *figure = g_new0(SpnFigure, 1);
    figure->x = figure->y = (SpnAxis){.min = NAN, .max = NAN};
    figure->marks = g_ptr_array_new_with_free_func(free_mark);
    figure->legend = g_array_new(false, false, sizeof(SpnLegendEntry));
    g_array_set_clear_func(figure->legend, clear_legend_entry);
    return figure;
}

void spn_figure_free(SpnFigure *figure)
{
    if (!figure)
        return;
    g_free(figure->title);
    g_free(figure->subtitle);
    g_free(figure->notice);
    clear_axis(&figure->x);
    clear_axis(&figure->y);
    g_ptr_array_unref(figure->marks);
    g_array_unref(figure->legend);
    g_free(figure);
}

SpnMark *spn_figure_add(SpnFigure *figure, SpnMarkKind kind, SpnPen pen, const char *text)
{
    SpnMark *mark = g_new(SpnMark, 1);
    *mark = (SpnMark){.kind = kind,
                      .pen = pen,
                      .data = g_array_new(false, false, sizeof(SpnDatum)),
                      .text = g_strdup(text)};
    g_ptr_array_add(figure->marks, mark);
    return mark;
}

void spn_figure_add_legend(SpnFigure *figure, SpnPen pen, bool filled, const char *text)
{
    g_return_if_fail(text);
    for (guint i = 0; i < figure->legend->len; i++)
        if (g_str_equal(g_array_index(figure->legend, SpnLegendEntry, i).text, text))
            return;
    SpnLegendEntry entry = {.pen = pen, .filled = filled, .text = g_strdup(text)};
    g_array_append_val(figure->legend, entry);
}

void spn_mark_add_point(SpnMark *mark, double x, double y)
{
    spn_mark_add_datum(mark, (SpnDatum){x, y, NAN, NAN});
}

void spn_mark_add_datum(SpnMark *mark, SpnDatum datum)
{
    g_array_append_val(mark->data, datum);
}

static bool same_pen(const SpnPen *a, const SpnPen *b)
{
    return a->ink == b->ink && a->dash == b->dash && a->marker == b->marker &&
           a->hollow == b->hollow && a->fade == b->fade && a->width == b->width &&
           a->marker_scale == b->marker_scale;
}

static bool same_limit(double a, double b)
{
    return a == b || (isnan(a) && isnan(b));
}

static bool same_axis(const SpnAxis *a, const SpnAxis *b)
{
    return g_strcmp0(a->label, b->label) == 0 && same_limit(a->min, b->min) &&
           same_limit(a->max, b->max) && a->log == b->log && a->integer == b->integer &&
           a->reversed == b->reversed;
}

static bool same_mark(const SpnMark *a, const SpnMark *b)
{
    if (a->sliding || b->sliding)
        return a->sliding == b->sliding;
    return a->kind == b->kind && same_pen(&a->pen, &b->pen) && a->background == b->background &&
           g_strcmp0(a->text, b->text) == 0 && a->data->len == b->data->len &&
           (a->data->len == 0 ||
            memcmp(a->data->data, b->data->data, a->data->len * sizeof(SpnDatum)) == 0);
}

bool spn_figure_equal(const SpnFigure *a, const SpnFigure *b)
{
    bool same = g_strcmp0(a->title, b->title) == 0 && g_strcmp0(a->subtitle, b->subtitle) == 0 &&
                g_strcmp0(a->notice, b->notice) == 0 && a->letter == b->letter &&
                a->diagram == b->diagram && a->square == b->square &&
                a->legend_place == b->legend_place && same_axis(&a->x, &b->x) &&
                same_axis(&a->y, &b->y) && a->marks->len == b->marks->len &&
                a->legend->len == b->legend->len;
    for (guint i = 0; same && i < a->marks->len; i++)
        same = same_mark(a->marks->pdata[i], b->marks->pdata[i]);
    for (guint i = 0; same && i < a->legend->len; i++) {
        const SpnLegendEntry *one = &g_array_index(a->legend, SpnLegendEntry, i),
                             *other = &g_array_index(b->legend, SpnLegendEntry, i);
        same = same_pen(&one->pen, &other->pen) && one->filled == other->filled &&
               g_str_equal(one->text, other->text);
    }
    return same;
}
