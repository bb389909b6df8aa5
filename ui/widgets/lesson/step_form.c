#include "ui/widgets/lesson/step_form.h"

#include "ui/lab/settings.h"
#include "ui/views/offers.h"
#include "ui/views/text/tex.h"
#include "ui/widgets/accessible.h"
#include "ui/widgets/controls/panels.h"
#include "ui/widgets/explain/explain.h"

#include <string.h>

typedef enum { LESSON_TITLE, HEADING, TEXT, QUESTION, ANSWER, TEXT_COUNT } Text;

/* With the number of characters that a slide has room for. */
static const struct {
    const char *label, *term;
    int characters;
} TEXTS[] = {{"Title of the lesson", "lesson", G_MAXINT},
             {"Heading", "words of a step", 100},
             {"Text", "words of a step", 600},
             {"Question for the class", "question", 400},
             {"Answer", "answer", 400}};

struct _SpnStepForm {
    GtkBox parent_instance;
    SpnDraftEdits *edits;
    GObject *texts[TEXT_COUNT]; /* entries and text buffers */
    GtkWidget *picture_rows;
    GtkMenuButton *small_views, *slider;
    GtkLabel *fault;
    GObject *typing; /* the text whose changes join the last undo; or NULL */
    bool deleting, showing;
};

G_DEFINE_FINAL_TYPE(SpnStepForm, spn_step_form, GTK_TYPE_BOX)

/* NULL if there is no step. */
static char **text_of(SpnStepForm *self, Text which)
{
    SpnLessonStep *step = spn_draft_selected(self->edits);
    if (which == LESSON_TITLE || !step)
        return which == LESSON_TITLE ? &self->edits->lesson->title : NULL;
    char **const texts[] = {NULL, &step->session->title, &step->session->caption, &step->question,
                            &step->answer};
    return texts[which];
}

static char *find_fault(SpnStepForm *self, Text which)
{
    char **text = text_of(self, which);
    if (!text)
        return NULL;
    g_autofree char *plain = spn_tex_plain(*text);
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), plain);
    if (pango_layout_get_unknown_glyphs_count(layout) > 0)
        return g_strdup("a letter is shown as a box, since no installed font has it");
    if (g_utf8_strlen(*text, -1) > TEXTS[which].characters)
        return g_strdup_printf("%s: a slide shows only the first %d characters", TEXTS[which].label,
                               TEXTS[which].characters);
    return spn_tex_fault(*text);
}

static void show_fault(SpnStepForm *self)
{
    g_autofree char *fault = NULL;
    for (Text which = 0; which < TEXT_COUNT && !fault; which++)
        fault = find_fault(self, which);
    if (fault)
        *fault = g_ascii_toupper(*fault);
    gtk_label_set_text(self->fault, fault ? fault : "");
    gtk_widget_set_visible(GTK_WIDGET(self->fault), fault != NULL);
}

/* A spell of typing is one undo, and so is a spell of deleting. */
static void on_typed(SpnStepForm *self, GObject *source)
{
    Text which = 0;
    while (self->texts[which] != source)
        which++;
    char **text = self->showing ? NULL : text_of(self, which);
    if (!text)
        return;
    char *typed = NULL;
    g_object_get(source, "text", &typed, NULL);
    if (strlen(typed) > SPN_MAX_TEXT_BYTES) /* or the file could not be opened */
        *g_utf8_find_prev_char(typed, typed + SPN_MAX_TEXT_BYTES) = '\0';
    const bool deleting = !g_str_has_prefix(typed, *text) && strlen(typed) <= strlen(*text);
    if (self->typing != source || self->deleting != deleting)
        spn_draft_record(self->edits);
    self->typing = source;
    self->deleting = deleting;
    g_free(*text);
    *text = typed;
    show_fault(self);
    g_signal_emit_by_name(self, "typed");
}

static bool slider_applies(SpnHandle slider, const SpnExperiment *experiment)
{
    switch (slider) {
    case SPN_HANDLE_STUDENT:
        return spn_suits_hands_on(experiment, NULL);
    case SPN_HANDLE_TEMPERATURE:
        return experiment->learner->thermal;
    case SPN_HANDLE_INPUTS:
        return experiment->runs > 0;
    default:
        return true;
    }
}

static void on_slider(GtkCheckButton *button, SpnStepForm *self)
{
    if (!gtk_check_button_get_active(button))
        return;
    spn_draft_record(self->edits);
    spn_parameter_parse(&spn_slider_parameter, spn_draft_selected(self->edits),
                        gtk_widget_get_name(GTK_WIDGET(button)), NULL);
    gtk_menu_button_popdown(self->slider);
    g_signal_emit_by_name(self, "changed");
}

static GtkWidget *empty_menu(GtkMenuButton *button)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_popover_set_child(gtk_menu_button_get_popover(button), box);
    return box;
}

static GtkWidget *add_check(GtkWidget *box, const SpnChoice *choice, bool active, GtkWidget *group)
{
    GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "name", choice->name, "label",
                                    choice->label, "group", group, "active", active, NULL);
    gtk_box_append(GTK_BOX(box), check);
    return check;
}

static void list_sliders(GtkMenuButton *button, void *form)
{
    const SpnLessonStep *step = spn_draft_selected(SPN_STEP_FORM(form)->edits);
    GtkWidget *box = empty_menu(button);
    const SpnChoice *choice;
    for (int i = 0; step && (choice = spn_parameter_choice(&spn_slider_parameter, i)); i++) {
        const bool active = i == (int)step->slider;
        if (active || slider_applies(i, &spn_session_current(step->session)->experiment))
            g_signal_connect(add_check(box, choice, active, gtk_widget_get_first_child(box)),
                             "toggled", G_CALLBACK(on_slider), form);
    }
}

static void limit_views(GtkWidget *box, const SpnPanels *panels)
{
    for (GtkWidget *check = gtk_widget_get_first_child(box); check;
         check = gtk_widget_get_next_sibling(check))
        gtk_widget_set_sensitive(check, panels->count < SPN_MAX_PANELS ||
                                            gtk_check_button_get_active(GTK_CHECK_BUTTON(check)));
}

static void on_view(GtkWidget *check, SpnStepForm *self)
{
    spn_draft_record(self->edits);
    SpnPanels *panels = &spn_draft_selected(self->edits)->session->display.panels;
    SpnView view = 0;
    while (!g_str_equal(spn_views[view].choice.name, gtk_widget_get_name(check)))
        view++;
    spn_panels_toggle(panels, view);
    limit_views(gtk_widget_get_parent(check), panels);
    g_signal_emit_by_name(self, "changed");
}

static void list_views(GtkMenuButton *button, void *form)
{
    const SpnLessonStep *step = spn_draft_selected(SPN_STEP_FORM(form)->edits);
    if (!step)
        return;
    GtkWidget *box = empty_menu(button);
    const SpnPanels *panels = &step->session->display.panels;
    g_autoptr(SpnSolutionCache) solutions = spn_solution_cache_new();
    const SpnViewContext context = spn_view_context(step->session, solutions);
    const unsigned offered = spn_offered_views(&context);
    const unsigned shown = spn_panels_shown(panels);
    for (SpnView view = 0; view < SPN_VIEW_COUNT; view++)
        if ((offered | shown) & 1U << view && view != panels->views[0])
            g_signal_connect(add_check(box, &spn_views[view].choice, shown & 1U << view, NULL),
                             "toggled", G_CALLBACK(on_view), form);
    limit_views(box, panels);
}

static void show_choice(GtkMenuButton *button, const char *name, const char *value)
{
    gtk_menu_button_set_label(button, value);
    g_autofree char *both = g_strconcat(name, ": ", value, NULL);
    spn_name_widget(GTK_WIDGET(button), both, NULL);
}

void spn_step_form_show(SpnStepForm *form)
{
    form->showing = true;
    for (Text which = 0; which < TEXT_COUNT; which++) {
        char **text = text_of(form, which);
        g_autofree char *shown = NULL;
        g_object_get(form->texts[which], "text", &shown, NULL);
        if (!g_str_equal(shown, text ? *text : ""))
            g_object_set(form->texts[which], "text", text ? *text : "", NULL);
    }
    form->showing = false;
    form->typing = NULL;
    show_fault(form);
    const SpnLessonStep *step = spn_draft_selected(form->edits);
    gtk_widget_set_sensitive(GTK_WIDGET(form), step != NULL);
    gtk_widget_set_sensitive(form->picture_rows, step && !step->words_only);
    static const char *const counts[] = {"None", "One", "Two", "Three"};
    G_STATIC_ASSERT(G_N_ELEMENTS(counts) == SPN_MAX_PANELS);
    show_choice(form->small_views, "Small views",
                counts[step ? step->session->display.panels.count - 1 : 0]);
    show_choice(form->slider, "Slider",
                spn_parameter_choice(&spn_slider_parameter, step ? (int)step->slider : 0)->label);
}

void spn_step_form_focus_heading(SpnStepForm *form)
{
    gtk_widget_grab_focus(GTK_WIDGET(form->texts[HEADING]));
}

/* The fields have no undo of their own, since the editor's covers them. */
static void take_entry(SpnStepForm *self, Text which, GtkEditable *entry)
{
    self->texts[which] = G_OBJECT(entry);
    g_object_set(entry, "name", TEXTS[which].label, "placeholder-text", TEXTS[which].label,
                 "enable-undo", false, NULL);
    spn_name_widget(GTK_WIDGET(entry), TEXTS[which].label, NULL);
    spn_explain(GTK_WIDGET(entry), TEXTS[which].term);
    g_signal_connect_object(entry, "changed", G_CALLBACK(on_typed), self, G_CONNECT_SWAPPED);
}

static GtkWidget *add_text(SpnStepForm *self, Text which, int height)
{
    GtkWidget *view = g_object_new(GTK_TYPE_TEXT_VIEW, "name", TEXTS[which].label, "wrap-mode",
                                   GTK_WRAP_WORD_CHAR, "accepts-tab", false, NULL);
    spn_name_widget(view, TEXTS[which].label, NULL);
    spn_explain(view, TEXTS[which].term);
    self->texts[which] = G_OBJECT(gtk_text_view_get_buffer(GTK_TEXT_VIEW(view)));
    g_object_set(self->texts[which], "enable-undo", false, NULL);
    g_signal_connect_swapped(self->texts[which], "changed", G_CALLBACK(on_typed), self);
    gtk_box_append(GTK_BOX(self),
                   g_object_new(GTK_TYPE_LABEL, "label", TEXTS[which].label, "xalign", 0.0,
                                "css-classes", (const char *[]){"caveat", NULL}, NULL));
    gtk_box_append(GTK_BOX(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, "has-frame",
                                               true, "vscrollbar-policy", GTK_POLICY_EXTERNAL,
                                               "min-content-height", height, NULL));
    return view;
}

static GtkMenuButton *add_menu(SpnStepForm *self, int row, const char *label,
                               GtkMenuButtonCreatePopupFunc list)
{
    GtkMenuButton *button = g_object_new(
        GTK_TYPE_MENU_BUTTON, "name", label, "halign", GTK_ALIGN_END, "has-frame", false, "popover",
        g_object_new(GTK_TYPE_POPOVER, "has-arrow", false, NULL), NULL);
    gtk_menu_button_set_create_popup_func(button, list, self, NULL);
    GtkGrid *grid = GTK_GRID(self->picture_rows);
    gtk_grid_attach(
        grid, g_object_new(GTK_TYPE_LABEL, "label", label, "xalign", 0.0, "hexpand", true, NULL), 0,
        row, 1, 1);
    gtk_grid_attach(grid, GTK_WIDGET(button), 1, row, 1, 1);
    return button;
}

SpnStepForm *spn_step_form_new(SpnDraftEdits *edits, GtkEditable *title)
{
    SpnStepForm *self = g_object_new(SPN_TYPE_STEP_FORM, "orientation", GTK_ORIENTATION_VERTICAL,
                                     "spacing", 3, NULL);
    self->edits = edits;
    take_entry(self, LESSON_TITLE, title);
    GtkWidget *heading = gtk_entry_new();
    take_entry(self, HEADING, GTK_EDITABLE(heading));
    gtk_box_append(GTK_BOX(self), heading);
    g_signal_connect_swapped(heading, "activate", G_CALLBACK(gtk_widget_grab_focus),
                             add_text(self, TEXT, 70));
    add_text(self, QUESTION, 40);
    add_text(self, ANSWER, 40);
    self->fault = g_object_new(GTK_TYPE_LABEL, "name", "fault", "wrap", true, "wrap-mode",
                               PANGO_WRAP_WORD_CHAR, "max-width-chars", 20, "xalign", 0.0, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self->fault), "warning");
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->fault));
    self->picture_rows = gtk_grid_new();
    self->small_views = add_menu(self, 0, "Small views", list_views);
    self->slider = add_menu(self, 1, "Slider", list_sliders);
    spn_explain(GTK_WIDGET(self->small_views), "small views");
    spn_explain(GTK_WIDGET(self->slider), "slider of a step");
    gtk_box_append(GTK_BOX(self), self->picture_rows);
    return self;
}

static void spn_step_form_init(G_GNUC_UNUSED SpnStepForm *self)
{
}

static void spn_step_form_class_init(G_GNUC_UNUSED SpnStepFormClass *class)
{
    g_signal_new("typed", SPN_TYPE_STEP_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
    g_signal_new("changed", SPN_TYPE_STEP_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
}
