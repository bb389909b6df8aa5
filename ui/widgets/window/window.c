#include "core/base/error.h"
#include "core/base/number.h"
#include "ui/widgets/window/window_private.h"

G_DEFINE_FINAL_TYPE(SpnWindow, spn_window, ADW_TYPE_APPLICATION_WINDOW)

static void on_toast_dismissed(SpnWindow *self)
{
    self->toast = NULL;
}

/* A visible toast is reused, since libadwaita 1.2 crashes if one is dismissed as it slides in.
 * Adding it again restarts its timeout. */
static AdwToast *show_toast(SpnWindow *self, const char *message)
{
    if (self->toast) {
        g_object_ref(self->toast);
    } else {
        /* The usual title would cut a long message short. */
        GtkWidget *label =
            g_object_new(GTK_TYPE_LABEL, "name", "toast", "wrap", true, "wrap-mode",
                         PANGO_WRAP_WORD_CHAR, "margin-top", 4, "margin-bottom", 4, NULL);
        self->toast = g_object_new(ADW_TYPE_TOAST, "custom-title", label, NULL);
        g_signal_connect_object(self->toast, "dismissed", G_CALLBACK(on_toast_dismissed), self,
                                G_CONNECT_SWAPPED);
    }
    gtk_label_set_text(GTK_LABEL(adw_toast_get_custom_title(self->toast)), message);
    adw_toast_set_button_label(self->toast, NULL);
    self->undo_offered = 0;
    adw_toast_overlay_add_toast(self->toasts, self->toast);
    return self->toast;
}

void spn_window_tell(SpnWindow *window, const char *message)
{
    show_toast(window, message);
}

void spn_window_offer_undo(SpnWindow *window, const char *message)
{
    AdwToast *toast = show_toast(window, message);
    adw_toast_set_button_label(toast, "Undo");
    adw_toast_set_action_name(toast, "win.undo");
    window->undo_offered = spn_lab_state(window->lab)->revision;
}

static char *spell_label(const char *name)
{
    const SpnParameter *parameter = spn_parameter_find(spn_experiment_parameters, name);
    parameter = parameter ? parameter : spn_parameter_find(spn_display_parameters, name);
    return parameter ? g_strdup(parameter->label) : NULL;
}

char *spn_window_spell(const char *message)
{
    return spn_error_spell(message, spell_label);
}

static void offer_bring_back(SpnWindow *window)
{
    if (!spn_lab_state(window->lab)->unsaved)
        return;
    AdwToast *toast = show_toast(window, "Your kept curves were put away");
    adw_toast_set_button_label(toast, "Bring Back");
    adw_toast_set_action_name(toast, "win.bring-back");
}

void spn_window_open_session(SpnWindow *window, SpnSession *session, const char *scene,
                             const char *path)
{
    if (session->remarks->len > 0)
        show_toast(window, session->remarks->pdata[0]);
    offer_bring_back(window);
    if (spn_lab_state(window->lab)->lesson && !window->presenting)
        gtk_widget_set_visible(window->sidebar, true);
    spn_lab_open(window->lab, session, scene, path);
}

void spn_window_give_lesson(SpnWindow *window, const SpnLesson *lesson, guint step)
{
    offer_bring_back(window);
    gtk_widget_set_visible(window->sidebar, window->sidebar_before_presenting = false);
    spn_lab_give_lesson(window->lab, lesson, step);
}

/* Only its size tells which monitor a full-screen window has ended up on, and only afterwards. */
static void fit_type_to_screen(SpnWindow *self)
{
    GdkSurface *surface = gtk_native_get_surface(GTK_NATIVE(self));
    if (self->presenting && surface && gdk_surface_get_width(surface) >= 1600 &&
        gdk_surface_get_height(surface) >= 1000)
        gtk_widget_add_css_class(GTK_WIDGET(self), "large-screen");
    else
        gtk_widget_remove_css_class(GTK_WIDGET(self), "large-screen");
}

static void on_realize(SpnWindow *self)
{
    g_signal_connect_object(gtk_native_get_surface(GTK_NATIVE(self)), "layout",
                            G_CALLBACK(fit_type_to_screen), self, G_CONNECT_SWAPPED);
}

void spn_window_set_presenting(SpnWindow *window, bool presenting)
{
    if (presenting == window->presenting)
        return;
    window->presenting = presenting;
    GtkWindow *plain = GTK_WINDOW(window);
    GtkApplication *application = gtk_window_get_application(plain);
    if (presenting) {
        window->sidebar_before_presenting = gtk_widget_get_visible(window->sidebar);
        window->inhibitor =
            gtk_application_inhibit(application, plain, GTK_APPLICATION_INHIBIT_IDLE, "Presenting");
        gtk_widget_add_css_class(GTK_WIDGET(window), "presenting");
        gtk_window_fullscreen(plain);
    } else {
        if (window->inhibitor)
            gtk_application_uninhibit(application, window->inhibitor);
        gtk_widget_remove_css_class(GTK_WIDGET(window), "presenting");
        gtk_window_unfullscreen(plain);
    }
    fit_type_to_screen(window);
    gtk_widget_set_visible(window->sidebar, !presenting && window->sidebar_before_presenting);
    gtk_widget_set_visible(window->header, !presenting);
    spn_plot_pane_set_presenting(window->pane, presenting);
    spn_window_update_actions(window);
}

static void spn_window_init(SpnWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect(self, "realize", G_CALLBACK(on_realize), NULL);
}

static void spn_window_dispose(GObject *object)
{
    SpnWindow *self = SPN_WINDOW(object);
    g_clear_weak_pointer(&self->editor);
    G_OBJECT_CLASS(spn_window_parent_class)->dispose(object);
    g_clear_object(&self->lab);
}

static void spn_window_finalize(GObject *object)
{
    g_ptr_array_unref(SPN_WINDOW(object)->files);
    G_OBJECT_CLASS(spn_window_parent_class)->finalize(object);
}

static void spn_window_class_init(SpnWindowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = spn_window_dispose;
    G_OBJECT_CLASS(class)->finalize = spn_window_finalize;
    gtk_widget_class_set_template_from_resource(widget_class, "/org/spinodal/Spinodal/window.ui");
    gtk_widget_class_bind_template_child(widget_class, SpnWindow, header);
    gtk_widget_class_bind_template_child(widget_class, SpnWindow, title);
    gtk_widget_class_bind_template_child(widget_class, SpnWindow, scenes_button);
    gtk_widget_class_bind_template_child(widget_class, SpnWindow, play_button);
    gtk_widget_class_bind_template_child(widget_class, SpnWindow, sidebar);
    gtk_widget_class_bind_template_child(widget_class, SpnWindow, pane_frame);
    gtk_widget_class_bind_template_child(widget_class, SpnWindow, progress);
    gtk_widget_class_bind_template_child(widget_class, SpnWindow, toasts);
}

SpnLab *spn_window_lab(SpnWindow *window)
{
    return window->lab;
}

static GSimpleAction *action_named(SpnWindow *window, const char *name)
{
    return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(window), name));
}

static void show_switch(SpnWindow *window, const char *name, bool on)
{
    g_simple_action_set_state(action_named(window, name), g_variant_new_boolean(on));
}

static void show_choice(SpnWindow *window, const char *name, const char *choice)
{
    g_simple_action_set_state(action_named(window, name), g_variant_new_string(choice));
}

void spn_window_update_actions(SpnWindow *window)
{
    SpnLab *lab = window->lab;
    const SpnLabState *state = spn_lab_state(lab);
    show_choice(window, "pace", spn_pace_names[spn_lab_pace(lab)]);
    show_choice(window, "view", spn_views[spn_lab_display(lab)->panels.views[0]].choice.name);
    show_choice(window, "lesson-step", spn_number_text(state->step).chars);
    show_switch(window, "hands-on", state->settings.hands_on);
    show_switch(window, "present", window->presenting);
    show_switch(window, "sidebar", gtk_widget_get_visible(window->sidebar));
    show_switch(window, "linked", spn_plot_pane_shows_linked(window->pane));

    const bool has_time = state->settings.hands_on || spn_lab_progress(lab).length > 0;
    g_simple_action_set_enabled(action_named(window, "play"), has_time);
    g_simple_action_set_enabled(action_named(window, "step"), has_time);
    g_simple_action_set_enabled(action_named(window, "replay"), has_time);
    g_simple_action_set_enabled(action_named(window, "undo"), spn_lab_can_undo(lab));
    g_simple_action_set_enabled(action_named(window, "redo"), spn_lab_can_redo(lab));
    g_simple_action_set_enabled(action_named(window, "bring-back"), spn_lab_can_bring_back(lab));
    g_simple_action_set_enabled(action_named(window, "keep"),
                                !state->current_kept && !state->settings.hands_on);
    const bool drafted = spn_lab_draft(lab)->lesson->steps->len > 0;
    g_simple_action_set_enabled(action_named(window, "save-lesson"), drafted);
    g_simple_action_set_enabled(action_named(window, "hand-out"), drafted);
    g_simple_action_set_enabled(action_named(window, "place"), state->settings.hands_on);
    g_simple_action_set_enabled(action_named(window, "stop-presenting"), window->presenting);
}
