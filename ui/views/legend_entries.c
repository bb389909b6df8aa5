/* What a view says of its marks: entries of the legend, and notes. */
#include "ui/views/drawing.h"
#include "ui/views/text/words.h"

#include <string.h>

bool spn_drawing_has_strip(const SpnDrawing *drawing)
{
    return drawing->figure->legend_place == SPN_LEGEND_BELOW;
}

bool spn_drawing_has_fixed_legend(const SpnDrawing *drawing)
{
    return drawing->context->live && spn_drawing_has_strip(drawing);
}

void spn_drawing_add_legend(SpnDrawing *drawing, SpnPen pen, const char *text)
{
    if (!drawing->context->compact)
        spn_figure_add_legend(drawing->figure, pen, false, text);
}

void spn_drawing_add_swatch(SpnDrawing *drawing, SpnPen pen, const char *text)
{
    if (!drawing->context->compact)
        spn_figure_add_legend(drawing->figure, pen, true, text);
}

char *spn_drawing_theory_words(const SpnDrawing *drawing, const char *title, bool valid)
{
    g_autofree char *brief = g_strchomp(g_strndup(title, strcspn(title, "(")));
    return spn_theory_words(spn_drawing_has_strip(drawing) ? brief : title, valid);
}

void spn_drawing_name_theory(SpnDrawing *drawing, SpnPen pen, const char *title, bool valid)
{
    g_autofree char *words = spn_drawing_theory_words(drawing, title, valid);
    spn_drawing_add_legend(drawing, valid ? spn_with_term(pen, "theory") : spn_greyed(pen), words);
}

/* Down the right edge, and then up the left one and the middle. */
static void add_edge_label(SpnFigure *figure, SpnPen pen, const char *text)
{
    enum { ROWS = 30 };
    static const double columns[] = {0.999, 0.001, 0.5};
    for (guint i = 0; i < figure->marks->len; i++)
        if (g_strcmp0(((const SpnMark *)figure->marks->pdata[i])->text, text) == 0)
            return;
    SpnMark *label = spn_figure_add(figure, SPN_MARK_LABEL, pen, text);
    for (size_t column = 0; column < G_N_ELEMENTS(columns); column++)
        for (int row = 1; row < ROWS; row++)
            spn_mark_add_point(label, spn_axis_shift(&figure->x, figure->x.min, columns[column]),
                               spn_axis_shift(&figure->y, figure->y.min,
                                              (column == 0 ? ROWS - row : row) / (double)ROWS));
}

void spn_drawing_add_note(SpnDrawing *drawing, const char *term, const char *format, ...)
{
    if (drawing->context->compact || drawing->context->session->display.omitted & SPN_OMIT_NOTES)
        return;
    va_list values;
    va_start(values, format);
    g_autofree char *words = g_strdup_vprintf(format, values);
    va_end(values);
    g_autofree char *small = g_strconcat("<small>", words, "</small>", NULL);
    if (spn_drawing_has_strip(drawing))
        add_edge_label(drawing->figure, (SpnPen){.ink = SPN_INK_MUTED, .term = term}, small);
    else
        spn_figure_add_legend_note(drawing->figure, term, small);
}

void spn_drawing_add_result(SpnDrawing *drawing, SpnPen pen, const char *text)
{
    if (spn_drawing_has_fixed_legend(drawing) && !drawing->context->compact)
        add_edge_label(drawing->figure, (SpnPen){.ink = pen.ink, .term = pen.term}, text);
    else
        spn_drawing_add_legend(drawing, pen, text);
}
