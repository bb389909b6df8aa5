#include "ui/views/view.h"

#include "ui/views/drawing.h"
#include "ui/views/marks/colours.h"
#include "ui/views/marks/outside_data.h"
#include "ui/views/omissions.h"
#include "ui/views/text/names.h"
#include "ui/views/text/tex.h"

#include <pango/pango.h>

static void (*const painters[])(SpnDrawing *drawing) = {
#define VIEW(NAME, draw, ...) spn_draw_##draw,
#include "core/session/views.def"
};

char *spn_view_curve_name(const SpnSession *session, const SpnCurve *curve)
{
    if (*curve->label)
        return g_strdup(curve->label);

    guint index = 0;
    g_auto(GStrv) names = spn_names_of_curves(session);
    g_autofree char *description = spn_names_describe(&curve->experiment, true, true);
    bool contrasted = g_ptr_array_find(session->curves, curve, &index) && *names[index];
    char *plain = NULL;
    pango_parse_markup(contrasted ? names[index] : description, -1, 0, NULL, &plain, NULL, NULL);
    return plain;
}

static bool is_along_another_axis(const SpnDrawing *drawing, const SpnCurve *curve)
{
    const SpnSession *session = drawing->context->session;
    const int focus = spn_view_focus(session);
    return spn_views[drawing->view].traits & SPN_ALONG_AXIS && focus >= 0 &&
           spn_schedule_axis(&curve->experiment) !=
               spn_schedule_axis(&spn_session_curve(session, focus)->experiment);
}

static void gather_curves(SpnDrawing *drawing, GStrv names)
{
    const SpnViewContext *context = drawing->context;
    const GPtrArray *curves = context->session->curves;
    for (int i = 0; i < (int)MIN(curves->len, SPN_MAX_CURVES); i++) {
        const SpnCurve *curve = curves->pdata[i];
        if (curve->hidden)
            continue;
        if (spn_views[drawing->view].traits & SPN_OF_RULE &&
            spn_labels_are_random(curve->experiment.noise))
            continue;
        if (is_along_another_axis(drawing, curve)) {
            drawing->elsewhere++;
            continue;
        }
        /* An escape or a walk ends on no state of a learning curve. */
        const bool absent = spn_views[drawing->view].traits & SPN_ALONG_AXIS &&
                            !curve->experiment.protocol->method->averages;
        const int steps = absent ? 0 : spn_schedule_length(&curve->experiment);
        drawing->focus = &drawing->shown[drawing->count];
        drawing->curves[drawing->count] = spn_view_curve(context, i);
        drawing->shown[drawing->count] = (SpnShown){
            .curve = &drawing->curves[drawing->count],
            .steps = i >= context->first_paced ? CLAMP(context->revealed, 0, steps) : steps,
            .sweeps = spn_view_sweeps(context, i),
            .index = i,
            .name = names[i],
        };
        drawing->count++;
    }
}

/* The focus looks as it would alone, unless it has been given a colour, or belongs to a family on
 * paper. */
static void choose_inks(SpnDrawing *drawing)
{
    const SpnSession *session = drawing->context->session;
    for (SpnShown *shown = drawing->shown; shown < drawing->shown + drawing->count; shown++) {
        const bool given = spn_view_curve_ink_is_given(session, shown->index);
        shown->ink = spn_view_curve_ink(session, shown->index);
        const bool in_family = !given && !drawing->context->for_audience &&
                               spn_view_family_ink(session, shown->index, &shown->ink);
        shown->coloured = given || in_family || shown != drawing->focus;
    }
}

static void apply_display(SpnFigure *figure, const SpnDisplay *display)
{
    figure->x.min = display->x_limits.low;
    figure->x.max = display->x_limits.high;
    figure->x.log = (display->log_axes & SPN_LOG_X) != 0;
    figure->y.min = display->y_limits.low;
    figure->y.max = display->y_limits.high;
    figure->y.log = (display->log_axes & SPN_LOG_Y) != 0;
    if (*display->title)
        figure->title = spn_tex_markup(display->title);
}

static void relabel(SpnAxis *axis, const char *label)
{
    if (!*label)
        return;
    g_free(axis->label);
    axis->label = spn_tex_markup(label);
}

/* In the window and on slides, points arrive while people watch, and the legend must stay put. */
static SpnLegendPlace legend_place(const SpnViewContext *context)
{
    const SpnLegendPlace chosen = (SpnLegendPlace)context->session->display.legend;
    return chosen == SPN_LEGEND_ANYWHERE && context->for_audience ? SPN_LEGEND_BELOW : chosen;
}

SpnFigure *spn_view_build(SpnView view, const SpnViewContext *context)
{
    const SpnDisplay *display = &context->session->display;
    g_auto(GStrv) names = spn_names_of_curves(context->session);
    SpnDrawing drawing = {
        .view = view,
        .context = context,
        .figure = spn_figure_new(),
        .first_panel = !context->compact && display->panels.views[0] == view,
    };
    drawing.figure->legend_place = legend_place(context);
    gather_curves(&drawing, names);
    choose_inks(&drawing);
    const SpnSolvedCurve previous =
        context->previous ? spn_solved_curve(context->solutions, context->previous, NULL)
                          : (SpnSolvedCurve){0};
    drawing.previous =
        context->previous && !is_along_another_axis(&drawing, context->previous) &&
                previous.experiment.protocol->method->averages &&
                spn_session_current(context->session)->experiment.protocol->method->averages
            ? &previous
            : NULL;
    if (drawing.first_panel)
        apply_display(drawing.figure, display);

    if (context->withheld)
        spn_drawing_explain(&drawing, "The runs of this step are still being computed.");
    else if (drawing.focus)
        painters[view](&drawing);
    else if (spn_view_focus(context->session) >= 0)
        spn_drawing_explain(&drawing,
                            "Random labels follow no rule, so this view has nothing to show.");
    else
        spn_drawing_explain(&drawing, *names ? "Every curve is hidden." : "There is no curve.");
    spn_outside_data_draw(&drawing);
    spn_figure_omit(drawing.figure, display->omitted);
    if (drawing.first_panel) {
        relabel(&drawing.figure->x, display->x_label);
        relabel(&drawing.figure->y, display->y_label);
    }
    return drawing.figure;
}

static void report_fault(const char *text, GPtrArray *losses)
{
    char *fault = spn_tex_fault(text);
    if (fault)
        g_ptr_array_add(losses, fault);
}

static void report_formulas(const SpnSession *session, GPtrArray *losses)
{
    report_fault(session->display.title, losses);
    report_fault(session->display.x_label, losses);
    report_fault(session->display.y_label, losses);
    for (guint i = 0; i < session->curves->len; i++)
        report_fault(spn_session_curve(session, i)->label, losses);
    for (guint i = 0; i < session->data->len; i++)
        report_fault(((const SpnData *)session->data->pdata[i])->label, losses);
}

GPtrArray *spn_view_build_panels(const SpnViewContext *context)
{
    const SpnDisplay *display = &context->session->display;
    GPtrArray *panels = g_ptr_array_new_with_free_func((GDestroyNotify)spn_figure_free);
    for (int i = 0; i < display->panels.count; i++) {
        SpnFigure *figure = spn_view_build(display->panels.views[i], context);
        figure->letter = (char)(display->panels.count > 1 && !context->for_audience ? 'a' + i : 0);
        if (i == 0 && (display->settings == SPN_YES ||
                       (display->settings == SPN_AUTO && display->look == SPN_LOOK_SLIDE)))
            figure->subtitle = spn_names_common(context->session);
        if (i == 0) {
            report_formulas(context->session, figure->losses);
            spn_outside_data_report_absent(context->session, figure->losses);
        }
        g_ptr_array_add(panels, figure);
    }
    return panels;
}
