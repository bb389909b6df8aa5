#include "ui/views/omissions.h"

#include "core/session/display.h"

static const struct {
    SpnOmission flag;
    const char *term;
} TERMS[] = {
    {SPN_OMIT_CURSOR, "cursor"},
    {SPN_OMIT_VERDICTS, "unsettled"},
    {SPN_OMIT_VERDICTS, "trapped"},
    {SPN_OMIT_VERDICTS, "glass"},
    {SPN_OMIT_UNSTABLE, "unstable"},
    {SPN_OMIT_METASTABLE, "metastable"},
    {SPN_OMIT_METASTABLE, "metastable region"},
    {SPN_OMIT_METASTABLE, "region of a metastable better state"},
    {SPN_OMIT_INVALID, "invalid"},
    {SPN_OMIT_VERDICTS, "open marker"},
};

static bool is_omitted(const SpnPen *pen, unsigned omitted)
{
    for (size_t i = 0; i < G_N_ELEMENTS(TERMS); i++)
        if (omitted & TERMS[i].flag && g_strcmp0(pen->term, TERMS[i].term) == 0)
            return true;
    return false;
}

void spn_figure_omit(SpnFigure *figure, unsigned omitted)
{
    for (guint i = figure->marks->len; omitted && i-- > 0;)
        if (is_omitted(&((const SpnMark *)figure->marks->pdata[i])->pen, omitted))
            g_ptr_array_remove_index(figure->marks, i);
    for (guint i = figure->legend->len; omitted && i-- > 0;)
        if (is_omitted(&g_array_index(figure->legend, SpnLegendEntry, i).pen, omitted))
            g_array_remove_index(figure->legend, i);
}
