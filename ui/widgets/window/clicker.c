#include "ui/widgets/window/clicker.h"

#include "ui/widgets/controls/handles.h"
#include "ui/widgets/controls/stops.h"
#include "ui/widgets/window/window_private.h"

static void set_blank(SpnWindow *window, bool blank)
{
    GtkWidget *content = adw_application_window_get_content(ADW_APPLICATION_WINDOW(window));
    gtk_widget_set_opacity(content, !blank);
    gtk_widget_set_can_target(content, !blank);
    (blank ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(GTK_WIDGET(window), "blank");
}

static void on_pressed(SpnWindow *window)
{
    set_blank(window, false);
}

/* An entry, an open menu and the controls of the sidebar need these keys themselves. */
static bool focus_takes_keys(SpnWindow *window)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(window));
    return focus && gtk_widget_get_mapped(focus) &&
           (GTK_IS_EDITABLE(focus) || gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER) ||
            gtk_widget_is_ancestor(focus, window->sidebar));
}

static void move_slider(SpnLab *lab, SpnHandle slider, int up)
{
    if (slider >= SPN_HANDLE_TEMPERATURE) {
        spn_handle_nudge(slider, lab, up);
        return;
    }
    SpnCursor cursor = spn_lab_context(lab).cursor;
    cursor.x = spn_stops_next(spn_stops_alpha(spn_lab_experiment(lab)), cursor.x, 2 * up);
    spn_lab_set_cursor(lab, cursor);
}

static gboolean on_key(SpnWindow *window, guint key, G_GNUC_UNUSED guint code, GdkModifierType held)
{
    if (gtk_widget_has_css_class(GTK_WIDGET(window), "blank")) {
        set_blank(window, false);
        return true;
    }
    const SpnLessonStep *step = spn_state_step(spn_lab_state(window->lab));
    if (held & (GDK_CONTROL_MASK | GDK_ALT_MASK) || focus_takes_keys(window))
        return false;
    if (key == GDK_KEY_Delete && spn_lab_has_guess(window->lab)) {
        spn_lab_clear_guess(window->lab);
        return true;
    }
    const int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    if (!step && right && !(held & GDK_SHIFT_MASK) && spn_lab_step_move(window->lab, right > 0))
        return true;
    if (!step && !window->presenting)
        return false;
    if (gdk_keyval_to_lower(key) == GDK_KEY_b) {
        set_blank(window, true);
        return true;
    }
    const int up = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
    if (!step || (!right && !up) || held & GDK_SHIFT_MASK)
        return false;
    if (up && step->slider != SPN_HANDLE_NONE)
        move_slider(window->lab, step->slider, up);
    else
        spn_lab_turn_lesson(window->lab, right > 0 || up < 0);
    return true;
}

void spn_clicker_install(SpnWindow *window)
{
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), window);
    gtk_widget_add_controller(GTK_WIDGET(window), keys);

    GtkGesture *click = gtk_gesture_click_new();
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(on_pressed), window);
    gtk_widget_add_controller(GTK_WIDGET(window), GTK_EVENT_CONTROLLER(click));
}
