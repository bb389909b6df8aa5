#include "ui/plot/figure.h"

#include <math.h>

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
    figure->losses = g_ptr_array_new_with_free_func(g_free);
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
    g_ptr_array_unref(figure->losses);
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

static void add_entry(SpnFigure *figure, SpnLegendEntry entry, const char *text)
{
    g_return_if_fail(text);
    guint place = 0;
    for (guint i = 0; i < figure->legend->len; i++) {
        const SpnLegendEntry *other = &g_array_index(figure->legend, SpnLegendEntry, i);
        if (g_str_equal(other->text, text))
            return;
        place += entry.is_note || !other->is_note;
    }
    entry.text = g_strdup(text);
    g_array_insert_val(figure->legend, place, entry);
}

void spn_figure_add_legend(SpnFigure *figure, SpnPen pen, bool filled, const char *text)
{
    add_entry(figure, (SpnLegendEntry){.pen = pen, .filled = filled}, text);
}

void spn_figure_add_legend_note(SpnFigure *figure, const char *term, const char *text)
{
    add_entry(figure, (SpnLegendEntry){.pen.term = term, .is_note = true}, text);
}

void spn_mark_add_point(SpnMark *mark, double x, double y)
{
    spn_mark_add_datum(mark, (SpnDatum){x, y, NAN, NAN});
}

void spn_mark_add_datum(SpnMark *mark, SpnDatum datum)
{
    g_array_append_val(mark->data, datum);
}

void spn_figure_add_at(SpnFigure *figure, SpnMarkKind kind, SpnPen pen, const char *text, double x,
                       double y)
{
    spn_mark_add_point(spn_figure_add(figure, kind, pen, text), x, y);
}
