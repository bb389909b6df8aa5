/* What the controls say: their names, values and explanations. */
#include "tests/gui/driver.h"

#include "ui/widgets/controls/terms.h"
#include "ui/widgets/explain/explain.h"
#include "ui/widgets/window/plot_pane.h"

static void open_sections(Gui *gui)
{
    GtkExpander *section;
    for (int i = 0;
         (section = gui_search(gui_named(gui->window, "sidebar"), NULL, GTK_TYPE_EXPANDER, i)); i++)
        gtk_expander_set_expanded(section, true);
}

/* Calls `check` on all that is not hidden. Menus and lists are opened for it. */
static void visit(GtkWidget *widget, void (*check)(GtkWidget *widget))
{
    const bool of_list = GTK_IS_POPOVER(widget) && GTK_IS_DROP_DOWN(gtk_widget_get_parent(widget));
    if (!of_list && !(gtk_widget_get_visible(widget) && gtk_widget_get_child_visible(widget)))
        return;
    const bool of_plot =
        GTK_IS_MENU_BUTTON(widget) && gtk_widget_get_ancestor(widget, SPN_TYPE_PLOT_PANE);
    if (of_plot)
        gtk_menu_button_popup(GTK_MENU_BUTTON(widget));
    check(widget);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        visit(child, check);
    if (of_plot)
        gtk_menu_button_popdown(GTK_MENU_BUTTON(widget));
}

/* A row of a list, or an item of a menu, must not make do with the sentence of its button. */
static void check_explained(GtkWidget *widget)
{
    const bool worded = GTK_IS_LABEL(widget) && *gtk_label_get_text(GTK_LABEL(widget));
    if (!worded && !GTK_IS_BUTTON(widget) && !GTK_IS_SCALE(widget) && !GTK_IS_ENTRY(widget))
        return;
    GtkWidget *popover = gtk_widget_get_ancestor(widget, GTK_TYPE_POPOVER), *explained = widget;
    while (explained && !gtk_widget_get_has_tooltip(explained))
        explained = gtk_widget_get_parent(explained);
    if (!spn_explanation_of(widget) || (popover && !gtk_widget_is_ancestor(explained, popover)))
        g_test_fail_printf("“%s” has no explanation", worded ? gtk_label_get_text(GTK_LABEL(widget))
                                                             : gtk_widget_get_name(widget));
}

static void check_all_explained(Gui *gui)
{
    visit(gui_named(gui->window, "sidebar"), check_explained);
    visit(gui_search(gui->window, NULL, SPN_TYPE_PLOT_PANE, 0), check_explained);
}

static void test_everything_is_explained(Gui *gui)
{
    static const char *const edits[][2] = {{"cool-from", "3"},
                                           {"noise", "0.1"},
                                           {"noise", "0"},
                                           {"architecture", "full"},
                                           {"architecture", "parity"},
                                           {"algorithm", "amp"},
                                           {"algorithm", "hebb"},
                                           {"algorithm", "least-action"},
                                           {"algorithm", "metropolis"}};
    open_sections(gui);
    check_all_explained(gui);
    gui_action(gui, "keep");
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        spn_lab_set(gui->lab, edits[i][0], edits[i][1]);
        check_all_explained(gui);
    }
    for (SpnVaryKind kind = SPN_VARY_TEMPERATURE; kind <= SPN_VARY_UNITS; kind++) {
        spn_lab_set_vary(gui->lab, &spn_vary_choices[kind]);
        check_all_explained(gui);
    }
    gui_action(gui, "hands-on");
    check_all_explained(gui);
    const SpnParameter *layers = spn_parameter_find(spn_display_parameters, "layers");
    for (const SpnChoice *layer = layers->choices; layer->name; layer++)
        if (!(1U << (layer - layers->choices) & (SPN_LAYER_UP | SPN_LAYER_DOWN)))
            g_assert_nonnull(spn_glossary_find(spn_choice_term(layers, layer)));
}

static void check_text(const char *text)
{
    if (text && g_regex_match_simple("teacher", text, G_REGEX_CASELESS, 0))
        g_test_fail_printf("random labels have no teacher: “%s”", text);
}

static void check_entry(const SpnGlossaryEntry *entry)
{
    check_text(entry ? entry->sentence : NULL);
}

static void check_figure(const SpnFigure *figure)
{
    check_text(figure->notice);
    check_entry(spn_glossary_find(figure->x.term));
    check_entry(spn_glossary_find(figure->y.term));
    for (guint i = 0; i < figure->marks->len; i++) {
        const SpnMark *mark = figure->marks->pdata[i];
        if (mark->pen.fade >= 1 ||
            (mark->kind == SPN_MARK_SERIES && mark->data->len == 0)) /* unseen */
            continue;
        check_text(mark->text);
        check_entry(spn_glossary_find(mark->pen.term));
    }
    for (guint i = 0; i < figure->legend->len; i++) {
        const SpnLegendEntry *line = &g_array_index(figure->legend, SpnLegendEntry, i);
        check_text(line->text);
        check_entry(spn_glossary_find(line->pen.term));
    }
}

static void check_no_teacher(GtkWidget *widget)
{
    check_text(GTK_IS_LABEL(widget) ? gtk_label_get_text(GTK_LABEL(widget)) : NULL);
    check_text(gtk_widget_get_tooltip_text(widget));
    check_entry(spn_explanation_of(widget));
    if (SPN_IS_PLOT_AREA(widget))
        check_figure(spn_plot_area_figure(SPN_PLOT_AREA(widget)));
}

static void test_random_labels_have_no_teacher(Gui *gui)
{
    static const char *const learners[] = {"least-action", "hebb", "metropolis"};
    static const char *const actions[] = {"view::overlap", "view::q",     "view::time",
                                          "view::moves",   "view::eps-t", "hands-on",
                                          "place::teacher"};
    open_sections(gui);
    for (size_t i = 0; i < G_N_ELEMENTS(learners); i++) {
        gui_finish(gui);
        visit(GTK_WIDGET(gui->window), check_no_teacher);
        spn_lab_set(gui->lab, "algorithm", learners[i]);
    }
    spn_lab_set(gui->lab, "protocol", "branches");
    spn_lab_set(gui->lab, "temperature", "0");
    gui_finish(gui);
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++) {
        gui_action(gui, actions[i]);
        gui_spin(50);
        visit(GTK_WIDGET(gui->window), check_no_teacher);
    }
    gui_action(gui, "shortcuts");
    GtkWindow *shortcuts = gui_await_dialog(GTK_TYPE_WINDOW);
    visit(GTK_WIDGET(shortcuts), check_no_teacher);
    gtk_window_destroy(shortcuts);
}

static void test_sliders_tell_their_values(Gui *gui)
{
    GtkWidget *units = gui_part(gui->window, "hidden-units", GTK_TYPE_SCALE);
    gui_slide(gui, "hidden-units", 3);
    gtk_test_accessible_assert_property(units, GTK_ACCESSIBLE_PROPERTY_VALUE_NOW, 9.0);
    gtk_test_accessible_assert_property(units, GTK_ACCESSIBLE_PROPERTY_VALUE_MIN, 1.0);
    gtk_test_accessible_assert_property(units, GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT, "K = 9");
    gui_enter(gui->window, "temperature", "1.23");
    gtk_test_accessible_assert_property(gui_part(gui->window, "temperature", GTK_TYPE_SCALE),
                                        GTK_ACCESSIBLE_PROPERTY_VALUE_NOW, 1.23);
    gtk_test_accessible_assert_property(gui_part(gui->window, "algorithm", GTK_TYPE_TOGGLE_BUTTON),
                                        GTK_ACCESSIBLE_PROPERTY_LABEL, "Learner: Metropolis");
    gtk_test_accessible_assert_property(gui_part(gui->window, "runs", GTK_TYPE_ENTRY),
                                        GTK_ACCESSIBLE_PROPERTY_LABEL, "Runs: 4");
}

static void check_names(GtkWidget *widget)
{
    const bool labelled_button =
        (GTK_IS_BUTTON(widget) && gtk_button_get_label(GTK_BUTTON(widget))) ||
        GTK_IS_CHECK_BUTTON(widget);
    if (GTK_IS_BUTTON(widget) || GTK_IS_MENU_BUTTON(widget) || GTK_IS_ENTRY(widget) ||
        GTK_IS_SCALE(widget) || GTK_IS_DROP_DOWN(widget) || SPN_IS_PLOT_AREA(widget)) {
        if (!labelled_button && !gtk_test_accessible_has_property(GTK_ACCESSIBLE(widget),
                                                                  GTK_ACCESSIBLE_PROPERTY_LABEL))
            g_error("%s has no accessible name", gtk_widget_get_name(widget));
        return;
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        check_names(child);
}

static void test_accessible(Gui *gui)
{
    gui_action(gui, "keep");
    open_sections(gui);
    gui_finish(gui);
    check_names(GTK_WIDGET(gui->window));
    g_assert_nonnull(
        strstr(gui_text(gui, "settings"), "Tree committee with binary weights, K = 3"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_start();
    gui_add("/controls/accessible", SMALL, test_accessible);
    gui_add("/controls/sliders-tell-their-values", SMALL, test_sliders_tell_their_values);
    gui_add("/controls/everything-is-explained", SMALL, test_everything_is_explained);
    gui_add("/controls/random-labels-have-no-teacher", SMALL " --noise 0.5",
            test_random_labels_have_no_teacher);
    return g_test_run();
}
