#include "ui/widgets/window/plot_pane.h"

#include "ui/views/network/moves.h"
#include "ui/views/offers.h"
#include "ui/views/text/findings.h"
#include "ui/views/text/names.h"
#include "ui/views/text/settings_line.h"
#include "ui/views/text/status.h"
#include "ui/views/text/tex.h"
#include "ui/widgets/accessible.h"
#include "ui/widgets/controls/alpha_bar.h"
#include "ui/widgets/explain/explain.h"
#include "ui/widgets/lesson/lesson_bar.h"
#include "ui/widgets/plot/panel.h"
#include "ui/widgets/window/plot_menus.h"
#include "ui/widgets/window/slide_type.h"

enum { LINKED_VIEWS = 3 };

struct _SpnPlotPane {
    GtkGrid parent_instance;
    SpnLab *lab;
    SpnPanel large, linked[LINKED_VIEWS];
    int linked_count;
    GtkLabel *linked_titles[LINKED_VIEWS];
    GtkWidget *linked_buttons[LINKED_VIEWS];

    GtkBox *main_column, *linked_column;
    GtkStack *heading;
    GtkWidget *view_bar, *status;
    bool presenting, linked_wanted;
    const SpnLessonStep *step;    /* the one shown last; only compared */
    const SpnLessonStep *preview; /* the one being written, or NULL */
    GtkLabel *title, *caption, *machine, *settings, *sentence, *caveat, *remedy;
    GtkWidget *remedy_button;
    GtkMenuButton *view_button, *layers_button;
    GtkWidget *large_area;
};

G_DEFINE_FINAL_TYPE(SpnPlotPane, spn_plot_pane, GTK_TYPE_GRID)

static void link_view(SpnPlotPane *self, int slot, SpnView view)
{
    if (slot < self->linked_count && self->linked[slot].view == view)
        return;
    g_autofree char *name = g_strdup_printf("Enlarge: %s", spn_views[view].choice.label);
    spn_name_widget(self->linked_buttons[slot], name, NULL);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(self->linked_buttons[slot]), "s",
                                     spn_views[view].choice.name);
    spn_explain_with_note(self->linked_buttons[slot], spn_view_term(view),
                          "Click to make this the large view.");
    self->linked[slot].view = view;
}

static void hide_readouts(SpnPlotPane *self)
{
    spn_plot_area_hide_readout(self->large.area);
    for (size_t i = 0; i < G_N_ELEMENTS(self->linked); i++)
        spn_plot_area_hide_readout(self->linked[i].area);
}

/* A title or a summary has no picture. */
static bool shows_words_only(const SpnPlotPane *self)
{
    const SpnLessonStep *step =
        self->preview ? self->preview : spn_state_step(spn_lab_state(self->lab));
    return step && step->words_only;
}

/* The scene's own panels come first, then the usual ones. A lesson's step has only its own. */
static void choose_views(SpnPlotPane *self, const SpnViewContext *context)
{
    const SpnPanels *panels = self->preview ? &self->preview->session->display.panels
                                            : &spn_lab_display(self->lab)->panels;
    const bool of_lesson = spn_lab_state(self->lab)->lesson || self->preview;
    const SpnSolvedCurve curve = spn_lab_curve(self->lab);
    self->large.view = panels->views[0];
    unsigned taken = 1U << self->large.view;
    int slot = 0;
    for (int i = 1; slot < LINKED_VIEWS && (i < panels->count || !of_lesson); i++) {
        const SpnView view =
            i < panels->count ? panels->views[i] : spn_next_small_view(context, &curve, taken);
        if (view == SPN_VIEW_COUNT)
            break;
        if (!(taken & 1U << view))
            link_view(self, slot++, view);
        taken |= 1U << view;
    }
    self->linked_count = slot;
    self->linked->alone = slot == 1;
    const bool beside = slot > 0 && self->linked_wanted && !shows_words_only(self);
    gtk_widget_set_visible(GTK_WIDGET(self->linked_column), beside);
    GtkLayoutManager *grid = gtk_widget_get_layout_manager(GTK_WIDGET(self));
    gtk_grid_layout_child_set_column_span(GTK_GRID_LAYOUT_CHILD(gtk_layout_manager_get_layout_child(
                                              grid, GTK_WIDGET(self->main_column))),
                                          beside ? 7 : 10);
    for (int i = 0; i < LINKED_VIEWS; i++) {
        gtk_widget_set_visible(self->linked_buttons[i], i < slot);
        gtk_widget_set_visible(GTK_WIDGET(self->linked[i].area), i < slot);
    }
}

static void place_heading(SpnPlotPane *self)
{
    GtkWidget *heading = GTK_WIDGET(self->heading);
    const bool alone = shows_words_only(self);
    gtk_widget_set_visible(GTK_WIDGET(self->main_column), !alone);
    gtk_widget_set_vexpand(heading, alone);
    gtk_widget_set_valign(heading, alone ? GTK_ALIGN_CENTER : GTK_ALIGN_FILL);
    (alone ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(heading, "words-only");
}

/* Caption and settings share a stack, so that changing from one to the other moves nothing. */
static void show_heading(SpnPlotPane *self)
{
    const SpnLabState *state = spn_lab_state(self->lab);
    const SpnSession *session = state->session;
    const SpnSession *words = self->preview ? self->preview->session : session;
    g_autofree char *title = spn_tex_markup_within(words->title, 100, 1),
                    *text = spn_tex_markup_within(words->caption, 600, 8),
                    *source = spn_tex_markup_within(words->source, 150, 1);
    g_autofree char *caption =
        g_strdup_printf("%s <span alpha='65%%' size='smaller'>%s</span>", text, source);
    const SpnExperiment *experiment = spn_lab_experiment(self->lab);
    const bool could_simulate = experiment->runs == 0 && !state->settings.hands_on &&
                                experiment->machine.hidden_units <= SPN_MAX_SIMULATED_K;
    g_autofree char *machine = spn_settings_line(experiment, state->settings.hands_on,
                                                 spn_session_current(session)->outdated != NULL);
    g_autofree char *settings = g_strconcat(
        machine, could_simulate ? " To simulate it, give it runs under Range and Runs." : "", NULL);
    gtk_label_set_markup(self->caption, caption);
    gtk_label_set_markup(self->settings, settings);
    /* With the theory hidden a class is guessing, and the caption would give the answer away. */
    const SpnLessonStep *step = spn_state_step(state);
    if (step != self->step)
        hide_readouts(self);
    self->step = step;
    const bool captioned = step || self->preview ||
                           (*session->caption && !state->altered && !state->settings.hands_on &&
                            (session->display.layers & SPN_LAYER_THEORY));
    gtk_stack_set_visible_child(self->heading,
                                captioned ? gtk_widget_get_parent(GTK_WIDGET(self->caption))
                                          : GTK_WIDGET(self->settings));
    place_heading(self);
    gtk_label_set_markup(self->title, title);
    gtk_widget_set_visible(GTK_WIDGET(self->title), *title);
    g_autofree char *common =
        session->curves->len > 1 ? spn_names_common(session) : g_strdup(machine);
    gtk_label_set_markup(self->machine, common ? common : "");
    /* A step can leave out the lines whose words the class has not met. */
    const bool bare = step && session->display.settings == SPN_NO;
    gtk_widget_set_visible(GTK_WIDGET(self->machine),
                           !bare && captioned && (self->presenting || step));
    gtk_widget_set_visible(self->view_bar, !self->presenting && !step);
    /* In a lesson the status would give later steps away, so it is shown only beside a slider. */
    gtk_widget_set_visible(self->status,
                           !step || (!bare && step->slider != SPN_HANDLE_NONE && !*step->question));
    spn_explain(GTK_WIDGET(self->heading), step ? NULL : "caption");
    const SpnView view = session->display.panels.views[0];
    g_autofree char *name = g_strconcat("Large view: ", spn_views[view].choice.label, NULL);
    gtk_menu_button_set_label(self->view_button, spn_views[view].choice.label);
    spn_name_widget(GTK_WIDGET(self->view_button), name, NULL);
    spn_explain_with_note(GTK_WIDGET(self->view_button), spn_view_term(view),
                          "Click to choose another view.");
}

/* Advice replaces the caveat. It is hidden with the theory, since it would spoil a class's guess.
 */
static void show_advice(SpnPlotPane *self, const SpnViewContext *context)
{
    const SpnAdvice advice = spn_lab_advice(self->lab);
    const bool silent = spn_shows_moves(context->session);
    const bool advised = !silent && advice.kind != SPN_NO_ADVICE &&
                         (context->session->display.layers & SPN_LAYER_THEORY);
    g_autofree char *caveat = spn_status_caveat(context), *remedy = spn_advice_remedy(&advice);
    gtk_label_set_markup(self->caveat, advised ? spn_advice_reason(&advice) : silent ? "" : caveat);
    gtk_widget_set_css_classes(GTK_WIDGET(self->caveat),
                               (const char *[]){advised ? "advice" : "caveat", NULL});
    spn_explain(GTK_WIDGET(self->caveat), advised ? "advice" : "caveat");
    gtk_label_set_markup(self->remedy, remedy);
    spn_name_widget(self->remedy_button, gtk_label_get_text(self->remedy), NULL);
    gtk_widget_set_visible(self->remedy_button, advised);
}

/* The usual theory, which is the replica theory, goes without saying. */
static const char *unusual_theory(const SpnViewContext *context, SpnView view)
{
    const char *name = spn_status_theory(context, view);
    for (const void *const *row = spn_theories; *row; row++) {
        const SpnTheory *theory = *row;
        if (theory != &spn_replica_theory && g_str_equal(theory->choice.name, name))
            return theory->title;
    }
    return "";
}

static void show_linked_view(SpnPlotPane *self, int slot, const SpnViewContext *context)
{
    const SpnView view = self->linked[slot].view;
    g_autofree char *title = g_markup_printf_escaped(
        "%s  <span alpha='60%%' weight='normal'>%s</span>", spn_views[view].choice.label,
        spn_lab_state(self->lab)->lesson ? "" : unusual_theory(context, view));
    gtk_label_set_markup(self->linked_titles[slot], title);
    spn_panel_refresh(&self->linked[slot]);
}

static void on_moved(SpnPlotPane *self)
{
    const SpnViewContext context = spn_lab_context(self->lab);
    choose_views(self, &context);
    spn_panel_refresh(&self->large);
    for (int i = 0; i < self->linked_count && spn_plot_pane_shows_linked(self); i++)
        show_linked_view(self, i, &context);
    g_autofree char *sentence = spn_status_sentence(&context);
    gtk_label_set_markup(self->sentence, sentence);
    show_advice(self, &context);
}

static void add_linked_view(SpnPlotPane *self, int slot)
{
    self->linked_titles[slot] = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", true,
                                             "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    GtkBox *title = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    gtk_box_append(title, GTK_WIDGET(self->linked_titles[slot]));
    gtk_box_append(title, gtk_image_new_from_icon_name("view-fullscreen-symbolic"));
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "name", "enlarge", "child", title,
                                     "has-frame", false, "focus-on-click", false, NULL);
    gtk_actionable_set_detailed_action_name(GTK_ACTIONABLE(button), "win.enlarge::eps-g");
    self->linked_buttons[slot] = button;

    SpnPlotArea *area = g_object_new(SPN_TYPE_PLOT_AREA, "name", "linked", "vexpand", true,
                                     "width-request", 180, "height-request", 80, NULL);
    self->linked[slot] = (SpnPanel){.lab = self->lab, .area = area};
    spn_panel_connect(&self->linked[slot]);
    gtk_box_append(self->linked_column, button);
    gtk_box_append(self->linked_column, GTK_WIDGET(area));
}

static void spn_plot_pane_init(SpnPlotPane *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    spn_explain(GTK_WIDGET(self->sentence), "status");
    spn_explain(GTK_WIDGET(self->machine), "caption");
    spn_explain(self->remedy_button, "advice");
}

static void spn_plot_pane_class_init(SpnPlotPaneClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    g_type_ensure(SPN_TYPE_PLOT_AREA);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/org/spinodal/Spinodal/plot_pane.ui");
    gtk_widget_class_bind_template_child(widget_class, SpnPlotPane, main_column);
    gtk_widget_class_bind_template_child(widget_class, SpnPlotPane, linked_column);
    gtk_widget_class_bind_template_child(widget_class, SpnPlotPane, heading);
    gtk_widget_class_bind_template_child(widget_class, SpnPlotPane, title);
    gtk_widget_class_bind_template_child(widget_class, SpnPlotPane, caption);
    gtk_widget_class_bind_template_child(widget_class, SpnPlotPane, machine);
    gtk_widget_class_bind_template_child(widget_class, SpnPlotPane, view_bar);
    gtk_widget_class_bind_template_child(widget_class, SpnPlotPane, status);
    gtk_widget_class_bind_template_child(widget_class, SpnPlotPane, settings);
    gtk_widget_class_bind_template_child(widget_class, SpnPlotPane, sentence);
    gtk_widget_class_bind_template_child(widget_class, SpnPlotPane, caveat);
    gtk_widget_class_bind_template_child(widget_class, SpnPlotPane, remedy);
    gtk_widget_class_bind_template_child(widget_class, SpnPlotPane, remedy_button);
    gtk_widget_class_bind_template_child(widget_class, SpnPlotPane, view_button);
    gtk_widget_class_bind_template_child(widget_class, SpnPlotPane, layers_button);
    gtk_widget_class_bind_template_child(widget_class, SpnPlotPane, large_area);
}

GtkWidget *spn_plot_pane_new(SpnLab *lab)
{
    SpnPlotPane *self = g_object_new(SPN_TYPE_PLOT_PANE, NULL);
    self->lab = lab;
    self->large = (SpnPanel){.lab = lab, .area = SPN_PLOT_AREA(self->large_area), .large = true};
    spn_panel_connect(&self->large);
    spn_plot_menus_attach(self->view_button, self->layers_button, lab);
    for (int slot = 0; slot < LINKED_VIEWS; slot++)
        add_linked_view(self, slot);
    gtk_box_insert_child_after(self->main_column, spn_alpha_bar_new(lab), self->large_area);
    gtk_grid_attach(GTK_GRID(self), spn_lesson_bar_new(lab), 0, 2, 10, 1);
    spn_slide_type_install(GTK_WIDGET(self));
    self->linked_wanted = true;
    spn_plot_pane_set_presenting(self, false);

    g_signal_connect_object(lab, "edited", G_CALLBACK(show_heading), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(lab, "moved", G_CALLBACK(on_moved), self, G_CONNECT_SWAPPED);
    on_moved(self);
    return GTK_WIDGET(self);
}

SpnPlotArea *spn_plot_pane_large_area(SpnPlotPane *pane)
{
    return pane->large.area;
}

void spn_plot_pane_set_presenting(SpnPlotPane *pane, bool presenting)
{
    static const SpnEmphasis large[] = {{680, 1, 1.3, 1}, {580, 1.3, 2.2, 1.25}};
    static const SpnEmphasis linked[] = {{330, 0.85, 1.05, 1}, {300, 0.95, 1.5, 1.25}};
    pane->presenting = presenting;
    show_heading(pane);
    spn_plot_area_set_emphasis(pane->large.area, &large[presenting]);
    for (int i = 0; i < LINKED_VIEWS; i++)
        spn_plot_area_set_emphasis(pane->linked[i].area, &linked[presenting]);
}

void spn_plot_pane_show_linked(SpnPlotPane *pane, bool shown)
{
    pane->linked_wanted = shown;
    on_moved(pane);
}

bool spn_plot_pane_shows_linked(SpnPlotPane *pane)
{
    return pane->linked_wanted;
}

SpnPanels spn_plot_pane_views(SpnPlotPane *pane)
{
    SpnPanels panels = {{pane->large.view}, 1};
    for (int i = 0; pane->linked_wanted && i < pane->linked_count && i + 1 < SPN_MAX_PANELS; i++)
        panels.views[panels.count++] = pane->linked[i].view;
    return panels;
}

void spn_plot_pane_preview(SpnPlotPane *pane, const SpnLessonStep *step)
{
    pane->preview = step;
    show_heading(pane);
    on_moved(pane);
}
