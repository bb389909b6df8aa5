#include "ui/widgets/lesson/lesson_bar.h"

#include "core/io/presets.h"
#include "ui/views/text/tex.h"
#include "ui/widgets/accessible.h"
#include "ui/widgets/controls/controls.h"
#include "ui/widgets/controls/handles.h"
#include "ui/widgets/explain/explain.h"

typedef struct {
    GtkBox *box;
    SpnLab *lab;
    GtkWidget *sliders[SPN_HANDLE_NOISE + 1];
    GtkLabel *question, *answer;
    GtkMenuButton *steps;
    GtkWidget *guess_hint, *clear_guess, *way_on, *next_lesson;
    struct {
        int opened_at, move_stage;
        bool answered;
    } announced;
} LessonBar;

static void show_text(GtkLabel *label, const char *text)
{
    g_autofree char *markup = spn_tex_markup_within(text, 400, 5);
    gtk_label_set_markup(label, markup);
    gtk_widget_set_visible(GTK_WIDGET(label), *text);
}

/* Offers the built-in lesson that follows this one, if this is one of them. */
static void offer_next_lesson(LessonBar *self, const SpnLesson *given)
{
    g_auto(GStrv) names = spn_lesson_names();
    bool follows = false;
    gtk_widget_set_visible(self->next_lesson, false);
    for (char **name = names; *name; name++) {
        g_autoptr(SpnLesson) lesson = spn_lesson_load(*name, NULL);
        if (follows) {
            g_autofree char *label = g_strconcat("Next Lesson: ", lesson->title, NULL);
            gtk_button_set_label(GTK_BUTTON(self->next_lesson), label);
            gtk_actionable_set_action_target(GTK_ACTIONABLE(self->next_lesson), "s", *name);
            gtk_widget_set_visible(self->next_lesson, true);
            return;
        }
        follows = g_str_equal(lesson->title, given->title);
    }
}

static void append_plain(GString *speech, const char *text)
{
    g_autofree char *plain = spn_tex_plain(text);
    if (*plain)
        g_string_append_printf(speech, "%s%s", speech->len ? "\n" : "", plain);
}

/* Speaks what a click has brought: a new step, its answer, or the next stage of a move. */
static void announce(LessonBar *self, const SpnLabState *state, const SpnLessonStep *step)
{
    const SpnViewContext context = spn_lab_context(self->lab);
    const bool turned = state->opened_at != self->announced.opened_at;
    g_autoptr(GString) speech = g_string_new(NULL);
    if (step && turned) {
        g_string_printf(speech, "Step %u of %u", state->step + 1, state->lesson->steps->len);
        append_plain(speech, step->session->title);
        append_plain(speech, step->session->caption);
        append_plain(speech, step->question);
    }
    if (step && state->answered && (turned || !self->announced.answered))
        append_plain(speech, step->answer);
    if (context.move_stage > 0 && state->moves.paused &&
        (turned || context.move_stage != self->announced.move_stage)) {
        g_autofree char *sentence = spn_move_sentence(&context);
        append_plain(speech, sentence);
    }
    self->announced.opened_at = state->opened_at;
    self->announced.answered = state->answered;
    self->announced.move_stage = context.move_stage;
    if (speech->len > 0 && gtk_widget_get_root(GTK_WIDGET(self->box)))
        spn_announce(GTK_WIDGET(self->box), speech->str);
}

static void show_step(void *parts)
{
    LessonBar *self = parts;
    const SpnLabState *state = spn_lab_state(self->lab);
    const SpnLessonStep *step = spn_state_step(state);
    gtk_widget_set_visible(GTK_WIDGET(self->box), step != NULL);
    const bool last = step && state->step + 1 == state->lesson->steps->len;
    if (last && state->opened_at != self->announced.opened_at)
        offer_next_lesson(self, state->lesson);
    announce(self, state, step);
    if (!step)
        return;
    gtk_widget_set_visible(self->way_on, last);
    gtk_widget_set_visible(self->guess_hint, spn_lab_takes_guess(self->lab));
    gtk_widget_set_sensitive(self->clear_guess, spn_lab_has_guess(self->lab));
    for (SpnHandle handle = SPN_HANDLE_TEMPERATURE; handle <= SPN_HANDLE_NOISE; handle++)
        gtk_widget_set_visible(self->sliders[handle], handle == step->slider);
    if (step->slider >= SPN_HANDLE_TEMPERATURE)
        spn_handle_show(step->slider, spn_lab_experiment(self->lab),
                        SPN_SLIDER(self->sliders[step->slider]));
    show_text(self->question, step->question);
    show_text(self->answer, step->answer);
    /* A hidden answer still takes up its space, so that showing it does not move the plot. */
    gtk_widget_set_opacity(GTK_WIDGET(self->answer), state->answered);
    gtk_accessible_update_state(GTK_ACCESSIBLE(self->answer), GTK_ACCESSIBLE_STATE_HIDDEN,
                                !state->answered, -1);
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

static void add_page_button(GtkWidget *box, const char *icon, const char *action, const char *name,
                            const char *keys)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "icon-name", icon, "action-name", action,
                                     "has-frame", false, "focus-on-click", false, NULL);
    spn_name_widget(button, name, NULL);
    spn_explain_with_note(button, name, keys);
    gtk_box_append(GTK_BOX(box), button);
}

static GtkWidget *add_button(GtkWidget *box, const char *name, const char *label, const char *term)
{
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "name", name, "label", label, "focus-on-click", false, NULL);
    spn_explain(button, term);
    gtk_box_append(GTK_BOX(box), button);
    return button;
}

static GtkWidget *add_row(GtkWidget *box)
{
    GtkWidget *row = g_object_new(GTK_TYPE_BOX, "spacing", 10, "valign", GTK_ALIGN_END, NULL);
    gtk_widget_add_css_class(row, "lesson-buttons");
    gtk_box_append(GTK_BOX(box), row);
    return row;
}

static void leave_lesson(LessonBar *self)
{
    gtk_widget_activate_action(GTK_WIDGET(self->box), "win.stop-presenting", NULL);
    spn_lab_leave_lesson(self->lab);
    GActionGroup *window = G_ACTION_GROUP(gtk_widget_get_root(GTK_WIDGET(self->box)));
    g_autoptr(GVariant) controls_shown = g_action_group_get_action_state(window, "sidebar");
    if (!g_variant_get_boolean(controls_shown))
        g_action_group_activate_action(window, "sidebar", NULL);
}

static void add_way_on(LessonBar *self, GtkWidget *box)
{
    self->way_on = add_row(box);
    self->next_lesson = add_button(self->way_on, "next-lesson", "Next Lesson", "next lesson");
    gtk_widget_add_css_class(self->next_lesson, "suggested-action");
    gtk_actionable_set_detailed_action_name(GTK_ACTIONABLE(self->next_lesson),
                                            "win.lesson::learning");
    g_signal_connect_swapped(
        add_button(self->way_on, "leave-lesson", "Leave the Lesson", "leave the lesson"), "clicked",
        G_CALLBACK(leave_lesson), self);
}

static void add_guess_hint(LessonBar *self, GtkWidget *box)
{
    self->guess_hint = add_row(box);
    gtk_box_append(GTK_BOX(self->guess_hint), gtk_label_new("Drag in the plot to draw."));
    self->clear_guess = add_button(self->guess_hint, "clear-guess", "Clear", NULL);
    spn_name_widget(self->clear_guess, "Clear the guess", NULL);
    spn_explain_with_note(self->guess_hint, "guess", "Delete clears it.");
    g_signal_connect_swapped(self->clear_guess, "clicked", G_CALLBACK(spn_lab_clear_guess),
                             self->lab);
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
    GtkMenuButton *button =
        g_object_new(GTK_TYPE_MENU_BUTTON, "name", "steps", "menu-model", menu, "direction",
                     GTK_ARROW_UP, "has-frame", false, "focus-on-click", false, NULL);
    spn_explain(GTK_WIDGET(button), "list of steps");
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
    add_way_on(self, column);
    GtkWidget *page_buttons =
        g_object_new(GTK_TYPE_BOX, "name", "page-buttons", "valign", GTK_ALIGN_END, NULL);
    add_page_button(page_buttons, "go-previous-symbolic", "win.previous-scene", "Previous step",
                    "Key: Page Up or Left");
    self->steps = add_steps_button(page_buttons, lab);
    add_page_button(page_buttons, "go-next-symbolic", "win.next-scene", "Next step",
                    "Key: Page Down or Right");
    gtk_box_append(self->box, column);
    add_guess_hint(self, GTK_WIDGET(self->box));
    gtk_box_append(self->box, page_buttons);
    return spn_widget_follow(self->box, lab, "edited", show_step, self);
}
