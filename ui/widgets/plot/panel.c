#include "ui/widgets/plot/panel.h"

#include "core/analysis/statistics.h"
#include "core/base/number.h"
#include "ui/widgets/accessible.h"
#include "ui/widgets/controls/handles.h"
#include "ui/widgets/controls/stops.h"
#include "ui/widgets/explain/screen_reader.h"
#include "ui/widgets/plot/description.h"

#include <math.h>

/* A screen reader speaks each new description of the widget that has the focus. So while points are
 * arriving, that one keeps its description until the user asks for another. */
static gboolean describe(void *data)
{
    SpnPanel *panel = data;
    GtkWidget *widget = GTK_WIDGET(panel->area);
    if (!panel->asked && gtk_widget_is_focus(widget) && spn_lab_progress(panel->lab).busy)
        return G_SOURCE_CONTINUE;
    g_autofree char *description = spn_figure_describe(spn_plot_area_figure(panel->area));
    spn_describe(widget, description);
    panel->describing = panel->asked = false;
    return G_SOURCE_REMOVE;
}

static void describe_soon(SpnPanel *panel)
{
    enum { DELAY_MS = 400 };
    if (panel->term != spn_view_term(panel->view)) {
        panel->term = spn_view_term(panel->view);
        panel->asked = true;
        spn_plot_area_set_term(panel->area, panel->term);
        spn_name_widget(GTK_WIDGET(panel->area), spn_views[panel->view].choice.label, NULL);
    }
    if (panel->describing)
        return;
    panel->describing = true;
    g_autoptr(GSource) timer = g_timeout_source_new(DELAY_MS);
    GClosure *closure = g_cclosure_new(G_CALLBACK(describe), panel, NULL);
    g_object_watch_closure(G_OBJECT(panel->area), closure);
    g_source_set_closure(timer, closure);
    g_source_attach(timer, NULL);
}

void spn_panel_refresh(SpnPanel *panel)
{
    describe_soon(panel);
    spn_plot_area_set_sketching(panel->area, panel->large && spn_lab_takes_guess(panel->lab));
    SpnViewContext context = spn_lab_context(panel->lab);
    if (spn_lab_only_cursor_moved(panel->lab) && spn_views[panel->view].traits & SPN_ALONG_AXIS &&
        spn_plot_area_slide(panel->area, context.cursor.x))
        return;
    context.compact = !panel->large;
    context.tall = !panel->large && panel->alone;
    spn_plot_area_set_figure(panel->area, spn_view_build(panel->view, &context));
}

/* The direction of the loop that passes clearly nearer to the pointer, or else the cursor's. */
static SpnDirection nearer_direction(const SpnPanel *panel, const SpnViewContext *context,
                                     double alpha, double y)
{
    const SpnCurve *curve = spn_session_current(context->session);
    const int shown = MIN(context->revealed, spn_schedule_length(&curve->experiment));
    const SpnQuantity quantity = spn_views[panel->view].quantity;
    double distances[2];
    for (SpnDirection direction = SPN_UP; direction <= SPN_DOWN; direction++) {
        const int step = spn_schedule_nearest(&curve->experiment, shown, direction, alpha);
        if (step < 0 || spn_schedule_step(&curve->experiment, step).direction != direction)
            return context->cursor.direction;
        distances[direction] =
            fabs(spn_results_summarise(curve->results, step, quantity, SPN_ALL_RUNS).mean - y);
    }
    if (!(fabs(distances[SPN_UP] - distances[SPN_DOWN]) > 0.03))
        return context->cursor.direction;
    return distances[SPN_UP] < distances[SPN_DOWN] ? SPN_UP : SPN_DOWN;
}

static void set_temperature(SpnPanel *panel, double temperature)
{
    if (spn_lab_experiment(panel->lab)->learner->thermal)
        spn_lab_set_number(panel->lab, "temperature", temperature);
}

static void on_pointed(SpnPanel *panel, double x, double y)
{
    if (panel->large && spn_lab_takes_guess(panel->lab)) {
        spn_lab_draw_guess(panel->lab, x, y);
        return;
    }
    const SpnViewContext context = spn_lab_context(panel->lab);
    SpnCursor cursor = context.cursor;
    cursor.x = spn_number_round(x, 3);
    const bool on_diagram = spn_views[panel->view].traits & SPN_OF_PHASES;
    if (on_diagram && spn_lab_experiment(panel->lab)->temperature.points > 1) {
        spn_lab_set_number(panel->lab, "alpha", spn_number_round(fmax(x, 0), 2));
    } else if (on_diagram) {
        /* A click on the bottom edge means T = 0. */
        const double top = spn_plot_area_frame(panel->area)->y.max;
        set_temperature(panel, y < top / 100 ? 0 : spn_number_round(y, 2));
        if (context.hands_on)
            spn_lab_set_cursor(panel->lab, cursor);
    } else if (spn_views[panel->view].traits & SPN_ALONG_AXIS) {
        cursor.direction = nearer_direction(panel, &context, x, y);
        spn_lab_set_cursor(panel->lab, cursor);
    }
}

static void on_held(SpnPanel *panel, gboolean held)
{
    spn_lab_end_stroke(panel->lab);
    spn_lab_hold_axes(panel->lab, held);
}

/* Rounds to about a thousandth of the span, which is too little to see. */
static SpnLimits round_limits(const SpnScale *scale)
{
    const double ends[] = {scale->min, scale->max};
    double rounded[2];
    for (int i = 0; i < 2; i++) {
        const double span = scale->log ? fmin(ends[i], ends[1] - ends[0]) : ends[1] - ends[0];
        const double digits = floor(log10(fabs(ends[i]))) - floor(log10(span / 3)) + 3;
        rounded[i] = digits < 1 ? 0 : spn_number_round(ends[i], (int)fmin(digits, 15));
    }
    return (SpnLimits){rounded[0], rounded[1]};
}

static void on_ranged(SpnPanel *panel, const SpnFrame *frame)
{
    SpnDisplay display = *spn_lab_display(panel->lab);
    display.x_limits = frame ? round_limits(&frame->x) : (SpnLimits){NAN, NAN};
    display.y_limits = frame ? round_limits(&frame->y) : (SpnLimits){NAN, NAN};
    spn_lab_set_display(panel->lab, &display);
}

static void move_cursor(SpnPanel *panel, int right, int up)
{
    const SpnExperiment *experiment = spn_lab_experiment(panel->lab);
    const SpnViewContext context = spn_lab_context(panel->lab);
    SpnCursor cursor = context.cursor;
    if (up && context.hands_on) {
        spn_handle_nudge(SPN_HANDLE_TEMPERATURE, panel->lab, up);
        return;
    }
    if (right)
        cursor.x = spn_stops_next(spn_stops_alpha(experiment), cursor.x, 2 * right);
    else if (experiment->protocol->route.returns)
        cursor.direction = up > 0 ? SPN_UP : SPN_DOWN;
    spn_lab_set_cursor(panel->lab, cursor);
}

static gboolean on_key(SpnPanel *panel, guint key, G_GNUC_UNUSED guint code, GdkModifierType held)
{
    const int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    const int up = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
    if (!right && !up)
        return false;
    panel->asked = true;
    if (held & GDK_SHIFT_MASK)
        spn_plot_area_pan(panel->area, 0.1 * right, 0.1 * up);
    else
        move_cursor(panel, right, up);
    return true;
}

void spn_panel_connect(SpnPanel *panel)
{
    g_signal_connect_swapped(panel->area, "pointed", G_CALLBACK(on_pointed), panel);
    g_signal_connect_swapped(panel->area, "held", G_CALLBACK(on_held), panel);
    g_object_set(panel->area, "focusable", true, "focus-on-click", panel->large, NULL);
    if (panel->large)
        g_signal_connect_swapped(panel->area, "ranged", G_CALLBACK(on_ranged), panel);
    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), panel);
    gtk_widget_add_controller(GTK_WIDGET(panel->area), keys);
}
