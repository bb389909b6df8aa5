#include "ui/views/marks/outside_data.h"

#include "ui/views/marks/colours.h"
#include "ui/views/text/tex.h"

#include <math.h>

static bool belongs(const SpnData *data, SpnView view)
{
    return view == data->view ||
           (data->learning_curve && (view == SPN_VIEW_EPS_T || view == SPN_VIEW_OVERLAP));
}

static SpnDatum datum_of(SpnView view, const SpnData *data, const SpnDataPoint *point, bool bars)
{
    const double y = view == data->view       ? point->y
                     : view == SPN_VIEW_EPS_T ? point->eps_t
                                              : point->overlap;
    const double error = !bars                    ? NAN
                         : view == data->view     ? point->error
                         : view == SPN_VIEW_EPS_T ? point->eps_t_error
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

/* Why the view, to which the set belongs, cannot show it; or NULL. */
static char *find_obstacle(const SpnDrawing *drawing, const SpnData *data)
{
    const SpnFigure *figure = drawing->figure;
    if (figure->notice || figure->diagram || figure->square)
        return g_strdup("this view has no axes for them");
    const SpnSweptAxis *swept = spn_schedule_axis(&drawing->focus->curve->experiment);
    return data->axis && data->axis != swept
               ? g_strdup_printf("their x is %s, and the figure's is %s", data->axis->key,
                                 swept->key)
               : NULL;
}

/* Each set has an entry of its own, even if a curve or another set has its name. */
static char *name_in_legend(const SpnFigure *figure, const SpnData *data)
{
    g_autofree char *own = spn_tex_markup(data->label);
    char *name = g_strdup(own);
    for (guint i = 0, number = 1; i < figure->legend->len;) {
        if (!g_str_equal(g_array_index(figure->legend, SpnLegendEntry, i++).text, name))
            continue;
        g_free(name);
        name = g_strdup_printf("%s (%u)", own, ++number);
        i = 0;
    }
    return name;
}

static void report_unseen(SpnFigure *figure, const SpnMark *mark, const char *label)
{
    guint negative = 0, beyond = 0;
    for (guint i = 0; i < mark->data->len; i++) {
        const SpnDatum datum = spn_mark_datum(mark, i);
        const SpnAxis *x = &figure->x, *y = &figure->y;
        if ((x->log && datum.x < 0) || (y->log && datum.y < 0))
            negative++;
        else /* a logarithmic axis marks zero at its floor */
            beyond += (datum.x < x->min && !(x->log && datum.x == 0)) || datum.x > x->max ||
                      (datum.y < y->min && !(y->log && datum.y == 0)) || datum.y > y->max;
    }
    if (negative > 0)
        g_ptr_array_add(figure->losses,
                        g_strdup_printf("the logarithmic axis leaves out %u of the %u points of "
                                        "“%s”, for being negative",
                                        negative, mark->data->len, label));
    if (beyond > 0)
        g_ptr_array_add(figure->losses,
                        g_strdup_printf("the range of the axes leaves out %u of the %u points of "
                                        "“%s”",
                                        beyond, mark->data->len, label));
}

static void draw_set(SpnDrawing *drawing, guint index)
{
    /* Open circles, squares and diamonds are verdicts. */
    static const SpnMarker markers[] = {SPN_MARKER_UP, SPN_MARKER_DOWN, SPN_MARKER_STAR,
                                        SPN_MARKER_CROSS};
    const SpnSession *session = drawing->context->session;
    const SpnData *data = session->data->pdata[index];
    const SpnLimits open = {NAN, NAN};
    SpnFigure *figure = drawing->figure;
    const SpnPen points = {.ink = spn_view_curve_ink(session, (int)(session->curves->len + index)),
                           .marker = markers[index % G_N_ELEMENTS(markers)],
                           .marker_scale = 1.15,
                           .hollow = true,
                           .term = "outside data"};
    const SpnPen guess = {.ink = SPN_INK_PURPLE, .fade = 0.25, .width = 2.2, .term = "guess"};
    const SpnPen pen = data->guess ? guess : points;
    g_autofree char *name = name_in_legend(figure, data);
    SpnMark *mark = spn_figure_add(figure, SPN_MARK_SERIES, pen, name);
    for (guint i = 0; i < data->points->len; i++) {
        const SpnDatum datum =
            datum_of(drawing->view, data, &g_array_index(data->points, SpnDataPoint, i),
                     spn_drawing_shows(drawing, SPN_LAYER_ERRORS));
        if (isnan(datum.y))
            continue;
        spn_mark_add_datum(mark, datum);
        if (data->guess)
            continue;
        widen(&figure->x, drawing->first_panel ? session->display.x_limits : open, datum.x);
        widen(&figure->y, drawing->first_panel ? session->display.y_limits : open, datum.y);
    }
    if (mark->data->len > 0)
        spn_drawing_add_legend(drawing, pen, name);
    if (data->guess) /* it lies under the result */
        g_ptr_array_insert(figure->marks, 0,
                           g_ptr_array_steal_index(figure->marks, figure->marks->len - 1));
    else
        report_unseen(figure, mark, data->label);
}

void spn_outside_data_draw(SpnDrawing *drawing)
{
    const GPtrArray *sets = drawing->context->session->data;
    for (guint i = 0; i < sets->len; i++) {
        const SpnData *data = sets->pdata[i];
        if (data->hidden || !belongs(data, drawing->view))
            continue;
        g_autofree char *obstacle = find_obstacle(drawing, data);
        if (obstacle)
            g_ptr_array_add(
                drawing->figure->losses,
                g_strdup_printf("the points of “%s” are not drawn: %s", data->label, obstacle));
        else
            draw_set(drawing, i);
    }
}

static bool has_points_in(const SpnData *data, SpnView view)
{
    for (guint i = 0; i < data->points->len && belongs(data, view); i++)
        if (!isnan(datum_of(view, data, &g_array_index(data->points, SpnDataPoint, i), false).y))
            return true;
    return false;
}

void spn_outside_data_report_absent(const SpnSession *session, GPtrArray *losses)
{
    const SpnPanels *panels = &session->display.panels;
    for (guint i = 0; i < session->data->len; i++) {
        const SpnData *data = session->data->pdata[i];
        bool wanted = !data->hidden;
        for (int j = 0; j < panels->count; j++)
            wanted &= panels->views[j] != data->view && !has_points_in(data, panels->views[j]);
        if (wanted)
            g_ptr_array_add(losses,
                            g_strdup_printf("the points of “%s” are not drawn: they belong "
                                            "to the view %s",
                                            data->label, spn_views[data->view].choice.name));
    }
}
