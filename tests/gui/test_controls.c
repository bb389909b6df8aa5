/* The sidebar: sliders, selectors, typed values, undo and kept curves. */
#include "tests/gui/driver.h"

#include "core/experiment/automatic_sweeps.h"
#include "core/io/session_json.h"
#include "ui/views/offers.h"
#include "ui/widgets/controls/terms.h"
#include "ui/widgets/dialogs/export_dialog.h"
#include "ui/widgets/window/desktop.h"
#include "ui/widgets/window/plot_pane.h"

#include <glib/gstdio.h>

static double first_error(Gui *gui)
{
    return spn_results_get(gui_curve(gui)->results, 0, 1)->eps_g;
}

static void test_opens_running(Gui *gui)
{
    g_assert_cmpstr(spn_lab_state(gui->lab)->scene, ==, "loop");
    GUI_WAIT(spn_lab_progress(gui->lab).revealed >= 2 && spn_lab_curve(gui->lab).solution);
    g_assert_true(spn_lab_progress(gui->lab).playing);
    g_assert_cmpint(gui_count_data(gui_named(gui->window, "large"), "more examples"), >=, 2);
    g_assert_true(gtk_widget_get_visible(gui_search(gui->window, NULL, GTK_TYPE_PROGRESS_BAR, 0)));
}

static void test_slider_restarts(Gui *gui)
{
    gui_finish(gui);
    const double before = first_error(gui);
    GtkWidget *track = gui_part(gui->window, "temperature", GTK_TYPE_SCALE);
    gui_point(track, 0.8 * gtk_widget_get_width(track), gtk_widget_get_height(track) / 2.0,
              "click 1");
    const double temperature = spn_lab_experiment(gui->lab)->temperature.to;
    g_assert_cmpfloat(temperature, >, 3);
    g_assert_nonnull(spn_lab_context(gui->lab).previous);
    g_assert_nonnull(spn_lab_curve(gui->lab).solution);

    gui_finish(gui);
    g_assert_cmpfloat(first_error(gui), >, before);
    g_assert_cmpfloat(spn_solution_info(spn_lab_curve(gui->lab).solution)->query.temperature, ==,
                      temperature);
    g_assert_true(gui_legend_has(gui, "before: <i>T</i> = 1"));
}

/* Holding the axes stands for a theory that arrives after the first points. */
static void test_automatic_range_leaves_no_previous_result(Gui *gui)
{
    spn_lab_hold_axes(gui->lab, true);
    spn_lab_set(gui->lab, "weights", "spherical");
    GUI_WAIT(spn_lab_progress(gui->lab).revealed > 0);
    const double provisional = spn_lab_experiment(gui->lab)->alpha.to;
    spn_lab_hold_axes(gui->lab, false);
    GUI_WAIT(spn_lab_experiment(gui->lab)->alpha.to != provisional);
    g_assert_null(spn_lab_context(gui->lab).previous);
}

static void test_typed_values(Gui *gui)
{
    gui_enter(gui->window, "inputs", "100");
    g_assert_cmpint(spn_lab_experiment(gui->lab)->machine.inputs, ==, 99);
    g_assert_cmpstr(gtk_editable_get_text(gui_part(gui->window, "inputs", GTK_TYPE_ENTRY)), ==,
                    "99");

    const SpnExperiment before = *spn_lab_experiment(gui->lab);
    gui_enter(gui->window, "temperature", "<b>warm");
    gui_enter(gui->window, "temperature", "-1");
    gui_enter(gui->window, "runs", "1e12");
    g_assert_true(spn_experiment_same(spn_lab_experiment(gui->lab), &before, SPN_EVERYTHING));
    g_assert_cmpstr(gtk_editable_get_text(gui_part(gui->window, "temperature", GTK_TYPE_ENTRY)), ==,
                    "1");
    GUI_WAIT(g_str_has_prefix(gui_text(gui, "toast"), "Runs: "));
}

static void assert_setting(Gui *gui, const char *name, const char *expected)
{
    g_autofree char *text = spn_parameter_format(
        spn_parameter_find(spn_experiment_parameters, name), spn_lab_experiment(gui->lab));
    g_assert_cmpstr(text, ==, expected);
}

static void test_range_needs_no_syntax(Gui *gui)
{
    gui_enter(gui->window, "range-to", "12");
    gui_enter(gui->window, "range-from", "2");
    gui_enter(gui->window, "range-steps", "6");
    assert_setting(gui, "alpha", "2:12:6");
    gui_enter(gui->window, "range-from", "13");
    GUI_WAIT(strstr(gui_text(gui, "toast"), "below its end"));
    gui_enter(gui->window, "range-steps", "0.5");
    GUI_WAIT(strstr(gui_text(gui, "toast"), "not a whole number"));
    assert_setting(gui, "alpha", "2:12:6");

    /* A single alpha has its slider in the sidebar, and none under the plot. */
    gui_enter(gui->window, "range-steps", "1");
    g_assert_false(gtk_widget_is_visible(gui_named(gui->window, "cursor")));
    gui_enter(gui->window, "alpha", "8");
    gui_enter(gui->window, "range-steps", "4");
    assert_setting(gui, "alpha", "2:8:4");
    g_assert_false(gtk_widget_is_visible(gui_named(gui->window, "alpha")));

    spn_lab_set_vary(gui->lab, &spn_vary_choices[SPN_VARY_TEMPERATURE]);
    gui_enter(gui->window, "range-from", "3");
    gui_enter(gui->window, "range-steps", "5");
    assert_setting(gui, "temperature", "3:12:5");
}

static void test_automatic_needs_no_word(Gui *gui)
{
    GtkCheckButton *automatic = gui_named(gui->window, "automatic-sweeps");
    g_assert_false(gtk_check_button_get_active(automatic));
    gtk_check_button_set_active(automatic, true);
    const int sweeps = spn_lab_experiment(gui->lab)->sweeps;
    g_assert_cmpint(sweeps, ==, spn_automatic_sweeps(spn_lab_experiment(gui->lab)));
    gtk_check_button_set_active(automatic, false);
    spn_lab_set(gui->lab, "weights", "spherical");
    g_assert_cmpint(spn_lab_experiment(gui->lab)->sweeps, ==, sweeps);

    GtkDropDown *cooling = gui_part(gui->window, "cooling", GTK_TYPE_DROP_DOWN);
    gtk_drop_down_set_selected(cooling, 2);
    gui_enter(gui->window, "cool-from", "3");
    assert_setting(gui, "cool-from", "3");
    gtk_drop_down_set_selected(cooling, 1);
    g_assert_cmpfloat(spn_lab_experiment(gui->lab)->cool_from, ==, 0);
    gtk_drop_down_set_selected(cooling, 0);
    assert_setting(gui, "cool-from", "auto");
    g_assert_false(gtk_widget_get_visible(gui_named(gui->window, "cool-from")));
}

static void test_new_temperature_keeps_machine(Gui *gui)
{
    gui_slide(gui, "temperature", 1);
    g_assert_cmpint(spn_lab_experiment(gui->lab)->machine.inputs, ==, 60);
    gui_slide(gui, "inputs", 1);
    g_assert_cmpint(spn_lab_experiment(gui->lab)->machine.inputs % 2, ==, 1);
}

/* Letters are shortcuts, but not while a value is being typed. */
static void test_keyboard_reaches_values(Gui *gui)
{
    gui_finish(gui);
    gtk_widget_grab_focus(gui_part(gui->window, "hidden-units", GTK_TYPE_ENTRY));
    gui_keys(gui->window, "i n f Return");
    g_assert_cmpint(spn_lab_experiment(gui->lab)->machine.hidden_units, ==, SPN_K_INFINITE);
    g_assert_cmpint(spn_lab_experiment(gui->lab)->seed, ==, 1);
    gui_finish(gui);
    g_assert_nonnull(strstr(gui_text(gui, "sentence"), "Theory only"));
    g_assert_null(spn_lab_context(gui->lab).previous);

    gui_keys(gui->window, "Home Right");
    g_assert_cmpint(spn_lab_experiment(gui->lab)->machine.hidden_units, ==, 3);
    g_assert_cmpint(spn_lab_experiment(gui->lab)->machine.inputs, ==, 63);
    g_assert_cmpint(spn_lab_experiment(gui->lab)->runs, ==, 4);
}

static void test_other_theories(Gui *gui)
{
    gui_finish(gui);
    const SpnResults *results = gui_curve(gui)->results;
    g_assert_false(
        gtk_widget_get_visible(gui_named(gui_named(gui->window, "compare"), "expansion")));
    gtk_check_button_set_active(gui_named(gui->window, "large-k"), true);
    gtk_check_button_set_active(gui_named(gui->window, "perceptron"), true);
    gtk_drop_down_set_selected(gui_part(gui->window, "approximation", GTK_TYPE_DROP_DOWN), 2);
    gui_finish(gui);
    g_assert_cmpint(count_comparisons(spn_lab_curve(gui->lab)), ==, 2);
    g_assert_true(spn_solution_info(spn_lab_curve(gui->lab).solution)->query.theory ==
                  &spn_annealed_theory);
    g_assert_true(gui_curve(gui)->results == results);
}

/* Each of these jobs would take hours: the window goes on only if it waits for none of them. */
static void test_drag_on_largest_system(Gui *gui)
{
    for (int i = 0; i < 40; i++) {
        gui_slide(gui, "temperature", i % 8 < 4 ? 3 : -3);
        gui_spin(16);
    }
    gui_slide(gui, "temperature", 1);
    const double temperature = spn_lab_experiment(gui->lab)->temperature.to;
    GUI_WAIT(spn_lab_curve(gui->lab).solution &&
             spn_solution_info(spn_lab_curve(gui->lab).solution)->query.temperature == temperature);
    g_assert_cmpfloat(temperature, ==, 2.1);
    g_assert_cmpfloat(spn_results_progress(gui_curve(gui)->results), ==, 0);
}

static void test_wheel_changes_nothing(Gui *gui)
{
    gtk_expander_set_expanded(gui_named(gui->window, "Range and Runs"), true);
    GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment(gui_named(gui->window, "sidebar"));
    const SpnExperiment before = *spn_lab_experiment(gui->lab);
    const SpnResults *results = gui_curve(gui)->results;
    static const char *const controls[] = {"hidden-units", "inputs", "temperature", "vary"};
    for (size_t i = 0; i < G_N_ELEMENTS(controls); i++) {
        gtk_adjustment_set_value(scroll, 0);
        GtkWidget *control = gtk_widget_get_last_child(gui_named(gui->window, controls[i]));
        gui_point(control, 40, gtk_widget_get_height(control) / 2.0, "click 5 click 5");
        GUI_WAIT(gtk_adjustment_get_value(scroll) > 0);
    }
    g_assert_true(spn_experiment_same(spn_lab_experiment(gui->lab), &before, SPN_EVERYTHING));
    g_assert_true(gui_curve(gui)->results == results);
}

static void test_sidebar_is_steady(Gui *gui)
{
    g_assert_cmpstr(
        gtk_label_get_text(gui_named(gui_named(gui->window, "temperature"), "last-stop")), ==,
        "20");
    gui_finish(gui);
    GtkWidget *sidebar = gui_named(gui->window, "sidebar");
    const int width = gtk_widget_get_width(sidebar);
    static const char *const groups[] = {"Range and Runs", "Theory", "Learner and Labels"};
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
        gtk_expander_set_expanded(gui_named(gui->window, groups[i]), true);
        gui_spin(200);
        g_assert_cmpint(gtk_widget_get_width(sidebar), ==, width);
    }
    spn_lab_set(gui->lab, "algorithm", "amp");
    spn_lab_set(gui->lab, "examples", "uncertain");
    spn_lab_set(gui->lab, "start", "teacher");
    gui_spin(200);
    g_assert_cmpint(gtk_widget_get_width(sidebar), ==, width);
}

static void test_three_small_views(Gui *gui)
{
    static const char *const edits[][2] = {
        {"architecture", "full"},   {"weights", "spherical"}, {"algorithm", "least-action"},
        {"architecture", "parity"}, {"algorithm", "hebb"},    {"algorithm", "amp"},
        {"noise", "0.5"},           {"noise", "0"},           {"runs", "0"}};
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        spn_lab_set(gui->lab, edits[i][0], edits[i][1]);
        gui_spin(30);
        g_assert_true(gtk_widget_is_visible(gui_search(gui->window, "linked", 0, 2)));
    }
}

static void assert_list(Gui *gui, const char *name, const char *expected)
{
    GListModel *rows = gtk_drop_down_get_model(gui_part(gui->window, name, GTK_TYPE_DROP_DOWN));
    g_autoptr(GString) listed = g_string_new(NULL);
    for (guint i = 0; i < g_list_model_get_n_items(rows); i++)
        g_string_append_printf(listed, "%s%s", i ? "; " : "",
                               gtk_string_list_get_string(GTK_STRING_LIST(rows), i));
    g_assert_cmpstr(listed->str, ==, expected);
}

static void test_lists_offer_what_applies(Gui *gui)
{
    assert_list(gui, "approximation", "Best available; Replica; Annealed; High temperature");
    assert_list(gui, "examples", "None; By committee; Most uncertain");
    assert_list(gui, "algorithm", "Metropolis; Least Action; Message passing; Hebb's rule");
    spn_lab_set(gui->lab, "algorithm", "least-action");
    assert_list(gui, "protocol", "Up only; Down only; Fresh start");
    gtk_drop_down_set_selected(gui_part(gui->window, "protocol", GTK_TYPE_DROP_DOWN), 1);
    assert_setting(gui, "protocol", "down");
    spn_lab_set(gui->lab, "noise", "0.5");
    assert_list(gui, "algorithm", "Metropolis; Least Action; Hebb's rule");
    assert_list(gui, "vary", "Learning curve; Cooling and heating");
    for (SpnVaryKind kind = SPN_VARY_TIME; kind <= SPN_VARY_UNITS; kind++)
        g_assert_cmpstr(spn_vary_choices[kind].choice.label, ==,
                        spn_views[spn_vary_choices[kind].view].choice.label);
}

static void test_menus_offer_what_applies(Gui *gui)
{
    SpnViewContext context = spn_lab_context(gui->lab);
    g_assert_true(spn_offered_views(&context) & 1U << SPN_VIEW_PHASE);
    g_assert_false(spn_offered_views(&context) & (1U << SPN_VIEW_PASSES | 1U << SPN_VIEW_LIFETIME));
    g_assert_false(spn_offered_layers(&context) & (SPN_LAYER_SOLVED | SPN_LAYER_UNFROZEN));
    spn_lab_set(gui->lab, "algorithm", "least-action");
    context = spn_lab_context(gui->lab);
    g_assert_true(spn_offered_views(&context) & 1U << SPN_VIEW_PASSES);
    g_assert_false(spn_offered_views(&context) & 1U << SPN_VIEW_PHASE);
    g_assert_true(spn_offered_layers(&context) & SPN_LAYER_SOLVED);
    gui_action(gui, "hands-on");
    context = spn_lab_context(gui->lab);
    g_assert_false(spn_offered_layers(&context) & (SPN_LAYER_RUNS | SPN_LAYER_ERRORS));
}

static void test_export_keeps_format(Gui *gui)
{
    for (guint time = 0; time < 2; time++) {
        gui_action(gui, "export");
        GtkWindow *dialog = gui_await_dialog(SPN_TYPE_EXPORT_DIALOG);
        GtkDropDown *format = gui_named(dialog, "format");
        g_assert_cmpuint(gtk_drop_down_get_selected(format), ==, time);
        gtk_drop_down_set_selected(format, 1);
        gtk_window_destroy(dialog);
    }
}

static void test_undo(Gui *gui)
{
    gui_finish(gui);
    const SpnResults *results = gui_curve(gui)->results;
    for (int i = 0; i < 5; i++)
        gui_slide(gui, "temperature", 1);
    gui_keys(gui->window, "ctrl+z");
    g_assert_cmpfloat(spn_lab_experiment(gui->lab)->temperature.to, ==, 1);
    g_assert_true(gui_curve(gui)->results == results);
    g_assert_false(spn_lab_can_undo(gui->lab));
    gui_keys(gui->window, "ctrl+shift+z");
    gui_finish(gui);
    g_assert_cmpfloat(spn_solution_info(spn_lab_curve(gui->lab).solution)->query.temperature, ==,
                      1.5);
}

static void test_kept_curves(Gui *gui)
{
    gui_keys(gui->window, "k");
    gui_enter(gui->window, "inputs", "123");
    gui_finish(gui);
    const GPtrArray *curves = spn_lab_state(gui->lab)->session->curves;
    g_assert_cmpuint(curves->len, ==, 2);
    g_assert_cmpfloat(spn_results_progress(((SpnCurve *)curves->pdata[0])->results), ==, 1);
    g_assert_true(gui_legend_has(gui, "63") && gui_legend_has(gui, "123"));

    gui_enter(gui->window, "curve-name", "small <&>");
    g_assert_true(gui_legend_has(gui, "small &lt;&amp;&gt;"));
    gui_click(gui_named(gui->window, "hide-curve"));
    g_assert_false(gui_legend_has(gui, "small &lt;"));
    gui_click(gui_named(gui->window, "remove-curve"));
    g_assert_cmpuint(curves->len, ==, 1);
    gui_action(gui, "undo");
    g_assert_cmpuint(spn_lab_state(gui->lab)->session->curves->len, ==, 2);
}

static bool offers_lesson(Gui *gui)
{
    GtkWidget *offer = gui_search(gui->window, "lesson-offer", 0, 0);
    return offer && gtk_widget_get_visible(offer);
}

static bool restart_offers_lesson(Gui *gui, const char *arguments)
{
    gui_close(gui);
    gui_open(gui, arguments);
    return offers_lesson(gui);
}

static void test_first_lesson_is_offered(Gui *gui)
{
    g_assert_true(offers_lesson(gui));
    g_autofree char *file = gui_path(gui, "saved.json");
    g_autofree char *json = spn_session_to_json(spn_lab_state(gui->lab)->session, SPN_WITHOUT_RUNS);
    g_assert_true(g_file_set_contents(file, json, -1, NULL));
    gui_drop_file(gui, file);
    GUI_WAIT(!offers_lesson(gui));
    const char *const named[] = {file, "--preset loop", "--present", SMALL};
    for (size_t i = 0; i < G_N_ELEMENTS(named); i++)
        g_assert_false(restart_offers_lesson(gui, named[i]));
    g_assert_true(restart_offers_lesson(gui, ""));
    gui_action(gui, "present");
    g_assert_false(offers_lesson(gui));

    g_autofree char *answered = spn_user_state_path("lesson-offered");
    static const char *const answers[] = {"take-lesson", "decline-lesson"};
    for (size_t i = 0; i < G_N_ELEMENTS(answers); i++) {
        g_assert_true(restart_offers_lesson(gui, ""));
        gui_click(gui_named(gui->window, answers[i]));
        GUI_WAIT(!offers_lesson(gui));
        g_assert_true((spn_lab_state(gui->lab)->lesson != NULL) == (i == 0));
        g_assert_false(restart_offers_lesson(gui, ""));
        g_assert_cmpint(g_remove(answered), ==, 0);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_start();
    gui_add("/controls/opens-running", "", test_opens_running);
    gui_add("/controls/first-lesson-is-offered", "", test_first_lesson_is_offered);
    gui_add("/controls/slider-restarts", SMALL, test_slider_restarts);
    gui_add("/controls/automatic-range-leaves-no-previous-result", "",
            test_automatic_range_leaves_no_previous_result);
    gui_add("/controls/typed-values", SMALL, test_typed_values);
    gui_add("/controls/new-temperature-keeps-machine", SMALL " -N 60",
            test_new_temperature_keeps_machine);
    gui_add("/controls/keyboard-reaches-values", SMALL, test_keyboard_reaches_values);
    gui_add("/controls/other-theories", SMALL, test_other_theories);
    gui_add("/controls/drag-on-largest-system",
            "--architecture full --weights spherical -K 31 -N 1001 --alpha 5:10:2 --sweeps 100000",
            test_drag_on_largest_system);
    gui_add("/controls/wheel-changes-nothing", SMALL, test_wheel_changes_nothing);
    gui_add("/controls/sidebar-is-steady", SMALL, test_sidebar_is_steady);
    gui_add("/controls/export-keeps-format", SMALL, test_export_keeps_format);
    gui_add("/controls/menus-offer-what-applies", SMALL, test_menus_offer_what_applies);
    gui_add("/controls/undo", SMALL, test_undo);
    gui_add("/controls/kept-curves", SMALL, test_kept_curves);
    gui_add("/controls/range-needs-no-syntax", SMALL, test_range_needs_no_syntax);
    gui_add("/controls/automatic-needs-no-word", SMALL, test_automatic_needs_no_word);
    gui_add("/controls/three-small-views", SMALL, test_three_small_views);
    gui_add("/controls/lists-offer-what-applies", SMALL, test_lists_offer_what_applies);
    return g_test_run();
}
