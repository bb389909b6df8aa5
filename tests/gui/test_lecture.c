/* The teaching instrument: playback, layers, linked views, hands-on and presentation mode. */
#include "core/io/presets.h"
#include "core/io/session_json.h"
#include "tests/gui/driver.h"
#include "ui/widgets/window/plot_pane.h"

#include <math.h>
#include <string.h>

static char *numbers(Gui *gui)
{
    return csv_of(spn_lab_state(gui->lab)->session, SPN_TABLE_RUNS);
}

static int revealed(Gui *gui)
{
    return spn_lab_progress(gui->lab).revealed;
}

static void test_pause_step_replay(Gui *gui)
{
    gui_action(gui, "pace::slow");
    gui_action(gui, "replay");
    GtkMenuButton *scenes = gui_search(gui->window, NULL, GTK_TYPE_MENU_BUTTON, 0);
    gtk_menu_button_popup(scenes);
    gtk_menu_button_popdown(scenes);
    gui_keys(gui->window, "space");
    GUI_WAIT(!spn_lab_progress(gui->lab).busy);
    const int paused_at = revealed(gui);
    g_assert_cmpint(paused_at, <, 20);
    gui_keys(gui->window, "period");
    GUI_WAIT(!spn_lab_progress(gui->lab).busy);
    g_assert_cmpint(revealed(gui), ==, paused_at + 1);
    gui_keys(gui->window, "space bracketright");
    g_assert_cmpint(spn_lab_pace(gui->lab), ==, SPN_PACE_NORMAL);
    gui_finish(gui);
    g_autofree char *stepped = numbers(gui);

    gui_action(gui, "replay");
    g_assert_cmpint(revealed(gui), ==, 0);
    gui_finish(gui);
    g_autofree char *replayed = numbers(gui);
    g_assert_cmpstr(replayed, ==, stepped);

    gui_keys(gui->window, "n");
    gui_finish(gui);
    g_autofree char *other_teacher = numbers(gui);
    g_assert_cmpstr(other_teacher, !=, stepped);
    gui_enter(gui->window, "seed", "1");
    gui_finish(gui);
    g_autofree char *at_full_pace = numbers(gui);
    g_assert_cmpstr(at_full_pace, ==, stepped);
}

static void test_layers(Gui *gui)
{
    gui_finish(gui);
    SpnPlotArea *large = gui_named(gui->window, "large");
    const int everything = gui_count_data(large, "");
    static const char *const keys[] = {"t", "u", "d", "s", "c"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        gui_keys(gui->window, keys[i]);
        g_assert_cmpint(gui_count_data(large, ""), <, everything);
        gui_keys(gui->window, keys[i]);
        g_assert_cmpint(gui_count_data(large, ""), ==, everything);
    }
    gui_keys(gui->window, "e t");
    g_assert_false(spn_lab_display(gui->lab)->layers & SPN_LAYER_ERRORS);
    g_assert_null(strstr(gui_text(gui, "sentence"), "stable"));
    gui_action(gui, "scene::binary-perceptron");
    GUI_WAIT(spn_lab_curve(gui->lab).solution);
    g_assert_false(spn_lab_display(gui->lab)->layers & (SPN_LAYER_THEORY | SPN_LAYER_TRANSITIONS));
}

static void test_plot_keeps_its_size(Gui *gui)
{
    gtk_window_set_default_size(GTK_WINDOW(gui->window), 1024, 768);
    gui_finish(gui);
    GUI_WAIT(gtk_widget_get_width(GTK_WIDGET(gui->window)) <= 1024);
    GtkWidget *large = gui_named(gui->window, "large");
    const int height = gtk_widget_get_height(large);
    for (int i = 0; i < 12; i++) {
        spn_lab_set_cursor(gui->lab, (SpnCursor){0.5 + 0.5 * i, i % 2 ? SPN_UP : SPN_DOWN, 0});
        gui_spin(40);
        g_assert_cmpint(gtk_widget_get_height(large), ==, height);
    }
}

static void test_cursor(Gui *gui)
{
    gui_action(gui, "replay");
    GUI_WAIT(revealed(gui) >= 2);
    g_assert_cmpfloat(spn_lab_context(gui->lab).cursor.x, ==, 0.5 * revealed(gui));
    gui_finish(gui);
    SpnPlotArea *large = gui_named(gui->window, "large");
    gui_point_at_data(large, 1, 0.45, "mousedown 1");
    gui_point_at_data(large, 4, 0.4, "mouseup 1");
    GUI_WAIT(fabs(spn_lab_context(gui->lab).cursor.x - 4) < 0.05);
    g_assert_cmpint(spn_lab_context(gui->lab).cursor.direction, ==, SPN_UP);
    g_assert_nonnull(strstr(gui_text(gui, "sentence"), "metastable"));

    gui_keys(gui->window, "Down Right o");
    const SpnCursor cursor = spn_lab_context(gui->lab).cursor;
    g_assert_true(cursor.x > 4.05 && cursor.direction == SPN_DOWN && cursor.run == 1);
    g_assert_nonnull(strstr(gui_text(gui, "sentence"), "rule has been found"));
    gui_click(gui_named(gui->window, "direction-up"));
    g_assert_cmpint(spn_lab_context(gui->lab).cursor.direction, ==, SPN_UP);
}

static void test_linked_views(Gui *gui)
{
    gui_finish(gui);
    static const SpnView views[] = {SPN_VIEW_NETWORK, SPN_VIEW_LANDSCAPE, SPN_VIEW_PHASE};
    for (int i = 0; i < 3; i++) {
        g_assert_null(spn_plot_area_figure(gui_search(gui->window, "linked", 0, i))->notice);
        gui_click(gui_search(gui->window, "enlarge", 0, i));
        g_assert_cmpint(spn_lab_display(gui->lab)->panels.views[0], ==, views[i]);
        g_assert_cmpint(gui_count_data(gui_named(gui->window, "large"), ""), >, 0);
        gui_keys(gui->window, "1");
        g_assert_cmpint(spn_lab_display(gui->lab)->panels.views[0], ==, SPN_VIEW_EPS_G);
    }
    gui_point_at_data(gui_search(gui->window, "linked", 0, 2), 2, 0.5, "click 1");
    g_assert_cmpfloat_with_epsilon(spn_lab_experiment(gui->lab)->temperature.to, 0.5, 0.03);
}

static void test_readout_zoom_and_pan(Gui *gui)
{
    gui_finish(gui);
    SpnPlotArea *large = gui_named(gui->window, "large");
    const SpnDisplay *display = spn_lab_display(gui->lab);
    GtkLabel *readout = gui_search(large, NULL, GTK_TYPE_LABEL, 0);
    gui_point_at_data(large, 5, 0.25, "");
    GUI_WAIT(gtk_widget_get_visible(GTK_WIDGET(readout)));
    g_assert_nonnull(strstr(gtk_label_get_text(readout), "α = "));

    const SpnScale whole = spn_plot_area_frame(large)->x;
    gui_point_at_data(large, 3, 0.25, "click 4");
    const SpnLimits zoomed = display->x_limits;
    g_assert_true(whole.min < zoomed.low && zoomed.high < whole.max);
    gui_point_at_data(large, 3, 0.25, "mousedown 2");
    gui_point_at_data(large, 2, 0.25, "mouseup 2");
    GUI_WAIT(fabs(display->x_limits.low - zoomed.low - 1) < 0.05);
    gui_keys(gui->window, "0");
    g_assert_true(isnan(display->x_limits.low));

    gui_keys(gui->window, "plus");
    const double low = display->x_limits.low;
    gui_keys(gui->window, "shift+Right");
    g_assert_cmpfloat(display->x_limits.low, >, low);
    gui_keys(gui->window, "0 x y");
    GUI_WAIT(spn_plot_area_frame(large)->x.log && spn_plot_area_frame(large)->y.log);
}

static const SpnTrailPoint *student(Gui *gui)
{
    static const SpnTrailPoint unborn = {.alpha = NAN};
    const GArray *trail = spn_session_trail(spn_lab_state(gui->lab)->session);
    return trail->len ? &g_array_index(trail, SpnTrailPoint, trail->len - 1) : &unborn;
}

static void hold_alpha(Gui *gui, const char *alpha, int sweeps)
{
    gui_enter(gui->window, "cursor", alpha);
    GUI_WAIT(student(gui)->alpha == g_ascii_strtod(alpha, NULL));
    const double until = student(gui)->sweeps + sweeps;
    GUI_WAIT(student(gui)->sweeps >= until);
}

/* On the first scene alpha_c = 3.4 and alpha_s = 5.6. */
static void test_hands_on(Gui *gui)
{
    gui_keys(gui->window, "h");
    hold_alpha(gui, "3.6", 500);
    g_assert_cmpfloat(student(gui)->measurement.eps_g, >, 0.3);
    g_assert_nonnull(strstr(gui_text(gui, "sentence"), "metastable"));
    gui_enter(gui->window, "cursor", "9");
    GUI_WAIT(student(gui)->measurement.eps_g < 0.01);
    hold_alpha(gui, "3.6", 500);
    g_assert_cmpfloat(student(gui)->measurement.eps_g, <, 0.1);

    const double age = student(gui)->sweeps;
    gui_keys(gui->window, "Down");
    GUI_WAIT(student(gui)->temperature == 1.9);
    g_assert_cmpfloat(student(gui)->sweeps, >, age);
    gui_keys(gui->window, "ctrl+z");
    GUI_WAIT(student(gui)->temperature == 2);
    g_assert_cmpfloat(student(gui)->sweeps, >, age);
    g_assert_true(spn_lab_progress(gui->lab).playing);
    gui_keys(gui->window, "z");
    GUI_WAIT(student(gui)->measurement.eps_g > 0.3);
    gui_keys(gui->window, "a");
    GUI_WAIT(student(gui)->measurement.eps_g < 0.1);

    gui_keys(gui->window, "space");
    GUI_WAIT(!spn_lab_progress(gui->lab).busy);
    g_assert_cmpint(spn_session_main_table(spn_lab_state(gui->lab)->session), ==, SPN_TABLE_TRAIL);
    gui_keys(gui->window, "h ctrl+z");
    g_assert_cmpfloat(student(gui)->alpha, ==, 3.6);
}

static void test_presentation(Gui *gui)
{
    GtkWidget *window = GTK_WIDGET(gui->window);
    g_assert_true(gtk_widget_has_css_class(window, "presenting"));
    g_assert_false(gtk_widget_get_visible(gui_named(window, "sidebar")));

    /* The type follows the screen, as when the window is sent to a large one and to a projector. */
    gtk_window_set_default_size(GTK_WINDOW(window), 1920, 1080);
    GUI_WAIT(gtk_widget_has_css_class(window, "large-screen"));
    gtk_window_set_default_size(GTK_WINDOW(window), 1280, 720);
    GUI_WAIT(!gtk_widget_has_css_class(window, "large-screen"));

    /* A clicker must work wherever the focus is, and every scene must fit a small projector. */
    gui_keys(window, "F9");
    gtk_widget_grab_focus(gui_part(window, "temperature", GTK_TYPE_SCALE));
    gui_keys(window, "Page_Down Page_Down Page_Up F9");
    g_auto(GStrv) scenes = spn_preset_names();
    g_assert_cmpstr(spn_lab_state(gui->lab)->scene, ==, scenes[1]);
    for (guint i = 1; scenes[i]; i++, gui_action(gui, "next-scene")) {
        g_assert_cmpstr(spn_lab_state(gui->lab)->scene, ==, scenes[i]);
        GUI_WAIT(spn_lab_curve(gui->lab).solution);
        GtkWidget *pane = gui_search(window, NULL, SPN_TYPE_PLOT_PANE, 0);
        GtkWidget *header = gui_search(window, NULL, ADW_TYPE_HEADER_BAR, 0);
        int width, header_width, height;
        gtk_widget_measure(header, GTK_ORIENTATION_HORIZONTAL, -1, &header_width, NULL, NULL, NULL);
        gtk_widget_measure(pane, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
        gtk_widget_measure(pane, GTK_ORIENTATION_VERTICAL, 1024, &height, NULL, NULL, NULL);
        g_assert_cmpint(MAX(width, header_width), <=, 1024);
        g_assert_cmpint(height + gtk_widget_get_height(header), <=, 720);
    }
    gui_keys(window, "F11");
    g_assert_false(gtk_widget_has_css_class(window, "presenting"));
    g_assert_true(gtk_widget_get_visible(gui_named(window, "sidebar")));
}

static void test_help_windows(Gui *gui)
{
    gui_keys(gui->window, "F1");
    GtkStack *stack = gui_named(gui_await_dialog(GTK_TYPE_WINDOW), "pages");
    g_autoptr(GtkSelectionModel) pages = gtk_stack_get_pages(stack);
    for (guint i = 0; i < g_list_model_get_n_items(G_LIST_MODEL(pages)); i++) {
        gtk_selection_model_select_item(pages, i, true);
        g_assert_nonnull(gui_search(gtk_stack_get_visible_child(stack), NULL, GTK_TYPE_LABEL, 3));
    }
    gui_keys(gui_dialog(GTK_TYPE_WINDOW), "Escape");
    GUI_WAIT(!gui_dialog(GTK_TYPE_WINDOW));

    gui_keys(gui->window, "ctrl+question");
    g_assert_nonnull(
        gui_search(gui_await_dialog(GTK_TYPE_WINDOW), NULL, GTK_TYPE_SHORTCUT_LABEL, 30));
    gtk_window_destroy(gui_dialog(GTK_TYPE_WINDOW));
    gui_action(gui, "about");
#if ADW_CHECK_VERSION(1, 5, 0)
    AdwDialog *about =
        adw_application_window_get_visible_dialog(ADW_APPLICATION_WINDOW(gui->window));
    g_assert_cmpstr(adw_about_dialog_get_version(ADW_ABOUT_DIALOG(about)), ==, SPN_VERSION);
    GUI_WAIT(gtk_widget_get_state_flags(GTK_WIDGET(about)) & GTK_STATE_FLAG_FOCUS_WITHIN);
    gui_keys(gui->window, "Escape");
    GUI_WAIT(!adw_application_window_get_visible_dialog(ADW_APPLICATION_WINDOW(gui->window)));
#else
    g_assert_cmpstr(
        adw_about_window_get_version(ADW_ABOUT_WINDOW(gui_await_dialog(ADW_TYPE_ABOUT_WINDOW))), ==,
        SPN_VERSION);
    gtk_window_destroy(gui_dialog(ADW_TYPE_ABOUT_WINDOW));
#endif
}

static guint step_of(Gui *gui)
{
    return spn_lab_state(gui->lab)->step;
}

static void go_to(Gui *gui, const char *title)
{
    const SpnLesson *lesson = spn_lab_state(gui->lab)->lesson;
    guint step = 0;
    while (!g_str_equal(spn_lesson_step(lesson, step)->session->title, title))
        g_assert_cmpuint(++step, <, lesson->steps->len);
    spn_lab_give_lesson(gui->lab, lesson, step);
    gui_spin(100);
}

static bool figure_says(Gui *gui, const char *words)
{
    const GPtrArray *marks = spn_plot_area_figure(gui_named(gui->window, "large"))->marks;
    for (guint i = 0; i < marks->len; i++) {
        const SpnMark *mark = marks->pdata[i];
        if (mark->text && strstr(mark->text, words))
            return true;
    }
    return false;
}

/* The lesson's words promise a flip that helps, one that is refused, and one that is lucky. */
static void test_moves_in_lesson(Gui *gui)
{
    go_to(gui, "Learning, one flip at a time");
    const guint first = step_of(gui);
    g_assert_true(figure_says(gui, "<b>102</b>") && !figure_says(gui, "become correct"));
    gui_keys(gui->window, "Next");
    g_assert_true(figure_says(gui, "102 → 96") && !figure_says(gui, "<b>kept"));
    gui_keys(gui->window, "Right");
    g_assert_true(figure_says(gui, "<b>kept") && step_of(gui) == first);
    gui_keys(gui->window, "Next Next Next");
    g_assert_true(figure_says(gui, "96 → 100") && figure_says(gui, "<b>refused"));
    gui_keys(gui->window, "Next Next Next");
    g_assert_true(figure_says(gui, "96 → 98") && figure_says(gui, "<b>kept"));
    gui_keys(gui->window, "Prior");
    g_assert_true(figure_says(gui, "<b>refused") && step_of(gui) == first + 1);
    go_to(gui, "Two thousand moves");
    gui_action(gui, "pace::instant");
    GUI_WAIT(figure_says(gui, "after 2,000 moves"));
}

static void test_moves_outside_lesson(Gui *gui)
{
    gui_finish(gui);
    gui_action(gui, "pace::fast");
    gui_keys(gui->window, "i");
    const double alpha = spn_lab_context(gui->lab).cursor.x;
    GUI_WAIT(spn_lab_context(gui->lab).move_stage >= 3);
    gui_keys(gui->window, "space");
    const int stage = spn_lab_context(gui->lab).move_stage;
    gui_keys(gui->window, "Right period Right Left");
    g_assert_cmpint(spn_lab_context(gui->lab).move_stage, ==, stage + 2);
    g_autoptr(SpnSession) exported = spn_lab_snapshot_at_cursor(gui->lab);
    g_assert_cmpint(exported->display.at_move, ==, spn_move_of_stage(stage + 2));
    g_assert_nonnull(strstr(gui_text(gui, "sentence"), "of a new student"));

    spn_lab_set(gui->lab, "temperature", "1.1");
    GUI_WAIT(!spn_lab_progress(gui->lab).busy);
    g_assert_cmpfloat(spn_lab_context(gui->lab).cursor.x, ==, alpha);
    g_assert_cmpint(revealed(gui), ==, 24);
}

static void draw(SpnPlotArea *area, double from, double to, double y)
{
    gui_point_at_data(area, from, y, "mousedown 1");
    gui_point_at_data(area, (from + to) / 2, y, "");
    gui_point_at_data(area, to, y, "mouseup 1");
    gui_spin(50);
}

static void test_guess(Gui *gui)
{
    SpnPlotArea *large = gui_named(gui->window, "large");
    go_to(gui, "A learning curve");
    draw(large, 1, 5, 0.4);
    draw(large, 4, 2, 0.1);
    const int points = gui_count_data(large, "your guess");
    gui_keys(gui->window, "Next");
    g_assert_cmpint(gui_count_data(large, "your guess"), ==, points);
    gui_keys(gui->window, "Next Prior Prior");
    GUI_WAIT(gui_count_data(large, "your guess") == points);

    g_autofree char *json = spn_lesson_to_json(spn_lab_state(gui->lab)->lesson);
    g_autoptr(GBytes) text = g_bytes_new(json, strlen(json));
    g_autoptr(SpnLesson) saved = spn_lesson_from_json(text, NULL);
    const SpnData *guess = spn_lesson_step(saved, step_of(gui) + 1)->session->data->pdata[0];
    g_assert_true(guess->guess && points >= 5 && (int)guess->points->len == points);
    for (int i = 0; i < points; i++) {
        const SpnDataPoint *point = &g_array_index(guess->points, SpnDataPoint, i);
        g_assert_cmpfloat_with_epsilon(point->y, fabs(point->x - 3) < 1.1 ? 0.1 : 0.4, 0.01);
        g_assert_true(i == 0 || point[-1].x <= point->x);
    }
    gui_click(gui_named(gui->window, "clear-guess"));
    gui_keys(gui->window, "Next");
    g_assert_cmpint(gui_count_data(large, "your guess"), ==, 0);
}

static void test_way_on(Gui *gui)
{
    go_to(gui, "Summary");
    gui_click(gui_named(gui->window, "next-lesson"));
    g_assert_cmpstr(spn_lab_state(gui->lab)->lesson->title, ==, "Why the jump comes late");
    go_to(gui, "Summary");
    gui_click(gui_named(gui->window, "leave-lesson"));
    g_assert_null(spn_lab_state(gui->lab)->lesson);
    g_assert_cmpint(spn_lab_experiment(gui->lab)->machine.hidden_units, ==, 9);
    g_assert_cmpuint(spn_lab_display(gui->lab)->omitted, ==, 0);
    g_assert_true(gtk_widget_get_visible(gui_named(gui->window, "sidebar")));
}

static void test_long_words_fit(Gui *gui)
{
    g_autoptr(SpnLesson) lesson = spn_lesson_copy(spn_lab_state(gui->lab)->lesson);
    SpnLessonStep *step = spn_lesson_step(lesson, 0);
    char **texts[] = {&step->session->caption, &step->question, &step->answer};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        GString *text = g_string_new(NULL);
        for (int line = 0; line < 40; line++)
            g_string_append(text, "WIDE WORDS $x_1^{2^2}$\n");
        g_free(*texts[i]);
        *texts[i] = g_string_free(text, false);
    }
    gtk_window_set_default_size(GTK_WINDOW(gui->window), 1024, 640);
    GUI_WAIT(gtk_widget_get_height(GTK_WIDGET(gui->window)) <= 640);
    spn_lab_give_lesson(gui->lab, lesson, 0);
    GtkLabel *caption = gui_named(gui->window, "caption");
    GUI_WAIT(gtk_label_get_attributes(caption));
    int height;
    gtk_widget_measure(gui_search(gui->window, NULL, SPN_TYPE_PLOT_PANE, 0),
                       GTK_ORIENTATION_VERTICAL, 1000, &height, NULL, NULL, NULL);
    g_assert_cmpint(height, <, 600);
    gui_keys(gui->window, "Next Next");
    GUI_WAIT(!gtk_label_get_attributes(caption));
}

/* GTK once gave a caption that nearly filled two lines more than the window's width. */
static void test_captions_keep_their_width(Gui *gui)
{
    GtkWidget *window = GTK_WIDGET(gui->window), *caption = gui_named(window, "caption");
    go_to(gui, "Cooling and heating");
    for (int width = 1400; width >= 1100; width -= 20) {
        gtk_window_set_default_size(GTK_WINDOW(window), width, 768);
        GUI_WAIT(gtk_widget_get_width(window) <= width);
        gui_spin(20);
        g_assert_cmpint(gtk_widget_get_width(caption), <, gtk_widget_get_width(window));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_start();
    gui_add("/lecture/pause-step-replay", SMALL, test_pause_step_replay);
    gui_add("/lecture/layers", SMALL, test_layers);
    gui_add("/lecture/plot-keeps-its-size", SMALL " -T 0.3", test_plot_keeps_its_size);
    gui_add("/lecture/cursor", "--preset loop --runs 3 --sweeps 1000", test_cursor);
    gui_add("/lecture/linked-views", SMALL, test_linked_views);
    gui_add("/lecture/readout-zoom-and-pan", SMALL, test_readout_zoom_and_pan);
    gui_add("/lecture/hands-on", "", test_hands_on);
    gui_add("/lecture/presentation", "--preset perceptron --present", test_presentation);
    gui_add("/lecture/help-windows", SMALL, test_help_windows);
    gui_add("/lecture/moves-in-lesson", "--lesson learning", test_moves_in_lesson);
    gui_add("/lecture/moves-outside-lesson", SMALL, test_moves_outside_lesson);
    gui_add("/lecture/guess", "--lesson learning", test_guess);
    gui_add("/lecture/way-on", "--lesson learning --present", test_way_on);
    gui_add("/lecture/long-words-fit", "--lesson learning --present", test_long_words_fit);
    gui_add("/lecture/captions-keep-their-width", "--lesson stuck --present",
            test_captions_keep_their_width);
    return g_test_run();
}
