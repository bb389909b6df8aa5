#include "ui/widgets/accessible.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/menus.h"
#include "ui/widgets/shortcuts.h"
#include "ui/widgets/window_files.h"
#include "ui/widgets/window_private.h"

#include <math.h>

G_DEFINE_FINAL_TYPE(SpnWindow, spn_window, ADW_TYPE_APPLICATION_WINDOW)

static void on_toast_dismissed(SpnWindow *self)
{
    self->toast = NULL;
}

/* A toast in sight takes the new message: libadwaita 1.2 crashes if one is dismissed as it slides
 * in. Adding it again restarts its time. */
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
    adw_toast_overlay_add_toast(self->toasts, self->toast);
    return self->toast;
}

void spn_window_tell(SpnWindow *window, const char *message)
{
    show_toast(window, message);
}

static gboolean append_label(const GMatchInfo *match, GString *text, G_GNUC_UNUSED void *data)
{
    g_autofree char *name = g_match_info_fetch(match, 1);
    const SpnParameter *parameter = spn_parameter_find(spn_experiment_parameters, name);
    g_string_append(text, parameter ? parameter->label : name);
    return false;
}

/* The core names a setting by its option, and the window by its label. */
static void on_refused(SpnWindow *self, const char *message)
{
    g_autoptr(GRegex) option =
        g_regex_new("(?:(?:-[A-Z]/)?--|^(?=[a-z-]+:))([a-z][a-z-]*)", 0, 0, NULL);
    g_autofree char *plain =
        g_regex_replace_eval(option, message, -1, 0, 0, append_label, NULL, NULL);
    show_toast(self, plain);
}

void spn_window_open_session(SpnWindow *window, SpnSession *session, const char *scene,
                             const char *path)
{
    if (spn_lab_desk(window->lab)->unsaved) {
        AdwToast *toast = show_toast(window, "Your kept curves were put away");
        adw_toast_set_button_label(toast, "Bring Back");
        adw_toast_set_action_name(toast, "win.bring-back");
    }
    spn_lab_open(window->lab, session, scene, path);
}

static char *describe_progress(SpnWindow *self, const SpnLabProgress *progress)
{
    g_autofree char *left = spn_forecast_words(&progress->forecast);
    g_autofree char *work = g_strconcat(*left ? ", " : "", left, NULL);
    if (spn_lab_desk(self->lab)->hands_on)
        return g_strdup(progress->playing ? "Hands-on" : "Hands-on, paused");
    if (progress->revealed < progress->length)
        return g_strdup_printf("%s%d of %d%s",
                               *work               ? ""
                               : progress->playing ? "Point "
                                                   : "Paused at ",
                               progress->revealed, progress->length, work);
    if (progress->computed < 1)
        return g_strdup_printf("%.0f%%%s", floor(100 * progress->computed),
                               *work ? work : " of the runs");
    return g_strdup(progress->length > 0 ? "Finished" : "Theory only");
}

static void show_progress(SpnWindow *self)
{
    const SpnLabProgress progress = spn_lab_progress(self->lab);
    g_autofree char *words = describe_progress(self, &progress);
    adw_window_title_set_subtitle(self->title, words);

    const double shown = progress.length > 0 ? (double)progress.revealed / progress.length : 1;
    const double fraction = MIN(shown, progress.computed);
    gtk_progress_bar_set_fraction(self->progress, fraction);
    gtk_widget_set_visible(GTK_WIDGET(self->progress),
                           fraction < 1 && !spn_lab_desk(self->lab)->hands_on);

    gtk_button_set_icon_name(GTK_BUTTON(self->play_button), progress.playing
                                                                ? "media-playback-pause-symbolic"
                                                                : "media-playback-start-symbolic");
    spn_name_widget(self->play_button, progress.playing ? "Pause" : "Play", NULL);
}

static void on_edited(SpnWindow *self)
{
    const SpnDesk *desk = spn_lab_desk(self->lab);
    g_autofree char *file = desk->path ? g_filename_display_basename(desk->path) : NULL;
    adw_window_title_set_title(self->title, file ? file : "Spinodal");
    spn_window_update_actions(self);
}

static bool is_on_large_screen(GtkWidget *widget)
{
    GdkSurface *surface = gtk_native_get_surface(GTK_NATIVE(widget));
    GdkMonitor *monitor =
        surface ? gdk_display_get_monitor_at_surface(gtk_widget_get_display(widget), surface)
                : NULL;
    GdkRectangle screen = {0};
    if (monitor)
        gdk_monitor_get_geometry(monitor, &screen);
    return screen.width >= 1600 && screen.height >= 1000;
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
        if (is_on_large_screen(GTK_WIDGET(window)))
            gtk_widget_add_css_class(GTK_WIDGET(window), "large-screen");
        gtk_window_fullscreen(plain);
    } else {
        if (window->inhibitor)
            gtk_application_uninhibit(application, window->inhibitor);
        gtk_widget_remove_css_class(GTK_WIDGET(window), "presenting");
        gtk_widget_remove_css_class(GTK_WIDGET(window), "large-screen");
        gtk_window_unfullscreen(plain);
    }
    gtk_widget_set_visible(window->sidebar, !presenting && window->sidebar_before_presenting);
    spn_stage_set_presenting(window->stage, presenting);
    spn_window_update_actions(window);
}

static gboolean focus_plot(void *data)
{
    SpnWindow *self = data;
    if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        gtk_widget_grab_focus(GTK_WIDGET(spn_stage_large_area(self->stage)));
    return G_SOURCE_REMOVE;
}

/* A menu's button would keep the focus, and Space would open it again instead of pausing. Newer
 * GTK hands it to the button only after this signal. */
static void on_menu_closed(SpnWindow *self)
{
    g_idle_add_full(G_PRIORITY_DEFAULT, focus_plot, g_object_ref(self), g_object_unref);
}

static void adjust_menus(SpnWindow *self, GtkWidget *widget)
{
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        adjust_menus(self, child);
    if (!GTK_IS_POPOVER_MENU(widget))
        return;
    /* With no compositor, the strip beside the arrow would be black. */
    gtk_popover_set_has_arrow(GTK_POPOVER(widget), false);
    g_signal_connect_object(widget, "closed", G_CALLBACK(on_menu_closed), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void spn_window_init(SpnWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_autoptr(GMenuModel) scenes = spn_menu_scenes();
    gtk_menu_button_set_menu_model(self->scenes_button, scenes);
}

static void spn_window_dispose(GObject *object)
{
    SpnWindow *self = SPN_WINDOW(object);
    G_OBJECT_CLASS(spn_window_parent_class)->dispose(object);
    g_clear_object(&self->lab);
}

static void spn_window_class_init(SpnWindowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = spn_window_dispose;
    gtk_widget_class_set_template_from_resource(widget_class, "/org/spinodal/Spinodal/window.ui");
    gtk_widget_class_bind_template_child(widget_class, SpnWindow, title);
    gtk_widget_class_bind_template_child(widget_class, SpnWindow, scenes_button);
    gtk_widget_class_bind_template_child(widget_class, SpnWindow, play_button);
    gtk_widget_class_bind_template_child(widget_class, SpnWindow, sidebar);
    gtk_widget_class_bind_template_child(widget_class, SpnWindow, stage_frame);
    gtk_widget_class_bind_template_child(widget_class, SpnWindow, progress);
    gtk_widget_class_bind_template_child(widget_class, SpnWindow, toasts);
}

SpnWindow *spn_window_new(GtkApplication *application, SpnLab *lab)
{
    SpnWindow *self = g_object_new(SPN_TYPE_WINDOW, "application", application, NULL);
    self->lab = g_object_ref(lab);
    spn_window_add_actions(self);
    spn_shortcuts_install(GTK_WIDGET(self));
    spn_files_install(self);
    self->stage = SPN_STAGE(spn_stage_new(lab));
    gtk_scrolled_window_set_child(self->stage_frame, GTK_WIDGET(self->stage));
    gtk_scrolled_window_set_child(GTK_SCROLLED_WINDOW(self->sidebar), spn_controls_new(lab));
    gtk_window_set_focus(GTK_WINDOW(self), GTK_WIDGET(spn_stage_large_area(self->stage)));
    adjust_menus(self, GTK_WIDGET(self));

    g_signal_connect_object(lab, "edited", G_CALLBACK(on_edited), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(lab, "moved", G_CALLBACK(show_progress), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(lab, "refused", G_CALLBACK(on_refused), self, G_CONNECT_SWAPPED);
    on_edited(self);
    show_progress(self);
    return self;
}

SpnLab *spn_window_lab(SpnWindow *window)
{
    return window->lab;
}
