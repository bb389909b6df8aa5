#include "ui/widgets/lesson/lesson_editor.h"

#include "ui/widgets/accessible.h"
#include "ui/widgets/dialogs/dialogs.h"
#include "ui/widgets/explain/explain.h"
#include "ui/widgets/lesson/step_form.h"
#include "ui/widgets/lesson/step_list.h"
#include "ui/widgets/window/lesson_file.h"
#include "ui/widgets/window/window_files.h"
#include "ui/widgets/window/window_private.h"

#include <math.h>

enum { WIDTH = 290 };

/* The plot pane holds the lesson whose step it previews under this key. */
static const char PREVIEWED[] = "spn-previewed";

struct _SpnLessonEditor {
    AdwBin parent_instance;
    SpnWindow *window;
    SpnDraftEdits edits;
    SpnStepList *list;
    SpnStepForm *form;
    GtkWidget *title;

    /* The window shows the selected step, until the state has another revision or view. */
    bool on_screen;
    int revision;
    SpnView view;

    int computed;       /* quarters of the present runs, when the thumbnails were last asked for */
    bool was_presented; /* the editor comes back when the presentation ends */
};

G_DEFINE_FINAL_TYPE(SpnLessonEditor, spn_lesson_editor, ADW_TYPE_BIN)

/* The pane gets a copy, which no later change of the draft can free. */
static void spn_editor_set_on_screen(SpnLessonEditor *self, bool on_screen)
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
static void spn_editor_open_selected(SpnLessonEditor *self)
{
    const SpnLessonStep *step = spn_draft_selected(&self->edits);
    if (step && (!step->words_only || spn_lab_state(self->window->lab)->lesson)) {
        const SpnLessonStep *picture = nearest_picture(&self->edits);
        SpnSession *session = spn_session_copy((picture ? picture : step)->session);
        session->title[0] = session->caption[0] = session->source[0] = '\0';
        spn_window_open_session(self->window, session, NULL, NULL);
    }
    spn_editor_set_on_screen(self, true);
}

static void spn_editor_enable_actions(SpnLessonEditor *self)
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

static void spn_editor_show_draft(SpnLessonEditor *self)
{
    spn_step_list_show(self->list, self->edits.lesson, self->edits.selected);
    spn_step_form_show(self->form);
    spn_editor_enable_actions(self);
}

static void spn_editor_commit(SpnLessonEditor *self)
{
    spn_editor_show_draft(self);
    spn_lab_touch_draft(self->window->lab);
}

static void on_typed(SpnLessonEditor *self)
{
    spn_step_list_show_headings(self->list);
    spn_editor_enable_actions(self);
    spn_editor_set_on_screen(self, self->on_screen);
    spn_lab_touch_draft(self->window->lab);
}

static void on_changed(SpnLessonEditor *self)
{
    spn_editor_commit(self);
    spn_editor_set_on_screen(self, self->on_screen);
}

static void on_chosen(SpnLessonEditor *self, guint index)
{
    if (index == self->edits.selected && self->on_screen)
        return;
    self->edits.selected = index;
    spn_editor_show_draft(self);
    spn_editor_open_selected(self);
}

static void spn_editor_move_selected(SpnLessonEditor *self, guint to)
{
    spn_draft_move(&self->edits, to);
    spn_editor_commit(self);
}

static void on_dragged(SpnLessonEditor *self, guint from, guint to)
{
    on_chosen(self, from);
    if (from != to)
        spn_editor_move_selected(self, to);
}

static void move_earlier(SpnLessonEditor *self)
{
    spn_editor_move_selected(self, self->edits.selected - 1);
}

static void move_later(SpnLessonEditor *self)
{
    spn_editor_move_selected(self, self->edits.selected + 1);
}

/* The plot follows the selected step, unless it is a new picture that is not in the lesson yet. */
static void change_steps(SpnLessonEditor *self, void (*change)(SpnDraftEdits *edits))
{
    change(&self->edits);
    spn_editor_commit(self);
    const SpnLessonStep *step = spn_draft_selected(&self->edits);
    const SpnSession *shown = spn_lab_state(self->window->lab)->session;
    const bool same =
        step && step->session->curves->len == shown->curves->len &&
        spn_session_current(step->session)->results == spn_session_current(shown)->results &&
        step->session->display.panels.views[0] == shown->display.panels.views[0];
    if (self->on_screen && !same)
        spn_editor_open_selected(self);
    else
        spn_editor_set_on_screen(self, self->on_screen);
}

static void delete_step(SpnLessonEditor *self)
{
    change_steps(self, spn_draft_delete);
}

static void undo(SpnLessonEditor *self)
{
    change_steps(self, spn_draft_undo);
}

static void redo(SpnLessonEditor *self)
{
    change_steps(self, spn_draft_redo);
}

static void spn_editor_set_open(SpnLessonEditor *self, bool open)
{
    if (open)
        spn_window_set_presenting(self->window, false);
    else if (gtk_widget_get_focus_child(GTK_WIDGET(self)))
        gtk_widget_grab_focus(GTK_WIDGET(spn_plot_pane_large_area(self->window->pane)));
    if (!open)
        spn_editor_set_on_screen(self, false);
    gtk_widget_set_visible(GTK_WIDGET(self), open);
}

static void close_editor(SpnLessonEditor *self)
{
    spn_editor_set_open(self, false);
}

/* The plot and its small views. A text slide that is being previewed would hide them. */
static SpnSession *capture_screen(SpnLessonEditor *self)
{
    if (self->on_screen && spn_draft_selected(&self->edits)->words_only)
        spn_editor_set_on_screen(self, false);
    SpnSession *session = spn_lab_snapshot_at_cursor(self->window->lab);
    const SpnLabProgress progress = spn_lab_progress(self->window->lab);
    /* A cursor that is still following the runs marks no place that the author has chosen. */
    if (progress.playing && progress.revealed < progress.length &&
        !spn_lab_state(self->window->lab)->settings.hands_on)
        session->display.at_x = NAN;
    session->display.panels = spn_plot_pane_views(self->window->pane);
    return session;
}

static void refuse(SpnLessonEditor *self, GError *error)
{
    *error->message = g_ascii_toupper(*error->message);
    spn_window_tell(self->window, error->message);
    g_error_free(error);
}

/* The selected step is new, or has a new picture. */
static void take_picture(SpnLessonEditor *self)
{
    SpnLessonStep *step = spn_draft_selected(&self->edits);
    const SpnLabState *state = spn_lab_state(self->window->lab);
    if (state->settings.hands_on && !step->words_only)
        step->slider = SPN_HANDLE_STUDENT;
    else if (step->slider == SPN_HANDLE_STUDENT)
        step->slider = SPN_HANDLE_NONE;
    if (state->lesson)
        spn_editor_open_selected(self);
    spn_editor_set_open(self, true);
    spn_editor_commit(self);
    spn_editor_set_on_screen(self, true);
}

static void insert(SpnLessonEditor *self, SpnSession *session, bool words_only)
{
    GError *error = NULL;
    if (!spn_draft_insert(&self->edits, session, &error)) {
        refuse(self, error);
        return;
    }
    spn_draft_selected(&self->edits)->words_only = words_only;
    take_picture(self);
    spn_step_form_focus_heading(self->form);
}

static void add_step(SpnLessonEditor *self)
{
    insert(self, capture_screen(self), false);
}

/* Every session has a curve. This one has no runs to compute. */
static void add_text_slide(SpnLessonEditor *self)
{
    SpnExperiment experiment = spn_experiment_default();
    experiment.runs = 0;
    SpnSession *session = spn_session_new();
    g_ptr_array_add(session->curves, spn_curve_new(&experiment));
    insert(self, session, true);
}

static void replace_picture(SpnLessonEditor *self)
{
    GError *error = NULL;
    if (spn_draft_replace_picture(&self->edits, capture_screen(self), &error))
        take_picture(self);
    else
        refuse(self, error);
}

static void present_lesson(SpnLessonEditor *self)
{
    spn_window_give_lesson(self->window, self->edits.lesson, self->edits.selected);
    self->was_presented = true;
    spn_window_set_presenting(self->window, true);
}

static void save(SpnLessonEditor *self)
{
    spn_files_save(self->window);
}

static void on_new_answer(void *window, const char *answer)
{
    g_autoptr(SpnLesson) empty = spn_lesson_new("");
    if (g_str_equal(answer, "save"))
        spn_files_save(window);
    if (g_str_equal(answer, "discard"))
        spn_lab_set_draft(SPN_WINDOW(window)->lab, empty);
}

static void new_lesson(SpnLessonEditor *self)
{
    if (spn_lab_draft_is_unsaved(self->window->lab))
        spn_dialog_unsaved(GTK_WINDOW(self->window), "Save Your Lesson?", on_new_answer);
    else
        on_new_answer(self->window, "discard");
}

static const struct {
    const char *name;
    void (*run)(SpnLessonEditor *self);
} ACTIONS[] = {
    {"editor.add", add_step},
    {"editor.add-text", add_text_slide},
    {"editor.replace", replace_picture},
    {"editor.earlier", move_earlier},
    {"editor.later", move_later},
    {"editor.delete", delete_step},
    {"editor.undo", undo},
    {"editor.redo", redo},
    {"editor.present", present_lesson},
    {"editor.save", save},
    {"editor.new", new_lesson},
    {"editor.close", close_editor},
};

static void on_action(GtkWidget *widget, const char *name, G_GNUC_UNUSED GVariant *target)
{
    for (size_t i = 0; i < G_N_ELEMENTS(ACTIONS); i++)
        if (g_str_equal(name, ACTIONS[i].name))
            ACTIONS[i].run(SPN_LESSON_EDITOR(widget));
}

/* A lesson that is being given takes the editor's place. */
static void on_edited(SpnLessonEditor *self)
{
    SpnLab *lab = self->window->lab;
    const SpnLabState *state = spn_lab_state(lab);
    if (spn_lab_draft(lab)->lesson != self->edits.lesson) {
        spn_draft_edits_reset(&self->edits, spn_lab_draft(lab)->lesson);
        spn_lesson_file_set_draft(self->window, NULL);
        spn_editor_set_on_screen(self, false);
        spn_editor_show_draft(self);
    }
    if (state->lesson && gtk_widget_get_visible(GTK_WIDGET(self)))
        spn_editor_set_open(self, false);
    else if (self->on_screen && (state->revision != self->revision ||
                                 spn_lab_display(lab)->panels.views[0] != self->view))
        spn_editor_set_on_screen(self, false);
}

static void on_moved(SpnLessonEditor *self)
{
    const int computed = (int)(4 * spn_lab_progress(self->window->lab).computed);
    if (computed != self->computed && gtk_widget_get_visible(GTK_WIDGET(self)))
        spn_step_list_show_pictures(self->list);
    self->computed = computed;
}

static void open_at_present_step(SpnLessonEditor *self)
{
    const SpnLabState *state = spn_lab_state(self->window->lab);
    if (state->lesson && self->edits.lesson->steps->len > 0) {
        self->edits.selected = MIN(state->step, self->edits.lesson->steps->len - 1);
        spn_editor_open_selected(self);
    }
    spn_editor_show_draft(self);
    spn_editor_set_open(self, true);
}

/* The header bar goes and comes with presentation mode. */
static void on_presenting(SpnLessonEditor *self)
{
    if (self->window->presenting) {
        self->was_presented |= gtk_widget_get_visible(GTK_WIDGET(self));
        spn_editor_set_open(self, false);
    } else if (self->was_presented) {
        self->was_presented = false;
        open_at_present_step(self);
    }
}

/* Inside the editor, Ctrl+Z undoes a change of the lesson and not of the experiment. */
static gboolean on_key(SpnLessonEditor *self, guint key, G_GNUC_UNUSED guint code,
                       GdkModifierType held)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self->window));
    if (!focus || !gtk_widget_is_ancestor(focus, GTK_WIDGET(self)))
        return false;
    const char *action = held & GDK_CONTROL_MASK && gdk_keyval_to_lower(key) == GDK_KEY_z
                             ? (held & GDK_SHIFT_MASK ? "editor.redo" : "editor.undo")
                         : key == GDK_KEY_Delete && GTK_IS_LIST_BOX_ROW(focus) ? "editor.delete"
                                                                               : NULL;
    if (action)
        gtk_widget_activate_action(GTK_WIDGET(self), action, NULL);
    return action != NULL;
}

typedef struct {
    const char *action, *label, *icon, *term;
} Button;

static GtkWidget *add_row(GtkBox *column, const Button *buttons)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, buttons[1].icon ? 0 : 6);
    gtk_widget_add_css_class(row, "controls");
    for (const Button *spec = buttons; spec->action; spec++) {
        GtkWidget *button =
            g_object_new(GTK_TYPE_BUTTON, "name", spec->action, "action-name", spec->action,
                         spec->icon ? "icon-name" : "label", spec->icon ? spec->icon : spec->label,
                         "has-frame", !spec->icon, "hexpand", !spec->icon, NULL);
        spn_name_widget(button, spec->label, NULL);
        spn_explain(button, spec->term);
        gtk_box_append(GTK_BOX(row), button);
    }
    gtk_box_append(column, row);
    return row;
}

static GtkWidget *menu_new(void)
{
    g_autoptr(GMenu) menu = g_menu_new();
    g_menu_append(menu, "New Lesson", "editor.new");
    g_menu_append(menu, "Save Lesson As…", "win.save-lesson");
    g_menu_append(menu, "Export Handout…", "win.hand-out");
    g_menu_append(menu, "Redo", "editor.redo");
    GtkWidget *button =
        g_object_new(GTK_TYPE_MENU_BUTTON, "name", "lesson-menu", "icon-name", "view-more-symbolic",
                     "menu-model", menu, "has-frame", false, NULL);
    gtk_popover_set_has_arrow(gtk_menu_button_get_popover(GTK_MENU_BUTTON(button)), false);
    spn_name_widget(button, "Lesson menu", NULL);
    spn_explain(button, "lesson menu");
    return button;
}

static void spn_lesson_editor_init(SpnLessonEditor *self)
{
    static const Button top[] = {
        {"editor.close", "Close the editor", "window-close-symbolic", "close the editor"}, {0}};
    static const Button adding[] = {{"editor.add", "Add Step", NULL, "add step"},
                                    {"editor.add-text", "Add Text Slide", NULL, "text slide"},
                                    {0}};
    static const Button changing[] = {
        {"editor.replace", "Replace Picture", NULL, "replace picture"},
        {"editor.earlier", "Move up", "go-up-symbolic", "order of steps"},
        {"editor.later", "Move down", "go-down-symbolic", "order of steps"},
        {"editor.delete", "Delete the step", "user-trash-symbolic", "delete step"},
        {"editor.undo", "Undo", "edit-undo-symbolic", "undo in the editor"},
        {0}};
    static const Button bottom[] = {{"editor.present", "Present", NULL, "present"},
                                    {"editor.save", "Save", NULL, "lesson file"},
                                    {0}};

    GtkBox *column = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    GtkBox *head = GTK_BOX(add_row(column, top));
    self->title = g_object_new(GTK_TYPE_ENTRY, "hexpand", true, NULL);
    gtk_box_prepend(head, menu_new());
    gtk_box_prepend(head, self->title);
    gtk_box_set_spacing(head, 2);
    gtk_widget_add_css_class(gtk_widget_get_first_child(add_row(column, adding)),
                             "suggested-action");
    self->list = g_object_new(SPN_TYPE_STEP_LIST, NULL);
    g_signal_connect_swapped(self->list, "chosen", G_CALLBACK(on_chosen), self);
    g_signal_connect_swapped(self->list, "dragged", G_CALLBACK(on_dragged), self);
    gtk_box_append(column, GTK_WIDGET(self->list));
    gtk_box_append(column, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    add_row(column, changing);
    self->form = spn_step_form_new(&self->edits, GTK_EDITABLE(self->title));
    gtk_widget_add_css_class(GTK_WIDGET(self->form), "controls");
    g_signal_connect_swapped(self->form, "typed", G_CALLBACK(on_typed), self);
    g_signal_connect_swapped(self->form, "changed", G_CALLBACK(on_changed), self);
    gtk_box_append(column, GTK_WIDGET(self->form));
    gtk_box_set_homogeneous(GTK_BOX(add_row(column, bottom)), true);

    adw_bin_set_child(ADW_BIN(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                                  GTK_POLICY_NEVER, "child", column, NULL));
    gtk_widget_add_css_class(GTK_WIDGET(self), "editor");
}

static void spn_lesson_editor_finalize(GObject *object)
{
    spn_draft_edits_reset(&SPN_LESSON_EDITOR(object)->edits, NULL);
    G_OBJECT_CLASS(spn_lesson_editor_parent_class)->finalize(object);
}

static void spn_lesson_editor_class_init(SpnLessonEditorClass *class)
{
    G_OBJECT_CLASS(class)->finalize = spn_lesson_editor_finalize;
    for (size_t i = 0; i < G_N_ELEMENTS(ACTIONS); i++)
        gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), ACTIONS[i].name, NULL, on_action);
}

/* It is built when it is first wanted. */
static SpnLessonEditor *editor_of(SpnWindow *window)
{
    if (window->editor)
        return SPN_LESSON_EDITOR(window->editor);
    SpnLessonEditor *self = g_object_new(SPN_TYPE_LESSON_EDITOR, "name", "editor", "width-request",
                                         WIDTH, "hexpand", false, "visible", false, NULL);
    self->window = window;
    g_set_weak_pointer(&window->editor, GTK_WIDGET(self));
    gtk_box_append(GTK_BOX(gtk_widget_get_parent(GTK_WIDGET(window->pane_frame))), window->editor);
    g_signal_connect_object(window->lab, "edited", G_CALLBACK(on_edited), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(window->lab, "moved", G_CALLBACK(on_moved), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(window->header, "notify::visible", G_CALLBACK(on_presenting), self,
                            G_CONNECT_SWAPPED);
    /* Being added last, it sees a key before the window's shortcuts do. */
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_object(keys, "key-pressed", G_CALLBACK(on_key), self, G_CONNECT_SWAPPED);
    gtk_widget_add_controller(GTK_WIDGET(window), keys);
    on_edited(self);
    return self;
}

void spn_lesson_editor_present(SpnWindow *window)
{
    SpnLessonEditor *self = editor_of(window);
    const SpnLesson *given = spn_lab_state(window->lab)->lesson;
    if (given && !spn_lab_draft_is_unsaved(window->lab)) {
        spn_lab_set_draft(window->lab, given);
        spn_lesson_file_set_draft(window, spn_lesson_file_of(window, given));
    } else if (given && !g_str_equal(given->title, self->edits.lesson->title)) {
        spn_window_tell(window, "This is your unsaved lesson. Save it before you edit another.");
    }
    open_at_present_step(self);
    if (!*self->edits.lesson->title)
        gtk_widget_grab_focus(self->title);
}

void spn_lesson_editor_add(SpnWindow *window)
{
    add_step(editor_of(window));
}
