/* Showing the draft in the editor, and its selected step on the plot. */
#include "ui/widgets/lesson/editor_private.h"

/* The plot pane holds the lesson whose step it previews under this key. */
static const char PREVIEWED[] = "spn-previewed";

/* The pane gets a copy, which no later change of the draft can free. */
void spn_editor_set_on_screen(SpnLessonEditor *self, bool on_screen)
{
    SpnLab *lab = self->window->lab;
    self->on_screen = on_screen && spn_draft_selected(&self->edits);
    self->revision = spn_lab_state(lab)->revision;
    self->view = spn_lab_display(lab)->panels.views[0];
    SpnLesson *copy = self->on_screen ? spn_lesson_copy(self->edits.lesson) : NULL;
    spn_plot_pane_preview(self->window->pane,
                          copy ? spn_lesson_step(copy, self->edits.selected) : NULL);
    g_object_set_data_full(G_OBJECT(self->window->pane), PREVIEWED, copy,
                           copy ? (GDestroyNotify)spn_lesson_unref : NULL);
}

/* The last step with a picture up to the selected one, or else the first after it; or NULL. */
static const SpnLessonStep *nearest_picture(const SpnDraftEdits *edits)
{
    const SpnLessonStep *nearest = NULL;
    for (guint i = 0; i < edits->lesson->steps->len && !(nearest && i > edits->selected); i++)
        if (!spn_lesson_step(edits->lesson, i)->words_only)
            nearest = spn_lesson_step(edits->lesson, i);
    return nearest;
}

/* As an ordinary session, so that every control can be used on it. A text slide leaves the
 * experiment alone, unless a lesson is being given and has to end. */
void spn_editor_open_selected(SpnLessonEditor *self)
{
    const SpnLessonStep *step = spn_draft_selected(&self->edits);
    if (step && (!step->words_only || spn_lab_state(self->window->lab)->lesson)) {
        const SpnLessonStep *picture = nearest_picture(&self->edits);
        SpnSession *session = spn_session_copy((picture ? picture : step)->session);
        session->title[0] = session->caption[0] = session->source[0] = '\0';
        spn_window_open_session(self->window, session, NULL, NULL);
        /* The author goes on from here to the next step, with another T or machine. */
        const bool sweeps_alpha = spn_lab_experiment(self->window->lab)->alpha.points > 1;
        spn_lab_keep_automatic(self->window->lab, sweeps_alpha, sweeps_alpha);
    }
    spn_editor_set_on_screen(self, true);
}

void spn_editor_enable_actions(SpnLessonEditor *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    const SpnDraftEdits *edits = &self->edits;
    const guint count = edits->lesson->steps->len;
    gtk_widget_action_set_enabled(widget, "editor.replace", count > 0);
    gtk_widget_action_set_enabled(widget, "editor.delete", count > 0);
    gtk_widget_action_set_enabled(widget, "editor.present", count > 0);
    gtk_widget_action_set_enabled(widget, "editor.save", count > 0);
    gtk_widget_action_set_enabled(widget, "editor.earlier", edits->selected > 0);
    gtk_widget_action_set_enabled(widget, "editor.later", edits->selected + 1 < count);
    gtk_widget_action_set_enabled(widget, "editor.undo", edits->past.length > 0);
    gtk_widget_action_set_enabled(widget, "editor.redo", edits->future.length > 0);
}

void spn_editor_show_draft(SpnLessonEditor *self)
{
    spn_step_list_show(self->list, self->edits.lesson, self->edits.selected);
    spn_step_form_show(self->form);
    spn_editor_enable_actions(self);
}

void spn_editor_commit(SpnLessonEditor *self)
{
    spn_editor_show_draft(self);
    spn_lab_touch_draft(self->window->lab);
}

static bool fits_screen(GtkWidget *window)
{
    GdkSurface *surface = gtk_native_get_surface(GTK_NATIVE(window));
    GdkMonitor *monitor =
        surface ? gdk_display_get_monitor_at_surface(gtk_widget_get_display(window), surface)
                : NULL;
    if (!monitor)
        return true;
    GdkRectangle screen;
    gdk_monitor_get_geometry(monitor, &screen);
    int width;
    gtk_widget_measure(window, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
    return width <= screen.width;
}

/* On a narrow screen the editor takes the room of the controls. */
static void make_room(SpnLessonEditor *self, bool open)
{
    SpnWindow *window = self->window;
    const bool hide =
        open && gtk_widget_get_visible(window->sidebar) && !fits_screen(GTK_WIDGET(window));
    const bool restore =
        !open && self->hid_sidebar && !window->presenting && !spn_lab_state(window->lab)->lesson;
    if (!hide && !restore)
        return;
    self->hid_sidebar = hide;
    gtk_widget_set_visible(window->sidebar, restore);
    spn_window_update_actions(window);
}

void spn_editor_set_open(SpnLessonEditor *self, bool open)
{
    if (open)
        spn_window_set_presenting(self->window, false);
    else if (gtk_widget_get_focus_child(GTK_WIDGET(self)))
        gtk_widget_grab_focus(GTK_WIDGET(spn_plot_pane_large_area(self->window->pane)));
    if (!open)
        spn_editor_set_on_screen(self, false);
    gtk_widget_set_visible(GTK_WIDGET(self), open);
    make_room(self, open);
}
