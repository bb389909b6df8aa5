#include "ui/views/outside_data.h"

#include "ui/views/colours.h"
#include "ui/views/tex.h"

#include <math.h>

static SpnDatum datum_of(const SpnDrawing *drawing, const SpnData *data, const SpnDataPoint *point)
{
    const SpnQuantity quantity =
        data->learning_curve ? spn_views[drawing->view].quantity : SPN_EPS_G;
    const double y = quantity == SPN_EPS_G     ? point->y
                     : quantity == SPN_EPS_T   ? point->eps_t
                     : quantity == SPN_OVERLAP ? point->overlap
                                               : NAN;
    const double error = !spn_drawing_shows(drawing, SPN_LAYER_ERRORS) ? NAN
                         : quantity == SPN_EPS_G                       ? point->error
                         : quantity == SPN_EPS_T                       ? point->eps_t_error
                                                                       : point->overlap_error;
    return (SpnDatum){point->x, y, y - error, y + error};
}

/* An end that the user has left automatic makes room for a point. */
static void widen(SpnAxis *axis, SpnLimits given, double value)
{
    if (axis->log && value <= 0)
        return;
    if (value < axis->min && isnan(given.low))
        axis->min = spn_axis_shift(axis, value, -0.03);
    if (value > axis->max && isnan(given.high))
        axis->max = spn_axis_shift(axis, value, 0.03);
}

void spn_outside_data_draw(SpnDrawing *drawing)
{
    static const SpnMarker markers[] = {SPN_MARKER_DIAMOND, SPN_MARKER_SQUARE, SPN_MARKER_CIRCLE,
                                        SPN_MARKER_CROSS};
    const SpnSession *session = drawing->context->session;
    const SpnLimits open = {NAN, NAN};
    SpnFigure *figure = drawing->figure;
    for (guint i = 0;
         i < session->data->len && !figure->notice && !figure->diagram && !figure->square; i++) {
        const SpnData *data = session->data->pdata[i];
        if (data->hidden ||
            !(data->learning_curve ? spn_views[drawing->view].traits & SPN_ALONG_AXIS
                                   : drawing->first_panel))
            continue;
        const SpnPen pen = {.ink = spn_view_curve_ink(session, (int)(session->curves->len + i)),
                            .marker = markers[i % G_N_ELEMENTS(markers)],
                            .marker_scale = 1.15,
                            .hollow = true};
        g_autofree char *name = spn_tex_markup(data->label);
        SpnMark *mark = spn_figure_add(figure, SPN_MARK_SERIES, pen, name);
        for (guint j = 0; j < data->points->len; j++) {
            const SpnDatum datum =
                datum_of(drawing, data, &g_array_index(data->points, SpnDataPoint, j));
            if (isnan(datum.y))
                continue;
            spn_mark_add_datum(mark, datum);
            widen(&figure->x, drawing->first_panel ? session->display.x_limits : open, datum.x);
            widen(&figure->y, drawing->first_panel ? session->display.y_limits : open, datum.y);
        }
        if (mark->data->len > 0)
            spn_drawing_add_legend(drawing, pen, name);
    }
}
