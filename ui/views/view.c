#include "ui/views/view.h"

#include "ui/views/drawing.h"
#include "ui/views/names.h"
#include "ui/views/words.h"

#include <math.h>
#include <pango/pango.h>

static void (*const painters[])(SpnDrawing *drawing) = {
#define VIEW(NAME, draw, ...) spn_draw_##draw,
#include "core/experiment/session/views.def"
};

SpnInk spn_view_curve_ink(const SpnSession *session, int index)
{
    static const SpnInk inks[] = {SPN_INK_BLUE,   SPN_INK_VERMILLION, SPN_INK_GREEN,
                                  SPN_INK_PURPLE, SPN_INK_ORANGE,     SPN_INK_SKY};
    g_return_val_if_fail(index >= 0 && (guint)index < session->curves->len, SPN_INK_TEXT);
    return inks[index % G_N_ELEMENTS(inks)];
}

/* Seven markers against six inks: no pair repeats within a session. */
static SpnMarker curve_marker(int index)
{
    static const SpnMarker markers[] = {SPN_MARKER_CIRCLE, SPN_MARKER_SQUARE, SPN_MARKER_DIAMOND,
                                        SPN_MARKER_RIGHT,  SPN_MARKER_STAR,   SPN_MARKER_LEFT,
                                        SPN_MARKER_CROSS};
    return markers[index % G_N_ELEMENTS(markers)];
}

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
               spn_schedule_axis(&((const SpnCurve *)session->curves->pdata[focus])->experiment);
}

static void gather_curves(SpnDrawing *drawing, GStrv names)
{
    const SpnViewContext *context = drawing->context;
    const GPtrArray *curves = context->session->curves;
    for (int i = 0; i < (int)MIN(curves->len, SPN_MAX_CURVES); i++) {
        const SpnCurve *curve = curves->pdata[i];
        if (curve->hidden)
            continue;
        if (is_along_another_axis(drawing, curve)) {
            drawing->elsewhere++;
            continue;
        }
        /* An escape or a walk ends on no state of a learning curve. */
        const bool absent = spn_views[drawing->view].traits & SPN_ALONG_AXIS &&
                            !spn_experiment_stays(&curve->experiment);
        const int steps = absent ? 0 : spn_schedule_length(&curve->experiment);
        drawing->focus = &drawing->shown[drawing->count];
        drawing->curves[drawing->count] = spn_view_curve(context, i);
        drawing->shown[drawing->count] = (SpnShown){
            .curve = &drawing->curves[drawing->count],
            .steps = i >= context->first_paced ? CLAMP(context->revealed, 0, steps) : steps,
            .sweeps = spn_view_sweeps(context, i),
            .ink = spn_view_curve_ink(context->session, i),
            .marker = curve_marker(i),
            .odd = i % 2 == 1,
            .name = names[i],
        };
        drawing->count++;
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
        figure->title = spn_escape(display->title, SPN_TITLE_BYTES);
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
    gather_curves(&drawing, names);
    const SpnSolvedCurve ghost = context->ghost
                                     ? spn_shelf_consult(context->shelf, context->ghost, NULL)
                                     : (SpnSolvedCurve){0};
    drawing.ghost = context->ghost && !is_along_another_axis(&drawing, context->ghost) &&
                            spn_experiment_stays(&ghost.experiment) &&
                            spn_experiment_stays(&spn_session_current(context->session)->experiment)
                        ? &ghost
                        : NULL;
    if (drawing.first_panel)
        apply_display(drawing.figure, display);

    if (drawing.focus)
        painters[view](&drawing);
    else
        spn_drawing_explain(&drawing, *names ? "Every curve is hidden." : "There is no curve.");
    return drawing.figure;
}
