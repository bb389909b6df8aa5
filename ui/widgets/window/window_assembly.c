/* Builds the window from its parts, and connects its header bar to the lab. */
#include "ui/views/text/tex.h"
#include "ui/widgets/accessible.h"
#include "ui/widgets/controls/controls.h"
#include "ui/widgets/dialogs/scene_picker.h"
#include "ui/widgets/explain/explain.h"
#include "ui/widgets/window/clicker.h"
#include "ui/widgets/window/shortcuts.h"
#include "ui/widgets/window/window_files.h"
#include "ui/widgets/window/window_private.h"

#include <math.h>

/* The core marks a setting by its name, and the window calls it by its label. */
static void on_refused(SpnWindow *self, const char *message)
{
    g_autofree char *plain = spn_window_spell(message);
    spn_window_tell(self, plain);
}

static char *describe_progress(SpnWindow *self, const SpnLabProgress *progress)
{
    g_autofree char *left = spn_forecast_words(&progress->forecast);
    g_autofree char *work = g_strconcat(*left ? ", " : "", left, NULL);
    if (spn_lab_state(self->lab)->settings.hands_on)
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
                           fraction < 1 && !spn_lab_state(self->lab)->settings.hands_on);

    gtk_button_set_icon_name(GTK_BUTTON(self->play_button), progress.playing
                                                                ? "media-playback-pause-symbolic"
                                                                : "media-playback-start-symbolic");
    spn_name_widget(self->play_button, progress.playing ? "Pause" : "Play", NULL);
}

static void on_edited(SpnWindow *self)
{
    const SpnLabState *state = spn_lab_state(self->lab);
    g_autofree char *file = state->path ? g_filename_display_basename(state->path) : NULL;
    g_autofree char *lesson = spn_tex_plain(state->lesson ? state->lesson->title : "");
    const char *name = *lesson ? lesson : file;
    g_autofree char *whole = g_strconcat(name ? name : "", name ? " – " : "", "Spinodal", NULL);
    adw_window_title_set_title(self->title, name ? name : whole);
    gtk_window_set_title(GTK_WINDOW(self), whole);
    (state->lesson ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(GTK_WIDGET(self),
                                                                             "lesson");
    /* After a further edit, the toast's button would undo the wrong one. */
    if (self->toast && self->undo_offered && self->undo_offered != state->revision)
        adw_toast_set_button_label(self->toast, NULL);
    spn_window_update_actions(self);
}

static gboolean focus_plot(void *data)
{
    SpnWindow *self = data;
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
    /* The menu's item may have opened the editor, ready for typing. */
    const bool typing =
        self->editor && GTK_IS_EDITABLE(focus) && gtk_widget_is_ancestor(focus, self->editor);
    if (gtk_widget_get_mapped(GTK_WIDGET(self)) && !typing)
        gtk_widget_grab_focus(GTK_WIDGET(spn_plot_pane_large_area(self->pane)));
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
    if (!GTK_IS_POPOVER(widget) || !GTK_IS_MENU_BUTTON(gtk_widget_get_parent(widget)))
        return;
    /* With no compositor, the strip beside the arrow would be black. */
    gtk_popover_set_has_arrow(GTK_POPOVER(widget), false);
    g_signal_connect_object(widget, "closed", G_CALLBACK(on_menu_closed), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void explain_header(GtkWidget *widget)
{
    static const struct {
        const char *name, *term, *key;
    } buttons[] = {{"header-sidebar", "controls", "Key: F9"},
                   {"lessons-and-scenes", "lessons and scenes", NULL},
                   {"header-play", "play", "Key: Space"},
                   {"header-step", "next point", "Key: full stop"},
                   {"header-replay", "replay", "Key: R"},
                   {"header-hands-on", "hands-on", "Key: H"},
                   {"header-keep", "keep curve", "Key: K"},
                   {"header-export", "export", "Key: Ctrl+E"},
                   {"main-menu", "main menu", "Key: F10"}};
    for (size_t i = 0; i < G_N_ELEMENTS(buttons); i++)
        if (g_str_equal(gtk_widget_get_name(widget), buttons[i].name))
            spn_explain_with_note(widget, buttons[i].term, buttons[i].key);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        explain_header(child);
}

SpnWindow *spn_window_new(GtkApplication *application, SpnLab *lab)
{
    SpnWindow *self = g_object_new(SPN_TYPE_WINDOW, "application", application, NULL);
    self->lab = g_object_ref(lab);
    spn_window_add_actions(self);
    spn_scene_picker_attach(self->scenes_button);
    spn_shortcuts_install(GTK_WIDGET(self));
    spn_clicker_install(self);
    spn_files_install(self);
    self->pane = SPN_PLOT_PANE(spn_plot_pane_new(lab));
    gtk_scrolled_window_set_child(self->pane_frame, GTK_WIDGET(self->pane));
    gtk_scrolled_window_set_child(GTK_SCROLLED_WINDOW(self->sidebar), spn_controls_new(lab));
    gtk_window_set_focus(GTK_WINDOW(self), GTK_WIDGET(spn_plot_pane_large_area(self->pane)));
    adjust_menus(self, GTK_WIDGET(self));
    explain_header(self->header);

    g_signal_connect_object(lab, "edited", G_CALLBACK(on_edited), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(lab, "moved", G_CALLBACK(show_progress), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(lab, "refused", G_CALLBACK(on_refused), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(lab, "adjusted", G_CALLBACK(spn_window_offer_undo), self,
                            G_CONNECT_SWAPPED);
    on_edited(self);
    show_progress(self);
    return self;
}
