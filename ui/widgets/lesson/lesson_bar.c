#include "ui/widgets/lesson/lesson_bar.h"

#include "ui/views/text/tex.h"
#include "ui/widgets/accessible.h"
#include "ui/widgets/controls/controls.h"
#include "ui/widgets/controls/handles.h"

typedef struct {
    GtkBox *box;
    SpnLab *lab;
    GtkWidget *sliders[SPN_HANDLE_NOISE + 1];
    GtkLabel *question, *answer;
    GtkMenuButton *steps;
} LessonBar;

static void show_text(GtkLabel *label, const char *text)
{
    g_autofree char *markup = spn_tex_markup_within(text, 400, 5);
    gtk_label_set_markup(label, markup);
    gtk_widget_set_visible(GTK_WIDGET(label), *text);
}

static void show_step(void *parts)
{
    LessonBar *self = parts;
    const SpnLabState *state = spn_lab_state(self->lab);
    const SpnLessonStep *step = spn_state_step(state);
    gtk_widget_set_visible(GTK_WIDGET(self->box), step != NULL);
    if (!step)
        return;
    for (SpnHandle handle = SPN_HANDLE_TEMPERATURE; handle <= SPN_HANDLE_NOISE; handle++)
        gtk_widget_set_visible(self->sliders[handle], handle == step->slider);
    if (step->slider >= SPN_HANDLE_TEMPERATURE)
        spn_handle_show(step->slider, spn_lab_experiment(self->lab),
                        SPN_SLIDER(self->sliders[step->slider]));
    show_text(self->question, step->question);
    show_text(self->answer, step->answer);
    /* A hidden answer still takes up its space, so that showing it does not move the plot. */
    gtk_widget_set_opacity(GTK_WIDGET(self->answer), state->answered);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->answer),
                                state->answered && *step->command ? step->command : NULL);
    g_autofree char *page = g_strdup_printf("%u / %u", state->step + 1, state->lesson->steps->len);
    gtk_menu_button_set_label(self->steps, page);
}

static GtkLabel *add_label(GtkWidget *box, const char *name)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "name", name, "wrap", true, "wrap-mode",
                                    PANGO_WRAP_WORD_CHAR, "xalign", 0.0, NULL);
    gtk_box_append(GTK_BOX(box), label);
    return GTK_LABEL(label);
}

static void add_page_button(GtkWidget *box, const char *icon, const char *action, const char *words)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "icon-name", icon, "action-name", action,
                                     "has-frame", false, "focus-on-click", false, NULL);
    spn_name_widget(button, words, words);
    gtk_box_append(GTK_BOX(box), button);
}

static void list_steps(GtkMenuButton *button, void *lab)
{
    GMenu *menu = G_MENU(gtk_menu_button_get_menu_model(button));
    const SpnLesson *lesson = spn_lab_state(lab)->lesson;
    g_menu_remove_all(menu);
    for (guint i = 0; lesson && i < lesson->steps->len; i++) {
        enum { MOST_CHARACTERS = 60 };
        g_autofree char *title = spn_tex_plain(spn_lesson_step(lesson, i)->session->title);
        g_autofree char *start =
            g_utf8_substring(title, 0, MIN(g_utf8_strlen(title, -1), MOST_CHARACTERS));
        g_autoptr(GString) label = g_string_new(NULL);
        g_string_printf(label, "%u. %s", i + 1, g_strdelimit(start, "\n", ' '));
        g_string_replace(label, "_", "__", 0); /* one would mark a mnemonic */
        g_autofree char *action = g_strdup_printf("win.lesson-step::%u", i);
        g_menu_append(menu, label->str, action);
    }
}

static GtkMenuButton *add_steps_button(GtkWidget *box, SpnLab *lab)
{
    g_autoptr(GMenu) menu = g_menu_new();
    GtkMenuButton *button = g_object_new(
        GTK_TYPE_MENU_BUTTON, "name", "steps", "menu-model", menu, "direction", GTK_ARROW_UP,
        "has-frame", false, "focus-on-click", false, "tooltip-text", "Go to a step", NULL);
    gtk_menu_button_set_create_popup_func(button, list_steps, lab, NULL);
    spn_name_widget(GTK_WIDGET(button), "Go to a step", NULL);
    gtk_box_append(GTK_BOX(box), GTK_WIDGET(button));
    return button;
}

GtkWidget *spn_lesson_bar_new(SpnLab *lab)
{
    LessonBar *self = g_new0(LessonBar, 1);
    self->box = g_object_new(GTK_TYPE_BOX, "spacing", 12, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self->box), "lesson-bar");
    self->lab = lab;
    GtkWidget *column = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                     "hexpand", true, "valign", GTK_ALIGN_CENTER, NULL);
    for (SpnHandle handle = SPN_HANDLE_TEMPERATURE; handle <= SPN_HANDLE_NOISE; handle++) {
        self->sliders[handle] = spn_controls_slider_new(lab, handle, GTK_ORIENTATION_HORIZONTAL);
        gtk_widget_add_css_class(self->sliders[handle], "lesson-slider");
        gtk_box_append(GTK_BOX(column), self->sliders[handle]);
    }
    self->question = add_label(column, "asked");
    self->answer = add_label(column, "answer");
    GtkWidget *page_buttons =
        g_object_new(GTK_TYPE_BOX, "name", "page-buttons", "valign", GTK_ALIGN_END, NULL);
    add_page_button(page_buttons, "go-previous-symbolic", "win.previous-scene", "Back (Page Up)");
    self->steps = add_steps_button(page_buttons, lab);
    add_page_button(page_buttons, "go-next-symbolic", "win.next-scene", "Next (Page Down)");
    gtk_box_append(self->box, column);
    gtk_box_append(self->box, page_buttons);
    return spn_widget_follow(self->box, lab, "edited", show_step, self);
}
