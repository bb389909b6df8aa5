/* Away from the scenes: defaults, the automatic range, advice, long drags and held keys. */
#include "core/experiment/rules.h"
#include "tests/gui/driver.h"

#include <string.h>

static const SpnExperiment *settings(Gui *gui)
{
    return spn_lab_experiment(gui->lab);
}

static void wait_for_range(Gui *gui)
{
    GUI_WAIT(spn_lab_curve(gui->lab).solution &&
             spn_lab_state(gui->lab)->settings.range != SPN_RANGE_PENDING &&
             spn_solution_info(spn_lab_curve(gui->lab).solution)->query.temperature ==
                 settings(gui)->temperature.to);
}

static bool frames_transition(Gui *gui)
{
    wait_for_range(gui);
    const double critical =
        spn_solution_info(spn_lab_curve(gui->lab).solution)->transitions[SPN_ALPHA_C];
    return settings(gui)->alpha.to > 1.1 * critical && settings(gui)->alpha.to < 4 * critical;
}

static void test_machine_defaults(Gui *gui)
{
    static const char *const buttons[] = {"spherical", "full", "binary", "parity", "spherical"};
    for (size_t i = 0; i < G_N_ELEMENTS(buttons); i++) {
        gui_click(gui_named(gui->window, buttons[i]));
        g_assert_true(frames_transition(gui) == (i > 0));
        g_assert_true(settings(gui)->protocol == &spn_branches_protocol);
    }
    gui_finish(gui);
    g_assert_true(gui_legend_has(gui, "were placed at the"));
    const SpnCursor rest = spn_lab_context(gui->lab).cursor;
    g_assert_true(rest.direction == SPN_UP && rest.x > settings(gui)->alpha.to / 3);
    gui_click(gui_named(gui->window, "direction-down"));
    g_assert_nonnull(strstr(gui_text(gui, "sentence"), "laced at the teacher"));

    gui_enter(gui->window, "temperature", "7");
    gui_click(gui_named(gui->window, "tree"));
    gui_click(gui_named(gui->window, "binary"));
    g_assert_cmpfloat(settings(gui)->temperature.to, ==, 7);
    g_assert_true(frames_transition(gui));
    g_assert_null(spn_lab_context(gui->lab).previous);
}

static void test_undo_leaves_nothing_behind(Gui *gui)
{
    const SpnLearner *learner = settings(gui)->learner;
    spn_lab_set(gui->lab, "algorithm", "least-action");
    GUI_WAIT(strstr(gui_text(gui, "toast"), "Weights to Spherical"));
    gui_spin(700); /* the toast slides in */
    GtkWidget *toast =
        gtk_widget_get_parent(gtk_widget_get_parent(gui_named(gui->window, "toast")));
    gui_click(gui_search(toast, NULL, GTK_TYPE_BUTTON, 0));
    GUI_WAIT(settings(gui)->machine.weights == SPN_BINARY);
    gui_click(gui_named(gui->window, "spherical"));
    g_assert_true(settings(gui)->machine.weights == SPN_SPHERICAL &&
                  settings(gui)->learner == learner);
}

static void test_range_follows_until_set(Gui *gui)
{
    GtkCheckButton *automatic = gui_named(gui->window, "automatic-alpha");
    gui_enter(gui->window, "inputs", "135");
    g_assert_true(settings(gui)->alpha.to == 10 && settings(gui)->protocol == &spn_loop_protocol);
    gui_enter(gui->window, "temperature", "10");
    g_assert_true(frames_transition(gui) && gtk_check_button_get_active(automatic));
    gui_action(gui, "undo");
    g_assert_true(settings(gui)->alpha.to == 10 && settings(gui)->temperature.to == 2);

    gui_enter(gui->window, "range-to", "5");
    gui_enter(gui->window, "temperature", "10");
    g_assert_false(frames_transition(gui));
    GUI_WAIT(strstr(gui_text(gui, "caveat"), "misses the transition"));
    g_assert_false(gtk_check_button_get_active(automatic));
    gui_click(automatic);
    g_assert_true(frames_transition(gui) && gtk_check_button_get_active(automatic));
}

static void test_advice(Gui *gui)
{
    gui_finish(gui);
    g_assert_nonnull(strstr(gui_text(gui, "caveat"), "a glass"));
    const double temperature = settings(gui)->temperature.to;
    gui_click(gui_named(gui->window, "remedy"));
    gui_finish(gui);
    g_assert_cmpfloat(settings(gui)->temperature.to, ==, temperature);
    g_assert_true(gui_legend_has(gui, "Metropolis") && gui_legend_has(gui, "message passing"));
    g_assert_false(gtk_widget_get_visible(gui_named(gui->window, "remedy")));

    gui_action(gui, "undo");
    g_assert_true(settings(gui)->learner->thermal);
    g_assert_cmpint(spn_state_kept_count(spn_lab_state(gui->lab)), ==, 0);
}

static void test_advice_names_its_changes(Gui *gui)
{
    gui_finish(gui);
    gui_click(gui_named(gui->window, "remedy"));
    g_assert_cmpstr(gui_text(gui, "toast"), ==, "This changed N to 201");
}

static void test_what_is_varied(Gui *gui)
{
    static const char *const drawn[] = {NULL,      "cooling", "of run",    "measured",
                                        "escaped", "N",       "transition"};
    const SpnExperiment sweep = *settings(gui);
    GtkDropDown *list = gui_part(gui->window, "vary", GTK_TYPE_DROP_DOWN);
    for (guint vary = 1; vary < G_N_ELEMENTS(drawn); vary++) {
        gtk_drop_down_set_selected(list, vary);
        if (vary == SPN_VARY_TRANSITION) /* the planned runs take long */
            gui_enter(gui->window, "runs", "40");
        gui_finish(gui);
        g_assert_cmpint(gui_count_data(gui_named(gui->window, "large"), drawn[vary]), >, 0);
    }
    gtk_drop_down_set_selected(list, 0);
    g_assert_true(spn_experiment_same(settings(gui), &sweep, SPN_EVERYTHING));
    g_assert_cmpuint(spn_lab_state(gui->lab)->session->curves->len, ==, 1);
}

static void test_hands_on_beside_moves(Gui *gui)
{
    gui_keys(gui->window, "i h");
    GUI_WAIT(spn_session_trail(spn_lab_state(gui->lab)->session)->len > 0);
    gui_action(gui, "play");
    GUI_WAIT(!spn_lab_progress(gui->lab).busy);
    gui_action(gui, "place::teacher");
    const GArray *trail = spn_session_trail(spn_lab_state(gui->lab)->session);
    const double sweeps = g_array_index(trail, SpnTrailPoint, trail->len - 1).sweeps;
    GUI_WAIT(g_array_index(trail, SpnTrailPoint, trail->len - 1).sweeps > sweeps);
}

static void test_cursor_ahead_of_its_direction(Gui *gui)
{
    gui_finish(gui);
    gui_action(gui, "replay");
    for (int steps = 1; steps <= 16; steps++) {
        gui_action(gui, "step");
        GUI_WAIT(spn_lab_progress(gui->lab).revealed == steps);
    }
    gui_action(gui, "view::landscape");
    gui_enter(gui->window, "cursor", "1");
    g_assert_true(g_regex_match_simple("α = 1[, ]", gui_text(gui, "sentence"), 0, 0));
    g_assert_cmpint(gui_count_data(gui_named(gui->window, "large"), "a run"), >, 0);
}

/* From the top of the phase diagram to its foot, across every change of diagram and range. */
static void drag_down(Gui *gui)
{
    SpnPlotArea *large = gui_named(gui->window, "large");
    gui_spin(200); /* the sliders of a new mode take their room */
    const SpnFrame before = *spn_plot_area_frame(large);
    gui_point_at_data(large, 6, 4, "mousedown 1");
    for (int tenths = 38; tenths >= 6; tenths -= 2) {
        gui_point_at_data(large, 6, tenths / 10.0, "");
        const SpnFrame *frame = spn_plot_area_frame(large);
        g_assert_true(frame->x.max == before.x.max && frame->y.max == before.y.max);
        g_assert_cmpfloat(frame->x.start, ==, before.x.start);
        g_assert_cmpfloat(frame->y.start, ==, before.y.start);
    }
    g_assert_cmpfloat_with_epsilon(settings(gui)->temperature.to, 0.6, 0.03);
    gui_point_at_data(large, 6, 0.6, "mouseup 1");
    GUI_WAIT(spn_plot_area_frame(large)->y.max < before.y.max);
}

static void test_axes_hold_under_a_drag(Gui *gui)
{
    drag_down(gui);
    g_assert_true(frames_transition(gui));
    gui_enter(gui->window, "temperature", "4");
    gui_finish(gui);
    gui_action(gui, "hands-on");
    drag_down(gui);
    g_assert_cmpfloat_with_epsilon(spn_lab_context(gui->lab).cursor.x, 6, 0.1);
}

static void test_held_keys(Gui *gui)
{
    static const char *const keys[] = {"ctrl+shift+c", "n", "Page_Down", "ctrl+z", "h", "Right"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        g_autofree char *held = g_strconcat("--repeat 30 --repeat-delay 15 ", keys[i], NULL);
        gui_keys(gui->window, held);
        if (i == 0)
            g_assert_cmpstr(gui_text(gui, "toast"), ==, "Copied the command line");
        if (i == 1)
            g_assert_cmpuint(settings(gui)->seed, ==, 31);
    }
}

/* Past the limit on memory, every stop of the slider is refused with a toast. */
static void test_drag_through_refusals(Gui *gui)
{
    GtkWidget *track = gui_part(gui->window, "alpha", GTK_TYPE_SCALE);
    const double width = gtk_widget_get_width(track), middle = gtk_widget_get_height(track) / 2.0;
    gui_point(track, 0.1 * width, middle, "mousedown 1");
    for (int move = 0; move < 24; move++)
        gui_point(track, width * (0.86 + 0.012 * (move % 12)), middle, "");
    gui_point(track, width, middle, "mouseup 1");
    g_assert_nonnull(strstr(gui_text(gui, "toast"), "memory"));
    g_assert_true(spn_experiment_validate(settings(gui), NULL));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_start();
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", true, NULL);
    gui_add("/guidance/machine-defaults", "", test_machine_defaults);
    gui_add("/guidance/undo-leaves-nothing-behind", SMALL, test_undo_leaves_nothing_behind);
    gui_add("/guidance/range-follows-until-set", "", test_range_follows_until_set);
    gui_add("/guidance/advice", "-K 5 -N 225 -T 0.2 --runs 4", test_advice);
    gui_add("/guidance/advice-names-its-changes", "-K 3 -N 15 -T 2 --runs 2",
            test_advice_names_its_changes);
    gui_add("/guidance/cursor-ahead-of-its-direction", SMALL, test_cursor_ahead_of_its_direction);
    gui_add("/guidance/axes-hold-under-a-drag", "-K 3 -N 63 -T 4 --sweeps 50 --view phase",
            test_axes_hold_under_a_drag);
    gui_add("/guidance/what-is-varied", SMALL " -T 3", test_what_is_varied);
    gui_add("/guidance/held-keys", SMALL, test_held_keys);
    gui_add("/guidance/drag-through-refusals", "-N 40005 --runs 1 --alpha 1",
            test_drag_through_refusals);
    gui_add("/guidance/hands-on-beside-moves", SMALL, test_hands_on_beside_moves);
    return g_test_run();
}
