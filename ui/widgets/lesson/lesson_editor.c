#include "ui/widgets/lesson/lesson_editor.h"

#include "ui/views/text/tex.h"
#include "ui/widgets/controls/field.h"
#include "ui/widgets/window/shortcuts.h"
#include "ui/widgets/window/window_private.h"

#include <string.h>

enum { LESSON_TITLE, TITLE, CAPTION, QUESTION, ANSWER, TEXTS };

struct _SpnLessonEditor {
    GtkWindow parent_instance;
    SpnLab *lab;
    GtkListBox *steps;
    GtkBox *form, *head;
    GtkTextBuffer *texts[TEXTS];
    SpnField *slider;
    GtkLabel *fault;
    guint chosen;
    int revision; /* of the draft that is shown */
    bool showing;
};

G_DEFINE_FINAL_TYPE(SpnLessonEditor, spn_lesson_editor, GTK_TYPE_WINDOW)

static SpnLesson *lesson_of(SpnLessonEditor *self)
{
    return spn_lab_draft(self->lab)->lesson;
}

static char **text_of(SpnLessonEditor *self, int which)
{
    if (which == LESSON_TITLE)
        return &lesson_of(self)->title;
    SpnLessonStep *step = spn_lesson_step(lesson_of(self), self->chosen);
    char **const texts[] = {NULL, &step->session->title, &step->session->caption, &step->question,
                            &step->answer};
    return texts[which];
}

/* Rows are only added and hidden, so that none vanishes under its own handler. */
static void show_list(SpnLessonEditor *self)
{
    const GPtrArray *steps = lesson_of(self)->steps;
    for (guint i = 0; i < steps->len || gtk_list_box_get_row_at_index(self->steps, (int)i); i++) {
        if (!gtk_list_box_get_row_at_index(self->steps, (int)i))
            gtk_list_box_append(self->steps,
                                g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                             PANGO_ELLIPSIZE_END, "single-line-mode", true, NULL));
        GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->steps, (int)i);
        gtk_widget_set_visible(GTK_WIDGET(row), i < steps->len);
        const SpnSession *session =
            i < steps->len ? spn_lesson_step(lesson_of(self), i)->session : NULL;
        g_autofree char *title = spn_tex_plain(session ? session->title : "");
        g_autofree char *name =
            g_strdup_printf("%u. %s", i + 1,
                            !session ? ""
                            : *title ? title
                                     : spn_views[session->display.panels.views[0]].choice.label);
        gtk_label_set_text(GTK_LABEL(gtk_list_box_row_get_child(row)), name);
    }
}

static char *find_fault(SpnLessonEditor *self, const char *text)
{
    g_autofree char *plain = spn_tex_plain(text);
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), plain);
    return pango_layout_get_unknown_glyphs_count(layout) > 0
               ? g_strdup("a letter is shown as a box, since no installed font has it")
               : spn_tex_fault(text);
}

static void show_fault(SpnLessonEditor *self)
{
    g_autofree char *fault = NULL;
    for (int which = 0; which < (lesson_of(self)->steps->len > 0 ? TEXTS : 1) && !fault; which++)
        fault = find_fault(self, *text_of(self, which));
    if (fault)
        *fault = g_ascii_toupper(*fault);
    gtk_label_set_text(self->fault, fault ? fault : "");
    gtk_widget_set_visible(GTK_WIDGET(self->fault), fault != NULL);
}

static void show_step(SpnLessonEditor *self, guint index)
{
    const guint count = lesson_of(self)->steps->len;
    self->showing = true;
    self->revision = spn_lab_draft(self->lab)->revision;
    self->chosen = MIN(index, count - 1);
    show_list(self);
    show_fault(self);
    gtk_widget_set_sensitive(GTK_WIDGET(self->form), count > 0);
    for (int which = 0; which < TEXTS; which++)
        gtk_text_buffer_set_text(self->texts[which],
                                 count > 0 || which == LESSON_TITLE ? *text_of(self, which) : "",
                                 -1);
    if (count > 0) {
        spn_field_show(self->slider, spn_lesson_step(lesson_of(self), self->chosen));
        gtk_list_box_select_row(self->steps,
                                gtk_list_box_get_row_at_index(self->steps, (int)self->chosen));
    }
    self->showing = false;
}

static void on_edited(SpnLessonEditor *self)
{
    if (self->revision != spn_lab_draft(self->lab)->revision)
        show_step(self, self->chosen);
}

static void on_selected(SpnLessonEditor *self, GtkListBoxRow *row)
{
    if (row && !self->showing)
        show_step(self, gtk_list_box_row_get_index(row));
}

static void on_typed(SpnLessonEditor *self, GtkTextBuffer *buffer)
{
    for (int which = 0; which < TEXTS && !self->showing; which++) {
        if (self->texts[which] != buffer)
            continue;
        char **text = text_of(self, which);
        g_free(*text);
        g_object_get(buffer, "text", text, NULL);
        if (strlen(*text) > SPN_MAX_TEXT_BYTES) /* or the file could not be opened */
            *g_utf8_find_prev_char(*text, *text + SPN_MAX_TEXT_BYTES) = '\0';
        self->revision++;
        spn_lab_touch_draft(self->lab);
        show_list(self);
        show_fault(self);
    }
}

static void on_slider(SpnLessonEditor *self, const char *text)
{
    spn_parameter_parse(&spn_slider_parameter, spn_lesson_step(lesson_of(self), self->chosen), text,
                        NULL);
    spn_lab_touch_draft(self->lab);
}

static void on_button(SpnLessonEditor *self, GtkWidget *button)
{
    const char *name = gtk_widget_get_name(button);
    GPtrArray *steps = lesson_of(self)->steps;
    if (g_str_equal(name, "show-step")) {
        spn_window_give_lesson(SPN_WINDOW(gtk_window_get_transient_for(GTK_WINDOW(self))),
                               lesson_of(self), self->chosen);
        return;
    }
    const int shift = g_str_equal(name, "later") - g_str_equal(name, "earlier");
    if (shift == 0) {
        g_ptr_array_remove_index(steps, self->chosen);
    } else {
        void *step = g_ptr_array_steal_index(steps, self->chosen);
        self->chosen = CLAMP((int)self->chosen + shift, 0, (int)steps->len);
        g_ptr_array_insert(steps, (int)self->chosen, step);
    }
    spn_lab_touch_draft(self->lab);
}

static void add_text(SpnLessonEditor *self, int which, const char *label, int height)
{
    GtkBox *box = which == LESSON_TITLE ? self->head : self->form;
    GtkWidget *view = g_object_new(GTK_TYPE_TEXT_VIEW, "name", label, "wrap-mode",
                                   GTK_WRAP_WORD_CHAR, "accepts-tab", false, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(view), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
    self->texts[which] = gtk_text_view_get_buffer(GTK_TEXT_VIEW(view));
    g_signal_connect_swapped(self->texts[which], "changed", G_CALLBACK(on_typed), self);
    gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "label", label, "xalign", 0.0, NULL));
    gtk_box_append(box, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, "has-frame", true,
                                     "vscrollbar-policy", GTK_POLICY_EXTERNAL, "min-content-height",
                                     height, "vexpand", which == CAPTION, NULL));
}

static void spn_lesson_editor_init(SpnLessonEditor *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    spn_shortcuts_close_on_escape(GTK_WIDGET(self));
    add_text(self, LESSON_TITLE, "Title of the lesson", 30);
    add_text(self, TITLE, "Heading", 30);
    add_text(self, CAPTION, "A sentence or two", 70);
    add_text(self, QUESTION, "A question for the class, if any", 48);
    add_text(self, ANSWER, "Its answer, shown at the next click", 48);
    self->slider = SPN_FIELD(spn_field_new(&spn_slider_parameter, SPN_FIELD_LIST));
    g_signal_connect_swapped(self->slider, "submitted", G_CALLBACK(on_slider), self);
    gtk_box_append(self->form, GTK_WIDGET(self->slider));
    self->fault = g_object_new(GTK_TYPE_LABEL, "name", "fault", "wrap", true, "wrap-mode",
                               PANGO_WRAP_WORD_CHAR, "max-width-chars", 20, "xalign", 0.0, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self->fault), "warning");
    gtk_box_append(self->form, GTK_WIDGET(self->fault));
}

static void spn_lesson_editor_unrealize(GtkWidget *widget)
{
    SpnLessonEditor *self = SPN_LESSON_EDITOR(widget);
    self->showing = true;
    g_signal_handlers_disconnect_by_data(self->lab, self);
    g_clear_object(&self->lab);
    GTK_WIDGET_CLASS(spn_lesson_editor_parent_class)->unrealize(widget);
}

static void spn_lesson_editor_class_init(SpnLessonEditorClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    widget_class->unrealize = spn_lesson_editor_unrealize;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/org/spinodal/Spinodal/lesson_editor.ui");
    gtk_widget_class_bind_template_child(widget_class, SpnLessonEditor, steps);
    gtk_widget_class_bind_template_child(widget_class, SpnLessonEditor, form);
    gtk_widget_class_bind_template_child(widget_class, SpnLessonEditor, head);
    gtk_widget_class_bind_template_callback(widget_class, on_selected);
    gtk_widget_class_bind_template_callback(widget_class, on_button);
}

static void present_at(SpnWindow *window, guint step)
{
    if (!window->editor) {
        SpnLessonEditor *self = g_object_new(SPN_TYPE_LESSON_EDITOR, "transient-for", window, NULL);
        self->lab = g_object_ref(window->lab);
        gtk_widget_insert_action_group(GTK_WIDGET(self), "main", G_ACTION_GROUP(window));
        g_signal_connect_swapped(self->lab, "edited", G_CALLBACK(on_edited), self);
        /* That group keeps the window from being disposed of, so destroy-with-parent would never
         * come. */
        g_signal_connect_object(window, "unrealize", G_CALLBACK(gtk_window_destroy), self,
                                G_CONNECT_SWAPPED);
        g_set_weak_pointer(&window->editor, GTK_WINDOW(self));
    }
    show_step(SPN_LESSON_EDITOR(window->editor), step);
    gtk_window_present(window->editor);
}

void spn_lesson_editor_present(SpnWindow *window)
{
    const SpnLabState *state = spn_lab_state(window->lab);
    if (state->lesson && !spn_lab_draft_is_unsaved(window->lab))
        spn_lab_set_draft(window->lab, state->lesson);
    present_at(window, state->step);
}

void spn_lesson_editor_add(SpnWindow *window)
{
    if (spn_lab_add_step(window->lab))
        present_at(window, G_MAXUINT);
}
