/* Giving a lesson, writing one, and getting it back after a crash. */
#include "core/io/presets.h"
#include "tests/gui/driver.h"

static guint step_of(Gui *gui)
{
    return spn_lab_state(gui->lab)->step;
}

static void test_clicker(Gui *gui)
{
    g_assert_false(gtk_widget_get_visible(gui_named(gui->window, "sidebar")));
    gui_finish(gui);
    g_assert_cmpint(spn_lab_progress(gui->lab).revealed, ==, 6);
    g_assert_cmpfloat(gtk_widget_get_opacity(gui_named(gui->window, "answer")), ==, 0);
    gui_keys(gui->window, "Next");
    g_assert_cmpuint(step_of(gui), ==, 0);
    g_assert_cmpfloat(gtk_widget_get_opacity(gui_named(gui->window, "answer")), ==, 1);

    const SpnResults *first = gui_curve(gui)->results;
    gui_keys(gui->window, "Next");
    g_assert_true(gui_curve(gui)->results == first);
    g_assert_cmpint(spn_lab_progress(gui->lab).revealed, >=, 6);
    const double temperature = spn_lab_experiment(gui->lab)->temperature.to;
    gui_keys(gui->window, "Up");
    g_assert_cmpfloat(spn_lab_experiment(gui->lab)->temperature.to, >, temperature);
    gui_keys(gui->window, "Prior");
    g_assert_cmpstr(gui_text(gui, "caption"), ==, "Less < more ");
    g_assert_cmpint(spn_lab_progress(gui->lab).revealed, ==, 6);
}

static void test_arrows_and_blank(Gui *gui)
{
    gui_keys(gui->window, "Right Down");
    g_assert_cmpuint(step_of(gui), ==, 1);
    gui_keys(gui->window, "b");
    GtkWidget *content = adw_application_window_get_content(ADW_APPLICATION_WINDOW(gui->window));
    g_assert_cmpfloat(gtk_widget_get_opacity(content), ==, 0);
    gui_keys(gui->window, "Prior");
    g_assert_cmpfloat(gtk_widget_get_opacity(content), ==, 1);
    g_assert_cmpuint(step_of(gui), ==, 1);
    gui_keys(gui->window, "Left");
    g_assert_cmpuint(step_of(gui), ==, 0);
}

static void test_list_of_steps(Gui *gui)
{
    GtkMenuButton *steps = gui_named(gui->window, "steps");
    gtk_menu_button_popup(steps);
    GMenuModel *menu = gtk_menu_button_get_menu_model(steps);
    g_assert_cmpint(g_menu_model_get_n_items(menu), ==, 2);
    g_autofree char *label = NULL, *target = NULL;
    g_menu_model_get_item_attribute(menu, 1, G_MENU_ATTRIBUTE_LABEL, "s", &label);
    g_menu_model_get_item_attribute(menu, 1, G_MENU_ATTRIBUTE_TARGET, "s", &target);
    g_assert_cmpstr(label, ==, "2. And back");
    gtk_menu_button_popdown(steps);
    gtk_widget_activate_action(GTK_WIDGET(steps), "win.lesson-step", "s", target);
    g_assert_cmpuint(step_of(gui), ==, 1);
    g_autoptr(GVariant) marked =
        g_action_group_get_action_state(G_ACTION_GROUP(gui->window), "lesson-step");
    g_assert_cmpstr(g_variant_get_string(marked, NULL), ==, target);
}

static SpnLesson *lesson_of_different_runs(Gui *gui, int steps)
{
    SpnLesson *lesson = spn_lesson_new("");
    for (int i = 0; i < steps; i++) {
        SpnExperiment experiment = *spn_lab_experiment(gui->lab);
        experiment.sweeps += i + 1;
        SpnSession *session = spn_session_new();
        g_ptr_array_add(session->curves, spn_curve_new(&experiment));
        spn_lesson_add(lesson, session, NULL);
    }
    return lesson;
}

/* The first step is left before its runs have begun, for one with other runs. */
static void test_going_back(Gui *gui)
{
    g_autoptr(SpnLesson) lesson = lesson_of_different_runs(gui, 2);
    spn_window_give_lesson(gui->window, lesson, 1);
    gui_finish(gui);
    gui_action(gui, "previous-scene");
    g_assert_cmpfloat(spn_results_progress(gui_curve(gui)->results), ==, 1);
    g_assert_cmpint(spn_lab_progress(gui->lab).revealed, ==, 24);
}

/* No time has passed, so nothing of the step before has been computed. */
static void test_never_filling_in(Gui *gui)
{
    g_autoptr(SpnLesson) lesson = lesson_of_different_runs(gui, 2);
    SpnPlotArea *large = gui_named(gui->window, "large");
    spn_lab_give_lesson(gui->lab, lesson, 1);
    spn_lab_turn_lesson(gui->lab, false);
    g_assert_nonnull(spn_plot_area_figure(large)->notice);
    GUI_WAIT(!spn_plot_area_figure(large)->notice);
    g_assert_true(spn_session_is_computed(spn_lab_state(gui->lab)->session));
    g_assert_cmpint(spn_lab_progress(gui->lab).revealed, ==, 24);
}

/* The class is still at the first step, which is not held up by the others. */
static void test_computed_ahead(Gui *gui)
{
    g_autoptr(SpnLesson) lesson = lesson_of_different_runs(gui, 4);
    spn_window_give_lesson(gui->window, lesson, 0);
    GUI_WAIT(spn_session_is_computed(spn_lesson_step(lesson, 0)->session));
    GUI_WAIT(spn_session_is_computed(spn_lesson_step(lesson, 1)->session));
    g_assert_cmpfloat(spn_lab_progress(gui->lab).computed, ==, 1);
    gui_finish(gui);
    for (guint i = 0; i < lesson->steps->len; i++)
        g_assert_true(spn_session_is_computed(spn_lesson_step(lesson, i)->session));
}

static void test_resting_pointer(Gui *gui)
{
    gui_finish(gui);
    SpnPlotArea *area = gui_named(gui->window, "large");
    GtkWidget *readout = gtk_widget_get_first_child(GTK_WIDGET(area));
    gui_point_at_data(area, 2.3, 0.21, "");
    GUI_WAIT(gtk_widget_get_visible(readout));
    gui_keys(gui->window, "Next Next");
    gui_finish(gui);
    g_assert_false(gtk_widget_get_visible(readout));
    gui_point_at_data(area, 3.3, 0.21, "");
    GUI_WAIT(gtk_widget_get_visible(readout));
}

static void test_name_from_title(Gui *gui)
{
    g_autoptr(SpnLesson) lesson = spn_lesson_copy(spn_lab_state(gui->lab)->lesson);
    g_free(lesson->title);
    lesson->title = g_strdup("Week 3/4");
    spn_lab_set_draft(gui->lab, lesson);
    gui_action(gui, "save-lesson");
    GtkWindow *chooser = gui_await_dialog(GTK_TYPE_FILE_CHOOSER);
    GUI_WAIT(GTK_IS_EDITABLE(gtk_window_get_focus(chooser)));
    g_assert_cmpstr(gtk_editable_get_text(GTK_EDITABLE(gtk_window_get_focus(chooser))), ==,
                    "Week 3 4.json");
    g_autofree char *path = gui_path(gui, "week.json");
    gui_choose_file(path);
    GUI_WAIT(g_file_test(path, G_FILE_TEST_EXISTS));
}

static void test_every_step(Gui *gui)
{
    g_auto(GStrv) names = spn_lesson_names();
    for (char **name = names; *name; name++) {
        g_autofree char *action = g_strconcat("lesson::", *name, NULL);
        gui_action(gui, action);
        const guint last = spn_lab_state(gui->lab)->lesson->steps->len - 1;
        for (guint clicks = 0; step_of(gui) < last; clicks++) {
            g_assert_cmpuint(clicks, <, 3UL * last);
            gui_action(gui, "next-scene");
            gui_spin(20);
        }
    }
}

static void press(Gui *gui, const char *button)
{
    g_assert_true(gtk_widget_is_sensitive(gui_named(gui->window, button)));
    g_signal_emit_by_name(gui_named(gui->window, button), "clicked");
}

static void write_two_steps(Gui *gui)
{
    gui_action(gui, "add-step");
    gui_action(gui, "view::network");
    gui_action(gui, "add-step");
    gtk_text_buffer_set_text(gtk_text_view_get_buffer(gui_named(gui->window, "Text")),
                             "Look <here>", -1);
    press(gui, "editor.earlier");
    press(gui, "editor.close");
}

static void check_two_steps(const SpnLesson *lesson)
{
    g_assert_cmpuint(lesson->steps->len, ==, 2);
    g_assert_cmpstr(spn_lesson_step(lesson, 0)->session->caption, ==, "Look <here>");
    g_assert_cmpint(spn_lesson_step(lesson, 0)->session->display.panels.views[0], ==,
                    SPN_VIEW_NETWORK);
}

static void test_own_lesson(Gui *gui)
{
    gui_finish(gui);
    write_two_steps(gui);
    g_autofree char *path = gui_path(gui, "mine.json");
    gui_action(gui, "save-lesson");
    gui_choose_file(path);
    GUI_WAIT(!spn_lab_draft_is_unsaved(gui->lab));
    gui_close(gui);
    gui_open(gui, path);
    check_two_steps(spn_lab_state(gui->lab)->lesson);
    g_assert_cmpfloat(spn_results_progress(gui_curve(gui)->results), ==, 1);
}

static SpnLessonStep *draft_step(Gui *gui, guint index)
{
    return spn_lesson_step(spn_lab_draft(gui->lab)->lesson, index);
}

static double temperature_of(const SpnLessonStep *step)
{
    return spn_session_current(step->session)->experiment.temperature.to;
}

static void test_editor_keeps_side_views(Gui *gui)
{
    gui_finish(gui);
    gui_keys(gui->window, "ctrl+l");
    const SpnPanels *panels = &draft_step(gui, 0)->session->display.panels;
    g_assert_cmpint(panels->count, ==, 4);
    g_assert_cmpint(panels->views[1], ==, SPN_VIEW_NETWORK);
    g_assert_null(gui_dialog(GTK_TYPE_WINDOW));
    GtkPicture *thumbnail = gui_part(gui->window, "draft-steps", GTK_TYPE_PICTURE);
    GUI_WAIT(gtk_picture_get_paintable(thumbnail));

    GtkMenuButton *small = gui_named(gui->window, "Small views");
    gtk_menu_button_popup(small);
    gtk_check_button_set_active(gui_named(small, "network"), false);
    gtk_menu_button_popdown(small);
    g_assert_cmpint(panels->count, ==, 3);
    g_assert_cmpint(panels->views[1], ==, SPN_VIEW_LANDSCAPE);
    g_assert_cmpstr(gtk_menu_button_get_label(small), ==, "Two");
}

static void test_range_follows_from_an_edited_step(Gui *gui)
{
    gui_action(gui, "edit-lesson");
    gui_enter(gui->window, "temperature", "15");
    GUI_WAIT(spn_lab_state(gui->lab)->settings.range == SPN_RANGE_READY);
    g_assert_cmpfloat(spn_lab_experiment(gui->lab)->alpha.to, >, 25);
}

/* The letters typed are also keys of the window. */
static void test_editor_loses_nothing(Gui *gui)
{
    gui_keys(gui->window, "ctrl+l b less k");
    g_assert_cmpstr(gui_text(gui, "heading"), ==, "b<k");
    spn_lab_set(gui->lab, "temperature", "2");
    press(gui, "editor.replace");
    g_assert_cmpstr(draft_step(gui, 0)->session->title, ==, "b<k");
    g_assert_cmpfloat(temperature_of(draft_step(gui, 0)), ==, 2);
    gui_keys(gui->window, "ctrl+a x");
    press(gui, "editor.delete");
    g_assert_cmpuint(spn_lab_draft(gui->lab)->lesson->steps->len, ==, 0);
    press(gui, "editor.undo");
    g_assert_cmpstr(draft_step(gui, 0)->session->title, ==, "x");
    gtk_widget_grab_focus(gui_named(gui->window, "Heading"));
    /* Typing over a selection is one change or two, with the version of GTK. */
    for (int undos = 0; undos < 3 && temperature_of(draft_step(gui, 0)) != 1; undos++)
        gui_keys(gui->window, "ctrl+z");
    g_assert_cmpstr(draft_step(gui, 0)->session->title, ==, "b<k");
    g_assert_cmpfloat(temperature_of(draft_step(gui, 0)), ==, 1);
    g_assert_cmpfloat(spn_lab_experiment(gui->lab)->temperature.to, ==, 2);
}

static void test_editor_saves_and_presents(Gui *gui)
{
    gui_finish(gui);
    gui_action(gui, "add-step");
    press(gui, "editor.add-text");
    press(gui, "editor.earlier");
    g_autofree char *path = gui_path(gui, "mine.json");
    gui_action(gui, "save");
    gui_choose_file(path);
    GUI_WAIT(!spn_lab_draft_is_unsaved(gui->lab));
    gtk_editable_set_text(gui_named(gui->window, "Heading"), "Welcome");
    gui_action(gui, "save");
    GUI_WAIT(!spn_lab_draft_is_unsaved(gui->lab));

    GtkWidget *editor = gui_named(gui->window, "editor");
    press(gui, "editor.present");
    g_assert_false(gtk_widget_get_visible(editor));
    gui_action(gui, "next-scene");
    gui_action(gui, "stop-presenting");
    g_assert_true(gtk_widget_get_visible(editor));
    g_assert_cmpstr(gtk_editable_get_text(gui_named(editor, "Heading")), ==, "");

    press(gui, "editor.present");
    gui_action(gui, "previous-scene");
    gui_action(gui, "stop-presenting");
    g_assert_cmpint(spn_lab_experiment(gui->lab)->runs, ==, 4);

    GtkMenuButton *picker = gui_named(gui->window, "lessons-and-scenes");
    gtk_menu_button_popup(picker);
    press(gui, "recent-file");
    GUI_WAIT(spn_lab_state(gui->lab)->lesson);
    g_assert_true(spn_state_step(spn_lab_state(gui->lab))->words_only);
    g_assert_cmpstr(gui_text(gui, "heading"), ==, "Welcome");

    /* A lesson that was opened is saved to its own file, with no question. */
    gui_action(gui, "edit-lesson");
    gtk_editable_set_text(gui_named(editor, "Heading"), "Good morning");
    gui_action(gui, "save");
    GUI_WAIT(!spn_lab_draft_is_unsaved(gui->lab));
    g_autofree char *saved = NULL;
    g_file_get_contents(path, &saved, NULL, NULL);
    g_assert_nonnull(strstr(saved, "Good morning"));
}

/* In another process: makes unsaved work, says so, and goes on changing it until it is killed. */
static void work_until_killed(void)
{
    Gui gui = {0};
    gui_open(&gui, SMALL);
    gui_finish(&gui);
    gui_action(&gui, "keep");
    write_two_steps(&gui);
    gui_spin(2000);
    g_print("working\n");
    for (int i = 0; i < 1000; i++) {
        spn_lab_rename_curve(gui.lab, 0, i % 2 ? "odd" : "even");
        gui_spin(30);
    }
}

static void test_crash(Gui *gui)
{
    gui_finish(gui);
    const SpnMeasurement expected = *spn_results_get(gui_curve(gui)->results, 3, 23);
    gui_close(gui);
    g_autoptr(GSubprocess) victim =
        g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, "/proc/self/exe", "victim", NULL);
    char word[1];
    g_assert_cmpint(g_input_stream_read(g_subprocess_get_stdout_pipe(victim), word, 1, NULL, NULL),
                    ==, 1);
    g_usleep(g_test_rand_int_range(0, 1000000));
    g_subprocess_force_exit(victim);
    g_subprocess_wait(victim, NULL, NULL);

    gui_open(gui, "--runs 0");
    g_signal_emit_by_name(gui_named(gui_await_dialog(ADW_TYPE_WINDOW), "bring-back"), "clicked");
    g_assert_true(spn_lab_state(gui->lab)->unsaved && spn_lab_draft_is_unsaved(gui->lab));
    g_assert_cmpfloat(spn_results_get(gui_curve(gui)->results, 3, 23)->eps_g, ==, expected.eps_g);
    check_two_steps(spn_lab_draft(gui->lab)->lesson);
}

static void test_dropped_table(Gui *gui)
{
    g_autofree char *path = gui_path(gui, "paper.csv");
    g_file_set_contents(path, "1;0,4\n2;0,3\n", -1, NULL);
    gui_drop_file(gui, path);
    GUI_WAIT(gui_count_data(gui_named(gui->window, "large"), "paper") == 2);
    g_signal_emit_by_name(gui_named(gui->window, "remove-curve"), "clicked");
    g_assert_cmpint(gui_count_data(gui_named(gui->window, "large"), "paper"), ==, 0);
}

static void test_habits(Gui *gui)
{
    gui_point_at_data(gui_named(gui->window, "large"), 2.3, 0.21, "click 4 click 4");
    g_autofree char *range = spn_parameter_format(
        spn_parameter_find(spn_display_parameters, "x-range"), spn_lab_display(gui->lab));
    g_assert_true(g_regex_match_simple("^[0-9.]{1,6}:[0-9.]{1,6}$", range, 0, 0));
    gui_keys(gui->window, "KP_2 alt+Up alt+Right");
    g_assert_cmpint(spn_lab_display(gui->lab)->panels.views[0], ==, SPN_VIEW_EPS_T);
    g_assert_cmpfloat(spn_lab_experiment(gui->lab)->temperature.to, >, 1);
    g_assert_cmpint(spn_lab_experiment(gui->lab)->machine.inputs, >, 63);
    gui_keys(gui->window, "F9 F9 Tab");
    g_assert_true(gtk_widget_is_ancestor(gtk_window_get_focus(GTK_WINDOW(gui->window)),
                                         gui_named(gui->window, "sidebar")));

    SpnSession *session = spn_preset_load("tree-phase-diagram", NULL);
    g_free(session->caption);
    session->caption = g_strnfill(300, '\n');
    spn_lab_open(gui->lab, session, NULL, "/somewhere/lines.json");
    gui_finish(gui);
    g_assert_cmpint(gtk_widget_get_height(gui_named(gui->window, "caption")), <, 100);
    g_assert_cmpstr(gtk_window_get_title(GTK_WINDOW(gui->window)), ==, "lines.json – Spinodal");
}

int main(int argc, char **argv)
{
    if (g_strcmp0(argv[1], "victim") == 0) {
        gui_start();
        work_until_killed();
        return 1;
    }
    g_test_init(&argc, &argv, NULL);
    gui_start();
    g_autofree char *lesson = g_shell_quote(g_getenv("LESSON"));
    gui_add("/lessons/clicker", lesson, test_clicker);
    gui_add("/lessons/arrows-and-blank", lesson, test_arrows_and_blank);
    gui_add("/lessons/list-of-steps", lesson, test_list_of_steps);
    gui_add("/lessons/going-back", SMALL, test_going_back);
    gui_add("/lessons/never-filling-in", SMALL, test_never_filling_in);
    gui_add("/lessons/computed-ahead", SMALL, test_computed_ahead);
    gui_add("/lessons/resting-pointer", lesson, test_resting_pointer);
    gui_add("/lessons/name-from-title", lesson, test_name_from_title);
    gui_add("/lessons/every-step", SMALL, test_every_step);
    gui_add("/lessons/own", SMALL, test_own_lesson);
    gui_add("/editor/keeps-side-views", SMALL, test_editor_keeps_side_views);
    gui_add("/editor/range-follows", lesson, test_range_follows_from_an_edited_step);
    gui_add("/editor/loses-nothing", SMALL, test_editor_loses_nothing);
    gui_add("/editor/saves-and-presents", SMALL, test_editor_saves_and_presents);
    gui_add("/lessons/crash", SMALL, test_crash);
    gui_add("/desktop/dropped-table", SMALL, test_dropped_table);
    gui_add("/desktop/habits", SMALL, test_habits);
    return g_test_run();
}
