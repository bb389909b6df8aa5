#include "ui/widgets/lesson/lesson_editor.h"

#include "ui/widgets/accessible.h"
#include "ui/widgets/explain/explain.h"
#include "ui/widgets/lesson/editor_private.h"
#include "ui/widgets/window/lesson_file.h"

enum { WIDTH = 290 };

G_DEFINE_FINAL_TYPE(SpnLessonEditor, spn_lesson_editor, ADW_TYPE_BIN)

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

static void on_dragged(SpnLessonEditor *self, guint from, guint to)
{
    on_chosen(self, from);
    if (from != to)
        spn_editor_move_selected(self, to);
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

    /* Present and Save stay in sight in a low window. */
    GtkBox *pane = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    gtk_box_append(pane, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                      GTK_POLICY_NEVER, "vexpand", true, "child", column, NULL));
    gtk_box_set_homogeneous(GTK_BOX(add_row(pane, bottom)), true);
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(pane));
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
    spn_editor_install_actions(class);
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
    spn_editor_add_step(editor_of(window));
}
